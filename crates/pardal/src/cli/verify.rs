//! `pardal verify`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use pardal_core::Mend;
use pardal_tournament::{Excuse, Folder, Verification};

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
        for (excuse, count) in verified.excused {
            let reason = match excuse {
                Excuse::Clock => "a clock had a part in them".to_owned(),
                Excuse::NotStarted => "outside programs start only with --run-commands".to_owned(),
                Excuse::PythonObject => "only its own script can make a Python object".to_owned(),
                Excuse::Mended(agent, Mend { release, fault }) => {
                    format!("`{agent}` played them before release {release} mended it: {fault}")
                }
                Excuse::Kept(agent) => {
                    format!("they may have been kept from an earlier version of `{agent}`")
                }
            };
            writeln!(
                out,
                "Checked for legality and result only: {count}, since {reason}."
            )?;
        }
        Ok(())
    }
}
