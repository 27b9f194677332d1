//! `pardal train`

mod sitting;

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, value_parser};
use pardal_core::{GameHandle, Spec};
use pardal_learn::Recipe;
use pardal_report::accuracy::choose_from_plies;
use pardal_report::learning::{Gauge, TrainingFolder};
use pardal_tournament::shell_word;

use super::args::ThreadArgs;
use super::progress::with_pulse;
use super::{Failure, terminal};
use crate::Catalogue;
use sitting::{Length, Sitting};

const MAX_MINUTES: f64 = 100_000.0;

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
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(u64).range(1..=10_000_000_000))]
    episodes: Option<u64>,

    /// Or for so long by the clock
    #[arg(long, value_name = "M", default_value_t = 5.0, value_parser = minutes)]
    minutes: f64,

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

fn minutes(text: &str) -> Result<f64, String> {
    let minutes = text.trim().parse().ok();
    let minutes = minutes.filter(|&minutes| minutes > 0.0 && minutes <= MAX_MINUTES);
    minutes
        .ok_or_else(|| format!("give a number above 0 and up to {MAX_MINUTES}, such as 5 or 0.5"))
}

impl Train {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let game = catalogue.game(&Spec::parse(&self.game)?)?;
        let mut recipe = Recipe::default();
        (recipe.seed, recipe.simulations) = (self.seed, self.simulations);
        if !self.layers.is_empty() {
            recipe.layers.clone_from(&self.layers);
        }
        let trainer = catalogue.trainer(&game, &recipe)?;
        let (folder, checkpoint) = TrainingFolder::open(&self.out)?;
        let length = (self.episodes).map_or(Length::Seconds(60.0 * self.minutes), Length::Episodes);
        let mut sitting = Sitting::new(trainer, length, checkpoint).map_err(|reason| {
            Failure::bad_input(format!(
                "cannot go on from the checkpoint in {}: {reason}. Nothing was changed; choose another folder with --out",
                self.out.display()
            ))
        })?;
        let from_ply = self.first_graded_ply(&game)?;
        let last = self.threads.install(|| {
            let mut warning = None;
            let gauge = || Gauge::new(&game, from_ply, |text| warning = Some(text));
            let mut gauge = with_pulse("Drawing positions", gauge);
            warning.into_iter().for_each(terminal::warn);
            sitting.train(&folder, game.label(), |network| {
                gauge.measure(catalogue, network)
            })
        })??;
        let network = shell_word(&folder.network());
        Ok(writeln!(
            out,
            "After {last}.\nIn {}: net.safetensors, progress.csv and charts/\nTo play it: pardal play --game {} --agent {network}",
            self.out.display(),
            shell_word(self.game.as_ref())
        )?)
    }

    /// `None` if the network is not to be graded, or cannot be.
    fn first_graded_ply(&self, game: &GameHandle) -> Result<Option<u32>, Failure> {
        if self.no_grading {
            return Ok(None);
        }
        match choose_from_plies(
            &[game.label()],
            std::slice::from_ref(game),
            &[],
            terminal::warn,
        ) {
            Ok(plies) => Ok(plies[0]),
            Err(refusal) if refusal.is_bad_input() => {
                terminal::warn(refusal);
                Ok(None)
            }
            Err(failure) => Err(failure.into()),
        }
    }
}
