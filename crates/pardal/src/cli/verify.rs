//! `pardal verify`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use pardal_tournament::{Folder, Verification};

use super::Failure;
use super::args::ThreadArgs;
use super::onlooker::Onlooker;
use crate::Catalogue;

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
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let folder = Folder::open(&self.folder)?;
        let verified = Verification::new(&folder, catalogue)
            .with_threads(self.threads.count())
            .with_commands(self.run_commands)
            .with_directory(self.directory)
            .run(&mut Onlooker::from_first_game())?;
        let all = folder.experiment().rows();
        writeln!(
            out,
            "No game differs. Played again from their seeds: {} of {all}.",
            verified.replayed
        )?;
        let reasons = [
            (verified.timed, "a clock had a part in them"),
            (
                verified.outside,
                "outside programs start only with --run-commands",
            ),
        ];
        for (count, reason) in reasons.into_iter().filter(|&(count, _)| count > 0) {
            writeln!(
                out,
                "Checked for legality and result only: {count}, since {reason}."
            )?;
        }
        Ok(())
    }
}
