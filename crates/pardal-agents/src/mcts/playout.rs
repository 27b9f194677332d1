//! The games that are played on from a leaf, and MAST, which learns from them.

use pardal_core::{Game, Rng, Side};

use super::settings::Settings;
use crate::parts::PlayoutPolicy;
use crate::scored::Scored;

/// How a playout chooses its moves.
pub(super) enum Policy<G: Game> {
    Random,
    Greedy,
    /// The move with the best mean so far, or with this chance a random one.
    Mast {
        epsilon: f64,
    },
    Own(PlayoutPolicy<G>),
}

/// What one iteration scored for `first`, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Reward(f32);

impl Reward {
    #[inline(always)]
    pub(super) fn of(winner: Option<Side>) -> Reward {
        Reward(winner.map_or(0.5, |winner| f32::from(winner == Side::First)))
    }

    #[inline(always)]
    pub(super) fn for_side(self, side: Side) -> f32 {
        [self.0, 1.0 - self.0][side.index()]
    }
}

/// A move and the side that makes it, in whatever position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Deed(u32);

impl Deed {
    #[inline(always)]
    pub(super) fn new<G: Game>(game: &G, chosen: G::Move, side: Side) -> Deed {
        Deed(u32::from(game.move_number(chosen)) << 1 | side.index() as u32)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) fn side(self) -> Side {
        Side::BOTH[self.index() % 2]
    }
}

/// The mean reward of some games.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) games: u32,
    pub(super) mean: f32,
}

impl Tally {
    /// What has never been tried is taken to win.
    pub(super) const UNTRIED: Tally = Tally {
        games: 0,
        mean: 1.0,
    };

    #[inline(always)]
    pub(super) fn add(&mut self, reward: f32) {
        self.games = self.games.saturating_add(1);
        self.mean += (reward - self.mean) / self.games as f32;
    }
}

pub(super) struct Playouts<M> {
    /// The moves of this iteration from the root on, if AMAF or MAST needs them.
    pub(super) deeds: Option<Vec<Deed>>,
    /// MAST's tally of each deed in this search.
    tallies: Vec<Tally>,
    scored: Scored<M>,
}

impl<M: Copy> Playouts<M> {
    pub(super) fn new<G: Game<Move = M>>(settings: &Settings<G>) -> Self {
        let records = settings.amaf.is_some() || matches!(settings.policy, Policy::Mast { .. });
        Playouts {
            deeds: records.then(Vec::new),
            tallies: Vec::new(),
            scored: Scored::default(),
        }
    }

    /// Plays on from `position` to the end or to the cutoff.
    pub(super) fn play<G: Game<Move = M>>(
        &mut self,
        game: &G,
        settings: &Settings<G>,
        mut position: G::Position,
        rng: &mut Rng,
    ) -> Reward {
        if let (Policy::Random, None, None) = (&settings.policy, settings.cutoff, &self.deeds) {
            return Reward::of(game.playout(&position, rng).0.winner);
        }
        let plies = settings.cutoff.unwrap_or(u32::MAX);
        let mut deeds = self.deeds.take();
        let mut record = |chosen, side| {
            if let Some(deeds) = &mut deeds {
                deeds.push(Deed::new(game, chosen, side));
            }
        };
        if let Policy::Random = settings.policy {
            game.play_randomly(&mut position, plies, rng, record);
        } else {
            for _ in 0..plies {
                let Some(chosen) = self.next_move(game, settings, &position, rng) else {
                    break;
                };
                record(chosen, game.turn(&position).side());
                game.play(&mut position, chosen);
            }
        }
        self.deeds = deeds;
        let judge = &settings.judge;
        Reward(0.5 + 0.5 * judge.value(judge.score(game, &position, Side::First)))
    }

    /// None if the game is over.
    #[inline(always)]
    fn next_move<G: Game<Move = M>>(
        &mut self,
        game: &G,
        settings: &Settings<G>,
        position: &G::Position,
        rng: &mut Rng,
    ) -> Option<M> {
        let is_open = || game.outcome(position).is_none();
        match settings.policy {
            Policy::Greedy => self.scored.list(game, &settings.judge, position),
            Policy::Mast { epsilon } if rng.fraction() >= epsilon => {
                self.list_means(game, position)
            }
            Policy::Own(ref choose) => return is_open().then(|| choose(game, position, rng)),
            _ => return is_open().then(|| game.random_move(position, rng)),
        }
        self.scored.best(rng).map(|best| self.scored.moves[best])
    }

    /// Lists the moves with their means as scores: the bits of floats from 0 up order as they do.
    #[inline(always)]
    fn list_means<G: Game<Move = M>>(&mut self, game: &G, position: &G::Position) {
        let (Scored { moves, scores }, side) = (&mut self.scored, game.turn(position).side());
        moves.clear();
        scores.clear();
        game.moves(position, moves);
        scores.extend(moves.iter().map(|&chosen| {
            let tally = self.tallies.get(Deed::new(game, chosen, side).index());
            tally.unwrap_or(&Tally::UNTRIED).mean.to_bits() as i32
        }));
    }

    /// Credits each move of the iteration, for MAST.
    pub(super) fn learn(&mut self, reward: Reward) {
        for deed in self.deeds.iter().flatten() {
            if self.tallies.len() <= deed.index() {
                self.tallies.resize(deed.index() + 1, Tally::UNTRIED);
            }
            self.tallies[deed.index()].add(reward.for_side(deed.side()));
        }
    }

    pub(super) fn forget(&mut self) {
        self.tallies.clear();
    }
}
