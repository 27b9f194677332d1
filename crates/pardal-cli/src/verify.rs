//! `pardal verify`

use std::path::PathBuf;

use clap::Args;
use pardal_tournament::{Excuse, Verification};

use super::args::ThreadArgs;
use super::{Console, Failure};

/// Play a run's games again from their seeds, and name the first that differs
#[derive(Args)]
#[command(after_help = "Examples:
  pardal verify runs/baseline
  pardal verify runs/mine --run-commands")]
pub(super) struct Verify {
    /// A run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Start the outside programs that the folder names. Read its experiment.toml first
    #[arg(long)]
    run_commands: bool,

    /// The folder in which they start, if they have moved apart from the run
    #[arg(long, value_name = "DIR", requires = "run_commands")]
    directory: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Verify {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let request = Verification {
            folder: self.folder,
            run_commands: self.run_commands,
            directory: self.directory,
        };
        let verified = request.run(console.catalogue, &self.threads.over(console.control))?;
        let all = verified.replayed + verified.excused.iter().map(|(_, count)| count).sum::<u64>();
        writeln!(
            console.out,
            "No game differs. Played again from their seeds: {} of {all}.",
            verified.replayed
        )?;
        for (excuse, count) in verified.excused {
            let remedy = if excuse == Excuse::NotStarted {
                "; --run-commands starts them"
            } else {
                ""
            };
            writeln!(
                console.out,
                "Checked for legality and result only: {count}, since {excuse}{remedy}."
            )?;
        }
        Ok(())
    }
}
