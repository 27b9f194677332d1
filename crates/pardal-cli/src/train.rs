//! `pardal train`

use std::path::PathBuf;

use clap::Args;
use pardal_core::Spec;
use pardal_files::shell_word;
use pardal_lab::{Length, Trained, Training};
use pardal_learn::Recipe;

use super::args::ThreadArgs;
use super::{Console, Failure};

/// Train a network by self-play, from a game's rules alone
#[derive(Args)]
#[command(after_help = "Examples:
  pardal train --game leopards-large --out runs/large
  pardal train --game mine.toml --episodes 50000 --seed 2 --out runs/mine
  pardal grade --game leopards-large --agent runs/large/net.safetensors:simulations=0/100

It writes net.safetensors, progress.csv and charts. The same command goes on after an interruption,
and more episodes or minutes extend a finished training, whose network is kept beside the new one.")]
pub(super) struct Train {
    /// The game, such as leopards-large or the file mine.toml
    #[arg(long, value_name = "SPEC")]
    game: String,

    /// Learn from so many episodes; a seed then always gives the same network on this machine
    #[arg(long, value_name = "N")]
    episodes: Option<u64>,

    /// Or for so long by the clock [default: 5]
    #[arg(long, value_name = "M")]
    minutes: Option<f64>,

    /// The seed of all randomness
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The width of each hidden layer [default: 128,64,64]
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    layers: Vec<usize>,

    /// The most simulations of each move in self-play
    #[arg(long, value_name = "N", default_value_t = Recipe::default().simulations)]
    simulations: u32,

    /// Measure no blunders, and so need no solver's tables
    #[arg(long)]
    no_grading: bool,

    /// The folder to write, or to continue
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Train {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let layers = if self.layers.is_empty() {
            Recipe::default().layers
        } else {
            self.layers
        };
        let request = Training {
            game: Spec::parse(&self.game)?,
            length: Length::of(self.episodes, self.minutes)?,
            recipe: Recipe {
                seed: self.seed,
                layers,
                simulations: self.simulations,
            },
            no_grading: self.no_grading,
            out: self.out,
        };
        let Trained { network, curve } = pardal_lab::train(
            &request,
            console.catalogue,
            &self.threads.over(console.control),
        )?;
        Ok(writeln!(
            console.out,
            "After {}.\nIn {}: net.safetensors, progress.csv and charts/\nTo play it: pardal play --game {} --agent {}",
            curve[curve.len() - 1],
            request.out.display(),
            shell_word(self.game.as_ref()),
            shell_word(&network)
        )?)
    }
}
