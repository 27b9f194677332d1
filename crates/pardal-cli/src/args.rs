//! Arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use pardal_core::{Board, Control, GameHandle, Spec};
use pardal_lab::FromPly;
use pardal_tournament::{OpeningValue, Overrides};

use super::Failure;
use pardal_catalogue::Catalogue;

/// A game, and a position in it.
#[derive(Args)]
pub(super) struct PositionArgs {
    /// The game, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC")]
    pub(super) game: String,

    /// The moves that lead to the position, such as "1. b0 a1"; they may begin with a setup [default: the start]
    #[arg(long, default_value = "", hide_default_value = true)]
    pub(super) moves: String,
}

impl PositionArgs {
    pub(super) fn open(&self, catalogue: &Catalogue) -> Result<(GameHandle, Board), Failure> {
        let game = catalogue.game(&Spec::parse(&self.game)?)?;
        let board = game.position(&self.moves)?;
        Ok((game, board))
    }
}

/// How many threads to work on.
#[derive(Args)]
pub(super) struct ThreadArgs {
    /// The number of threads, from 1 to 1024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Control::MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub(super) fn over(&self, control: &Control) -> Control {
        (self.threads).map_or(control.clone(), |threads| {
            control.with_threads(threads.into())
        })
    }
}

/// Equal cost.
#[derive(Args)]
pub(super) struct CostArgs {
    /// Give each search without a budget the one that costs so many ms of CPU time a move
    #[arg(long, value_name = "MS", value_delimiter = '/')]
    pub(super) cpu_ms: Vec<f64>,
}

/// The first ply to grade, for all games or for single ones.
#[derive(Args)]
pub(super) struct FromPlyArgs {
    /// The first ply to grade, from 1, in every game or in the one named [default: the first that
    /// is cheap to solve]
    #[arg(long = "from-ply", value_name = "[GAME=]N", value_parser = from_ply)]
    pub(super) plies: Vec<FromPly>,
}

fn from_ply(text: &str) -> Result<FromPly, &'static str> {
    let (game, ply) = text
        .rsplit_once('=')
        .map_or((None, text), |(game, ply)| (Some(game.to_owned()), ply));
    let ply = ply.trim().parse().ok().filter(|&ply| ply > 0);
    Ok((
        game,
        ply.ok_or("a ply is a whole number from 1, as in 4 or pentomino=4")?,
    ))
}

/// The opening keys, for all games.
#[derive(Args)]
pub(super) struct OpeningArgs {
    /// Start each round from this many random plies
    #[arg(long, value_name = "N")]
    opening_plies: Option<u64>,

    /// Keep only openings of a solved value: any, drawn, or balanced between the sides
    #[arg(long, value_name = "VALUE")]
    opening_value: Option<OpeningValue>,

    /// Take openings in turn from a file with a position a line
    #[arg(long, value_name = "FILE")]
    opening_file: Option<PathBuf>,
}

impl OpeningArgs {
    pub(super) fn into_overrides(self) -> Overrides {
        let OpeningArgs {
            opening_plies,
            opening_value,
            opening_file,
        } = self;
        Overrides {
            opening_plies,
            opening_value,
            opening_file,
            ..Overrides::default()
        }
    }
}
