//! `pardal completions`

use clap::builder::PossibleValuesParser;
use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;
use pardal_core::Manual;

use super::{Cli, Console, Failure};
use pardal_catalogue::Catalogue;

/// Print a script that lets a shell complete commands, flags, games and agents
#[derive(Args)]
#[command(after_help = "Examples:
  pardal completions bash > ~/.local/share/bash-completion/completions/pardal
  pardal completions zsh > ~/.zfunc/_pardal
  pardal completions fish > ~/.config/fish/completions/pardal.fish")]
pub(super) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        // Into memory first, since the generator panics on a failed write.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut with_names(Cli::command(), console.catalogue),
            "pardal",
            &mut script,
        );
        Ok(console.out.write_all(&script)?)
    }
}

/// The command with the catalogue's names as the values of `--game` and `--agent`.
fn with_names(command: Command, catalogue: &Catalogue) -> Command {
    let names =
        |manuals: Vec<Manual>| PossibleValuesParser::new(manuals.iter().map(|manual| manual.name));
    command
        .mut_args(|arg| match arg.get_long() {
            Some("game") => arg.value_parser(names(catalogue.games())),
            Some("agent" | "first" | "second") => arg.value_parser(names(catalogue.agents())),
            _ => arg,
        })
        .mut_subcommands(|subcommand| with_names(subcommand, catalogue))
}
