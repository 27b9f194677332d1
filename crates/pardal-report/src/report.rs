//! The numbers of a report as values: a type for each CSV file, which is written from them.

use pardal_core::{Error, GameHandle, Side};
use pardal_draw::Chart;
use pardal_stats::{Comparison, Estimate};
use pardal_tournament::Folder;

use crate::accuracy::Published;
use crate::results::{Results, SIGNIFICANT};
use crate::run::Run;
use crate::{Counts, OverallComparison, OverallScore, figures};

/// What a run's log says. Each list has the rows of its CSV file, in that order. Intervals are
/// 95%, and what is undefined, such as a rate of no games, is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// `overall.csv`; empty in a run of one game.
    pub overall: Vec<OverallScore>,
    /// `overall-comparisons.csv`.
    pub overall_comparisons: Vec<OverallComparison>,
    /// `win-rates.csv`.
    pub win_rates: Vec<WinRate>,
    /// `standings.csv`.
    pub standings: Vec<Standing>,
    /// `ratings.csv`.
    pub ratings: Vec<Rating>,
    /// `comparisons.csv`.
    pub comparisons: Vec<HeadToHead>,
    /// `by-opening.csv`.
    pub by_opening: Vec<OpeningResult>,
    /// What limits the results: an unfinished run, repeated games, forfeits and the like.
    pub warnings: Vec<String>,
}

impl Report {
    /// Reads the folder's log, and writes nothing. `games` are the experiment's, in its order.
    ///
    /// # Panics
    /// If `games` are not as many as the experiment's.
    pub fn read(folder: &Folder, games: &[GameHandle]) -> Result<Report, Error> {
        Ok(Report::of(&Run::read(folder, games)?))
    }

    pub(crate) fn of(run: &Run) -> Report {
        let games = || run.games.iter();
        Report {
            overall: run
                .overall
                .iter()
                .flat_map(|own| own.scores.clone())
                .collect(),
            overall_comparisons: run
                .overall
                .iter()
                .flat_map(|own| own.comparisons.clone())
                .collect(),
            win_rates: games().flat_map(Results::win_rates).collect(),
            standings: games().flat_map(Results::standings).collect(),
            ratings: games().flat_map(Results::ratings).collect(),
            comparisons: games().flat_map(|game| game.comparisons.clone()).collect(),
            by_opening: games().flat_map(Results::by_opening).collect(),
            warnings: run.warnings.clone(),
        }
    }
}

/// The same numbers as text, for a program that reads CSV.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CsvTables {
    /// The name and the content of each CSV file of the report.
    pub files: Vec<(String, Vec<u8>)>,
    /// What limits the results.
    pub warnings: Vec<String>,
}

impl CsvTables {
    /// As [`Report::read`].
    pub fn read(folder: &Folder, games: &[GameHandle]) -> Result<CsvTables, Error> {
        let run = Run::read(folder, games)?;
        Ok(CsvTables {
            files: figures::csv_files(&run, &figures::sections(&run)),
            warnings: run.warnings,
        })
    }
}

/// The charts of those numbers and of any analysis, each with the name of its files. As [`Report::read`].
pub fn charts(folder: &Folder, games: &[GameHandle]) -> Result<Vec<(String, Chart)>, Error> {
    let sections = figures::sections(&Run::read(folder, games)?);
    let accuracy = Published::read(folder, games, &mut Vec::new())?.map(|own| own.figures);
    let charts = sections
        .into_iter()
        .map(|own| own.figures)
        .chain(accuracy)
        .flat_map(|own| own.charts);
    Ok(charts.map(|named| (named.name, named.chart)).collect())
}

/// Whose numbers a row holds: one agent's in one game, on one side or both.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subject {
    /// The game's label.
    pub game: String,
    /// The agent's label.
    pub agent: String,
    /// The side, or `None` for both together.
    pub side: Option<Side>,
    /// The game's word for that side, or `both`.
    pub role: String,
}

impl Subject {
    pub(crate) fn new(label: &str, game: &GameHandle, agent: &str, side: Option<Side>) -> Subject {
        Subject {
            game: label.to_owned(),
            agent: agent.to_owned(),
            side,
            role: side.map_or("both", |side| game.role(side)).to_owned(),
        }
    }
}

/// The games of one ordered pair of agents.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinRate {
    /// The game's label.
    pub game: String,
    /// The agent that played `first`.
    pub first: String,
    /// The agent that played `second`.
    pub second: String,
    /// The results of `first`.
    pub counts: Counts,
    /// The share of the games that `first` won.
    pub first_win_rate: Option<Estimate>,
    /// How many different sequences of moves were played.
    pub distinct_games: u64,
    /// The mean length, the opening included.
    pub mean_plies: Option<f64>,
    /// The mean number of pieces captured.
    pub mean_captures: Option<f64>,
}

/// One agent's results against the others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Whose they are.
    pub subject: Subject,
    /// Its results, without self-play.
    pub counts: Counts,
    /// Its score, with a draw as half a win.
    pub score: Option<Estimate>,
}

/// One agent's Bradley-Terry rating.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Whose it is.
    pub subject: Subject,
    /// The rating, on the Elo scale.
    pub elo: Option<Estimate>,
    /// In a rating for both sides, what playing `first` is worth, unless the sides are fixed.
    pub first_advantage: Option<Estimate>,
}

/// Two agents that met with the sides either way round.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeadToHead {
    /// The game's label.
    pub game: String,
    /// The earlier agent of the experiment.
    pub agent: String,
    /// The later one.
    pub opponent: String,
    /// The results of `agent` against `opponent`, on both sides.
    pub counts: Counts,
    /// How far `agent` is ahead. Its `openings` are the independent clusters of their games.
    pub paired: Comparison,
    /// The p-value of no difference, corrected for all the comparisons in this game.
    pub holm_p_value: f64,
    /// The places of the two in the experiment.
    pub(crate) places: [usize; 2],
}

impl HeadToHead {
    /// The better agent, if the corrected p-value is at most 0.05.
    pub fn better(&self) -> Option<&str> {
        let (better, _) = self.verdict()?;
        Some(match better == self.places[0] {
            true => &self.agent,
            false => &self.opponent,
        })
    }

    /// The places of the better and the worse agent, if the games tell them apart.
    pub(crate) fn verdict(&self) -> Option<(usize, usize)> {
        let [agent, opponent] = self.places;
        let order = match self.paired.difference.value > 0.0 {
            true => (agent, opponent),
            false => (opponent, agent),
        };
        (self.holm_p_value <= SIGNIFICANT).then_some(order)
    }
}

/// The games of all pairings from one listed opening.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpeningResult {
    /// The game's label.
    pub game: String,
    /// The opening's moves.
    pub opening: String,
    /// The results of `first`.
    pub counts: Counts,
    /// The score of `first`.
    pub first_score: Option<Estimate>,
    /// The mean length, the opening included.
    pub mean_plies: Option<f64>,
    /// The mean number of pieces captured.
    pub mean_captures: Option<f64>,
}
