//! The learning curves of a training.

mod charts;

use pardal_files::Delivery;
use pardal_stats::Estimate;
use serde::{Deserialize, Serialize};

use crate::accuracy::Rate;
use crate::output::{Figures, figure_files};
use crate::table::{Table, Value};

const PROGRESS: &str = "progress.csv";

/// How many openings each match has. Each is played from both sides.
pub const OPENINGS: u64 = 50;

/// The fixed agents: each one's spec, and its columns.
pub const OPPONENTS: [(&str, [&str; 3]); 3] = [
    ("greedy", ["greedy_score", "greedy_low", "greedy_high"]),
    (
        "alphabeta:nodes=1000",
        ["alphabeta_score", "alphabeta_low", "alphabeta_high"],
    ),
    (
        "mcts:iterations=100",
        ["mcts_score", "mcts_low", "mcts_high"],
    ),
];

/// The simulations with which the network meets them.
pub const MATCH_SIMULATIONS: u32 = 16;

/// The simulations with which it is graded, and their columns.
pub const GRADED: [(u32, [&str; 3]); 2] = [
    (
        0,
        [
            "policy_blunder_rate",
            "policy_blunder_low",
            "policy_blunder_high",
        ],
    ),
    (100, ["blunder_rate", "blunder_low", "blunder_high"]),
];

/// A row of `progress.csv`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Milestone {
    /// The episodes learned from so far.
    pub episodes: u64,
    /// Their positions.
    pub positions: u64,
    /// The processor time of the training so far, without that of measuring.
    pub cpu_seconds: f64,
    /// The cross-entropy of the policy.
    pub policy_loss: f32,
    /// The mean squared error of the value.
    pub value_loss: f32,
    /// How well the network then played.
    pub strength: Strength,
}

/// How well a network plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    /// Against each opponent: the score, and the ends of its interval.
    pub scores: [Option<[f64; 3]>; OPPONENTS.len()],
    /// With each number of simulations, if it was graded.
    pub blunders: [Option<Rate>; GRADED.len()],
}

impl Strength {
    fn score(&self, opponent: usize) -> Option<Estimate> {
        let [value, low, high] = self.scores[opponent]?;
        Some(Estimate { value, low, high })
    }

    fn blunder_rate(&self, graded: usize) -> Option<Estimate> {
        self.blunders[graded]?.estimate()
    }
}

impl std::fmt::Display for Milestone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = |found: Option<Estimate>| found.map(|found| Value::Percent(found.value));
        let scores = OPPONENTS
            .iter()
            .enumerate()
            .filter_map(|(index, (spec, _))| {
                let name = spec.split(':').next()?;
                Some(format!(
                    "{} against {name}",
                    shown(self.strength.score(index))?
                ))
            });
        let (episodes, scores) = (Value::Count(self.episodes), Vec::from_iter(scores));
        write!(f, "{episodes} episodes: scores {}", scores.join(", "))?;
        if let [Some(bare), Some(searched)] =
            [0, 1].map(|index| shown(self.strength.blunder_rate(index)))
        {
            let simulations = GRADED[1].0;
            write!(
                f,
                "; blunders {bare} bare, {searched} with {simulations} simulations"
            )?;
        }
        Ok(())
    }
}

/// [Announces](Delivery::announce) all that [`write()`] may write.
pub fn announce(files: &mut Delivery) {
    let charts = charts::NAMES
        .into_iter()
        .flat_map(|name| figure_files(name).into_iter().take(2));
    charts
        .chain([PROGRESS.to_owned()])
        .for_each(|name| files.announce(name));
}

/// Writes `progress.csv` and the charts of a training in the game with this label.
pub fn write(game: &str, curve: &[Milestone], files: &mut Delivery) {
    files.write(PROGRESS, to_csv(curve));
    figures(game, curve).save(files);
}

pub(crate) fn figures(game: &str, curve: &[Milestone]) -> Figures {
    Figures {
        charts: charts::charts(game, curve),
        ..Figures::default()
    }
}

fn to_csv(curve: &[Milestone]) -> Vec<u8> {
    let mut table = Table::of(curve)
        .column("episodes", "", |row| row.episodes)
        .column("positions", "", |row| row.positions)
        .column("cpu_seconds", "", |row| {
            Value::Decimal((row.cpu_seconds * 100.0).round() / 100.0, 2)
        })
        .column("policy_loss", "", |row| {
            Value::Decimal(row.policy_loss.into(), 4)
        })
        .column("value_loss", "", |row| {
            Value::Decimal(row.value_loss.into(), 4)
        });
    for (index, (_, keys)) in OPPONENTS.into_iter().enumerate() {
        table = table.interval(keys, "", Value::Percent, |row| row.strength.score(index));
    }
    for (index, (_, keys)) in GRADED.into_iter().enumerate() {
        table = table.interval(keys, "", Value::Percent, |row| {
            row.strength.blunder_rate(index)
        });
    }
    Table::csv([&table.finish("", "", "")])
}
