//! `pardal grade`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, value_parser};
use pardal_report::accuracy::Exam;

use super::args::ThreadArgs;
use super::from_ply::FromPlyArgs;
use super::progress::Progress;
use super::{Failure, terminal};
use crate::{Catalogue, Roster};

/// Grade agents on one common set of solved positions
#[derive(Args)]
#[command(after_help = "Examples:
  pardal grade --game leopards --agent random --agent alphabeta:depth=2/4/6
  pardal grade --game pentomino --agent greedy --agent mcts --positions 500 --seed 7
  pardal grade --game leopards --agent '{ name = \"Mine\", command = [\"python3\", \"my_agent.py\"] }'

It writes grade.csv, grade-positions.csv and a chart for each game.")]
pub(super) struct Grade {
    /// A game, such as leopards or pentomino:board=6x6
    #[arg(long = "game", value_name = "SPEC", required = true)]
    games: Vec<String>,

    /// An agent, a sweep such as mcts:iterations=100/1000, or a table as for `run`
    #[arg(long = "agent", value_name = "SPEC", required = true)]
    agents: Vec<String>,

    /// The number of positions in each game, up to 100000
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=i64::from(Exam::MAX_POSITIONS)))]
    positions: u32,

    /// The seed of the positions, and of the agents' random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    from_ply: FromPlyArgs,

    /// The folder to write in [default: runs/grade-DIGEST]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Grade {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        // Every agent is checked before the first position is solved.
        let roster = Roster::new(self.games.clone(), self.agents.clone(), catalogue)?;
        let from_plies = (self.from_ply).choose(&roster.game_labels(), roster.games(), None)?;

        let mut exams = Vec::new();
        for (game, from_ply) in from_plies.into_iter().enumerate() {
            if let Some(from_ply) = from_ply {
                exams.push(self.draw(&roster, game, from_ply)?);
            }
        }
        let folder = self.out.unwrap_or_else(|| Exam::default_folder(&exams));
        Exam::check_folder(&exams, &folder)?;
        for exam in &mut exams {
            let (progress, moves) = (
                Progress::new("moves"),
                roster.agent_count() * exam.positions(),
            );
            (self.threads).install(|| exam.sit(|done| progress.set(done, moves as u64)))??;
        }
        let (tables, warning) = Exam::write(&exams, &folder)?;
        warning.into_iter().for_each(terminal::warn);
        Ok(writeln!(
            out,
            "{tables}\nIn {}: grade.csv, grade-positions.csv and charts/",
            folder.display()
        )?)
    }

    fn draw(&self, roster: &Roster, game: usize, from_ply: u32) -> Result<Exam, Failure> {
        let (progress, wanted) = (Progress::new("positions"), self.positions as usize);
        let exam = self.threads.install(|| {
            roster.exam(game, wanted, self.seed, from_ply, |done| {
                progress.set(done, wanted as u64)
            })
        })?;
        drop(progress);
        exam.shortfall()?.into_iter().for_each(terminal::warn);
        Ok(exam)
    }
}
