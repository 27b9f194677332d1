//! The Bradley-Terry model on the Elo scale, fitted by Newton's method.

mod ratings;

pub use ratings::Ratings;

use crate::matrix::{Cholesky, Matrix};
use crate::pairing_graph::PairingGraph;

/// The games of one ordered pair of players, counted from the first one's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PairResult {
    /// The player who moved first.
    pub first: usize,
    /// Its opponent, which may be the same player.
    pub second: usize,
    /// The first player's wins.
    pub wins: u64,
    /// The draws.
    pub draws: u64,
    /// The first player's losses.
    pub losses: u64,
}

impl PairResult {
    pub(crate) fn games(&self) -> f64 {
        (self.wins + self.draws + self.losses) as f64
    }
}

/// A model in which the first player's expected score is
/// `1 / (1 + 10^(-(its rating - the other's + advantage) / 400))`.
///
/// ```
/// use pardal_stats::{BradleyTerry, PairResult};
///
/// let sweep = [PairResult { first: 0, second: 1, wins: 100, draws: 0, losses: 0 }];
/// let ratings = BradleyTerry::new(2).fit(&sweep);
/// assert!((400.0..500.0).contains(&ratings.elo(0).value));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BradleyTerry {
    players: usize,
    advantage: bool,
    prior_games: f64,
    copies: u32,
}

/// Games whose log-odds are one linear function of the parameters.
#[derive(Clone, Debug, PartialEq)]
struct Term {
    coefficients: Vec<(usize, f64)>,
    points: f64,
    games: f64,
}

impl Term {
    fn log_odds(&self, parameters: &[f64]) -> f64 {
        self.coefficients
            .iter()
            .map(|&(i, x)| x * parameters[i])
            .sum()
    }

    fn chance(&self, parameters: &[f64]) -> f64 {
        1.0 / (1.0 + libm::exp(-self.log_odds(parameters)))
    }

    fn log_likelihood(&self, parameters: &[f64]) -> f64 {
        let x = self.log_odds(parameters);
        self.points * x - self.games * (x.max(0.0) + libm::log1p(libm::exp(-x.abs())))
    }
}

impl BradleyTerry {
    /// A model of `players`, with no advantage and a prior of one game.
    pub fn new(players: usize) -> Self {
        Self {
            players,
            advantage: false,
            prior_games: 1.0,
            copies: 1,
        }
    }

    /// Also fits one advantage for the first side, if the pairings can tell it from the ratings.
    pub fn with_advantage(self) -> Self {
        Self {
            advantage: true,
            ..self
        }
    }

    /// Sets the prior: each player is given `games` virtual games, half won and half lost, against
    /// an opponent of average rating, and the first side as many between equal players.
    /// Any prior above 0 keeps the ratings finite at a perfect score.
    pub fn with_prior(self, games: f64) -> Self {
        Self {
            prior_games: games,
            ..self
        }
    }

    /// Says that one game may be in the results this many times, in different pairings. Clustered
    /// intervals see such copies in the spread, but at a perfect score there is none to see.
    pub fn with_copies(self, copies: u32) -> Self {
        Self {
            copies: copies.max(1),
            ..self
        }
    }

    /// Finds the likeliest ratings. They average 0 in each group of players linked by games.
    ///
    /// # Panics
    /// If a result names a player beyond the model's number.
    pub fn fit(&self, results: &[PairResult]) -> Ratings {
        let graph = PairingGraph::new(self.players, results);
        let advantage = (self.advantage && graph.shows_advantage).then_some(self.players);
        let prior = self.prior_terms(&graph.groups, advantage);
        let played = results.iter().map(|result| Term {
            coefficients: [(result.first, 1.0), (result.second, -1.0)]
                .into_iter()
                .chain(advantage.map(|index| (index, 1.0)))
                .collect(),
            points: result.wins as f64 + result.draws as f64 / 2.0,
            games: result.games(),
        });
        let terms: Vec<Term> = played.chain(prior.iter().cloned()).collect();
        let size = self.players + usize::from(advantage.is_some());
        let parameters = maximise(&terms, &graph.groups, size);
        Ratings {
            information: information(&terms, &graph.groups, &parameters),
            longest_pairing: results.iter().map(PairResult::games).fold(0.0, f64::max),
            copies: f64::from(self.copies),
            anchor: None,
            groups: graph.groups,
            advantage,
            parameters,
            prior,
        }
    }

    fn prior_terms(&self, groups: &[Vec<usize>], advantage: Option<usize>) -> Vec<Term> {
        let players = groups
            .iter()
            .flat_map(|group| group.iter().map(|&player| above_average(player, group)));
        players
            .chain(advantage.map(|index| vec![(index, 1.0)]))
            .map(|coefficients| Term {
                coefficients,
                points: self.prior_games / 2.0,
                games: self.prior_games,
            })
            .collect()
    }
}

/// The coefficients of a player's rating less its group's mean.
fn above_average(player: usize, group: &[usize]) -> Vec<(usize, f64)> {
    let share = 1.0 / group.len() as f64;
    group
        .iter()
        .map(|&member| (member, f64::from(member == player) - share))
        .collect()
}

/// The Fisher information. No result depends on a group's mean, so each mean is given a curvature
/// of its own, which makes the matrix invertible and keeps the mean at 0.
fn information(terms: &[Term], groups: &[Vec<usize>], parameters: &[f64]) -> Cholesky {
    let mut matrix = Matrix::zero(parameters.len());
    for term in terms {
        let p = term.chance(parameters);
        matrix.add_outer(&term.coefficients, term.games * p * (1.0 - p));
    }
    for group in groups {
        let members: Vec<_> = group.iter().map(|&member| (member, 1.0)).collect();
        matrix.add_outer(&members, 1.0);
    }
    matrix.cholesky()
}

fn maximise(terms: &[Term], groups: &[Vec<usize>], size: usize) -> Vec<f64> {
    let log_likelihood = |at: &[f64]| {
        terms
            .iter()
            .map(|term| term.log_likelihood(at))
            .sum::<f64>()
    };
    let mut parameters = vec![0.0; size];
    for _ in 0..200 {
        let mut gradient = vec![0.0; size];
        for term in terms {
            let surplus = term.points - term.games * term.chance(&parameters);
            term.coefficients
                .iter()
                .for_each(|&(i, x)| gradient[i] += x * surplus);
        }
        let step = information(terms, groups, &parameters).solve(gradient);
        let longest = step.iter().fold(0.0_f64, |longest, x| longest.max(x.abs()));
        let along = |scale: f64| -> Vec<f64> {
            parameters
                .iter()
                .zip(&step)
                .map(|(x, dx)| x + scale * dx)
                .collect()
        };
        // A long step can overshoot. A short one cannot, and its gain may be lost in rounding.
        let before = log_likelihood(&parameters);
        let mut scale = 1.0;
        while scale * longest > 0.1 && log_likelihood(&along(scale)) < before {
            scale /= 2.0;
        }
        parameters = along(scale);
        if longest < 1e-8 {
            break;
        }
    }
    parameters
}
