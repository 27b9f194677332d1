//! `timing.csv`: what each agent's moves cost.

use std::fmt::Write;
use std::iter::Sum;
use std::ops::AddAssign;
use std::path::Path;
use std::time::Duration;

use pardal_core::{Result, Side};
use pardal_files::{CsvFile, csv_cell};

use crate::Experiment;
use crate::log::LogDigest;
use crate::machines::Machines;

const COLUMNS: [&str; 10] = [
    "game",
    "agent",
    "side",
    "moves",
    "cpu_seconds",
    "nodes",
    "log_rows",
    "log_digest",
    "processor",
    "cpu_path",
];
const GAME: usize = 0;
const AGENT: usize = 1;
const SIDE: usize = 2;
const MOVES: usize = 3;
const CPU_SECONDS: usize = 4;
const NODES: usize = 5;
const LOG_ROWS: usize = 6;
const LOG_DIGEST: usize = 7;
const PROCESSOR: usize = 8;
const CPU_PATH: usize = 9;

/// What some moves cost in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The moves that the agent chose, so not those of openings.
    pub moves: u64,
    /// The processor time that they took.
    pub cpu: Duration,
    /// The positions searched for them.
    pub nodes: u64,
}

impl Usage {
    /// That of one move.
    pub fn of_move(cpu: Duration, nodes: u64) -> Usage {
        Usage {
            moves: 1,
            cpu,
            nodes,
        }
    }

    /// The mean processor time of a move in milliseconds, if there was one.
    pub fn ms(self) -> Option<f64> {
        (self.moves > 0).then(|| 1000.0 * self.cpu.as_secs_f64() / self.moves as f64)
    }

    /// What so many of these moves cost on average. It is nothing if there were no moves to go by.
    pub(crate) fn share(self, moves: u64) -> Usage {
        if self.moves == 0 {
            return Usage::default();
        }
        let fraction = moves as f64 / self.moves as f64;
        Usage {
            moves,
            cpu: Duration::from_nanos((self.cpu.as_nanos() as f64 * fraction).round() as u64),
            nodes: (self.nodes as f64 * fraction).round() as u64,
        }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, more: Usage) {
        self.moves = self.moves.saturating_add(more.moves);
        self.cpu = self.cpu.saturating_add(more.cpu);
        self.nodes = self.nodes.saturating_add(more.nodes);
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Usage>>(usages: I) -> Usage {
        let mut sum = Usage::default();
        usages.for_each(|usage| sum += usage);
        sum
    }
}

/// The [`Usage`] of each agent, in each game and on each side.
#[derive(Clone, Debug)]
pub struct Timing {
    /// By game, agent and side.
    usage: Vec<Vec<[Usage; 2]>>,
    /// How many rows of the log the sums cover.
    pub(crate) log_rows: u64,
    /// Of as much of the log as is known to be sound.
    pub(crate) log_digest: Option<LogDigest>,
    pub(crate) machines: Machines,
}

impl Timing {
    /// The sums for a game and an agent, given by their indices in the experiment.
    pub fn get(&self, game: usize, agent: usize, side: Side) -> Usage {
        self.usage[game][agent][side.index()]
    }

    /// The same for both sides.
    pub fn total(&self, game: usize, agent: usize) -> Usage {
        self.usage[game][agent].into_iter().sum()
    }

    /// Whether the sums are those of a log with this many rows.
    pub fn is_current(&self, rows: u64) -> bool {
        self.log_rows == rows
    }

    pub(crate) fn new(experiment: &Experiment) -> Timing {
        let agents = vec![[Usage::default(); 2]; experiment.agents().len()];
        Timing {
            usage: vec![agents; experiment.games().len()],
            log_rows: 0,
            log_digest: None,
            machines: Machines::default(),
        }
    }

    pub(crate) fn add(&mut self, game: usize, agent: usize, side: Side, usage: Usage) {
        self.usage[game][agent][side.index()] += usage;
    }

    /// Adds the sums of another shard of the experiment.
    pub(crate) fn add_all(&mut self, other: &Timing) {
        let others = other.usage.iter().flatten().flatten();
        for (own, &more) in self.usage.iter_mut().flatten().flatten().zip(others) {
            *own += more;
        }
        self.machines.add_all(&other.machines);
    }

    pub(crate) fn read(path: &Path, experiment: &Experiment) -> Result<Timing> {
        let mut file = CsvFile::open(path, &COLUMNS, LOG_ROWS)?;
        let mut timing = Timing::new(experiment);
        let games: Vec<_> = experiment
            .games()
            .iter()
            .map(|game| &game.label[..])
            .collect();
        let agents: Vec<_> = experiment
            .agents()
            .iter()
            .map(|agent| &agent.label[..])
            .collect();
        while file.advance()? {
            let find = |column, labels: &[&str]| {
                let found = labels.iter().position(|&label| label == file.text(column));
                found.ok_or_else(|| file.bad_cell(column, "one that experiment.toml has"))
            };
            let seconds = file.real(CPU_SECONDS)?;
            let cpu = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            let usage = Usage {
                moves: file.whole(MOVES)?,
                cpu: cpu.ok_or_else(|| file.bad_cell(CPU_SECONDS, "a number"))?,
                nodes: file.whole(NODES)?,
            };
            let side = Side::BOTH[find(SIDE, &Side::BOTH.map(Side::name))?];
            timing.add(find(GAME, &games)?, find(AGENT, &agents)?, side, usage);
            timing.log_digest = LogDigest::parse(file.text(LOG_DIGEST));
            if usage.moves > 0 {
                let cells = [PROCESSOR, CPU_PATH].map(|column| file.text(column));
                timing.machines.add_all(&Machines::from_cells(cells));
            }
            timing.log_rows = match file.text(LOG_ROWS) {
                "" => experiment.rows(),
                _ => file.whole(LOG_ROWS)?,
            };
        }
        Ok(timing)
    }

    pub(crate) fn to_csv(&self, experiment: &Experiment) -> String {
        let mut text = COLUMNS.join(",") + "\n";
        let digest = self.log_digest.map(|digest| digest.to_string());
        let machines = self
            .machines
            .cells()
            .map(|names| csv_cell(&names))
            .join(",");
        let common = format!(
            "{},{},{machines}",
            self.log_rows,
            digest.unwrap_or_default()
        );
        for (game, usage) in experiment.games().iter().zip(&self.usage) {
            for (index, (agent, usage)) in experiment.agents().iter().zip(usage).enumerate() {
                let plays = |side: &Side| experiment.side(*side).contains(&index);
                for side in Side::BOTH.into_iter().filter(plays) {
                    let Usage { moves, cpu, nodes } = usage[side.index()];
                    let (game, agent) = (csv_cell(&game.label), csv_cell(&agent.label));
                    let seconds = cpu.as_secs_f64();
                    let _ = writeln!(
                        text,
                        "{game},{agent},{side},{moves},{seconds:.9},{nodes},{common}"
                    );
                }
            }
        }
        text
    }
}
