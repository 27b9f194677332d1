//! Why a report could not be made.

use std::io;
use std::path::{Path, PathBuf};

use pardal_core::SolveError;

/// Why a report could not be made, in words for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The run's folder could not be read.
    #[error(transparent)]
    Read(#[from] pardal_tournament::Error),
    /// A row of the log holds a move that cannot be played.
    #[error("games.csv, row {row}: {source}")]
    Move {
        /// The row; the one below the header is 1.
        row: u64,
        /// The move, and why it is illegal.
        source: pardal_core::IllegalMove,
    },
    /// An agent that was being graded gave no legal move.
    #[error("`{agent}` gave no move in `{game}` after the moves \"{moves}\": {forfeit}")]
    NoMove {
        /// The agent's label.
        agent: String,
        /// The game's label.
        game: String,
        /// The position.
        moves: String,
        /// What went wrong.
        forfeit: pardal_core::Forfeit,
    },
    /// A game's solver refused it, or could not build its tables.
    #[error("{game} cannot be graded, since {source}")]
    Solve {
        /// The game's label.
        game: String,
        /// Why not.
        source: SolveError,
    },
    /// A file could not be written.
    #[error("cannot write {}: {source}", .path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The request cannot be met, as when it would replace a file that is not its own.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// Whether the request was at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::Read(error) => error.is_bad_input(),
            Error::Solve { source, .. } => matches!(source, SolveError::Refused(_)),
            Error::Move { .. } | Error::Refused(_) => true,
            Error::NoMove { .. } | Error::Write { .. } => false,
        }
    }

    pub(crate) fn solving(game: &str) -> impl FnOnce(SolveError) -> Error {
        let game = game.to_owned();
        |source| Error::Solve { game, source }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Error {
        let path = path.to_owned();
        |source| Error::Write { path, source }
    }
}
