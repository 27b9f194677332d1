//! Arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use pardal_core::{Board, GameHandle, Spec};
use pardal_tournament::internal::{MAX_THREADS, default_threads, thread_pool};
use pardal_tournament::{Flags, OpeningValue};

use super::Failure;
use crate::Catalogue;

/// A game, and a position in it.
#[derive(Args)]
pub(super) struct PositionArgs {
    /// The game, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC")]
    pub(super) game: String,

    /// The moves that lead to the position, such as "1. b0 a1" [default: the start]
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
}

impl PositionArgs {
    pub(super) fn open(&self, catalogue: &Catalogue) -> Result<(GameHandle, Board), Failure> {
        let game = catalogue.game(&Spec::parse(&self.game)?)?;
        let mut board = game.board();
        board.play_all(&self.moves)?;
        Ok((game, board))
    }
}

/// How many threads to work on.
#[derive(Args)]
pub(super) struct ThreadArgs {
    /// The number of threads, from 1 to 1024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub(super) fn count(&self) -> usize {
        self.threads
            .map_or_else(|| default_threads().get(), usize::from)
    }

    /// Runs `work` in a `rayon` pool of that many threads.
    pub(super) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        Ok(thread_pool(self.count())?.install(work))
    }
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
    pub(super) fn into_flags(self) -> Flags {
        let mut flags = Flags::default();
        flags.opening_plies = self.opening_plies;
        flags.opening_value = self.opening_value;
        flags.opening_file = self.opening_file;
        flags
    }
}
