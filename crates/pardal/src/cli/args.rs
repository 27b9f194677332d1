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
    game: String,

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
