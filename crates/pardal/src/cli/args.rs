//! Arguments that several commands share.

use clap::Args;
use pardal_core::{Board, GameHandle, Spec};

use super::Failure;
use crate::Catalogue;

/// A game, and a position in it.
#[derive(Args)]
pub(super) struct PositionArgs {
    /// The game, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC")]
    pub(super) game: String,

    /// The moves that lead to the position, separated by spaces [default: the start]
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

const MAX_THREADS: i64 = 1024;

/// How many threads to work on.
#[derive(Args)]
pub(super) struct ThreadArgs {
    /// The number of threads, from 1 to 1024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub(super) fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }

    /// Runs `work` in a `rayon` pool of that many threads.
    pub(super) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count());
        let pool = pool
            .build()
            .map_err(|error| Failure::other(format!("cannot start the threads: {error}")))?;
        Ok(pool.install(work))
    }
}
