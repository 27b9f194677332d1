//! Judges single moves by the solved values before and after them.

use pardal_core::{Board, GameHandle, IllegalMove, Side, Value};

/// What one move did to the solved value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The move's place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub side: Side,
    /// The value before it.
    pub before: Value,
    /// The value after it.
    pub after: Value,
    /// Whether any legal move would have been a blunder.
    pub is_decision: bool,
}

impl Verdict {
    /// Whether the move turned a win into a draw or a loss, or a draw into a loss.
    pub fn is_blunder(&self) -> bool {
        worsens(self.side, self.before, self.after)
    }
}

pub(super) fn worsens(side: Side, before: Value, after: Value) -> bool {
    after.sign(side) < before.sign(side)
}

/// Whether some legal move would worsen `value`, the board's own.
pub(super) fn is_decision(board: &Board, value: Value) -> bool {
    let side = board.turn().side();
    let mut values = (0..).map_while(|index| board.value_after(index));
    value.sign(side) >= 0 && values.any(|after| worsens(side, value, after))
}

/// Judges the moves of a game from `from_ply` on. A game that is not solved gets no verdicts.
pub fn review(game: &GameHandle, moves: &str, from_ply: u32) -> Result<Vec<Verdict>, IllegalMove> {
    let (mut board, mut earlier) = (game.board(), game.board());
    let mut verdicts: Vec<Verdict> = Vec::new();
    for (ply, text) in (1..).zip(moves.split_whitespace()) {
        board.play(text)?;
        if ply >= from_ply {
            let before = verdicts
                .last()
                .map(|last| last.after)
                .or_else(|| earlier.value());
            if let Some((before, after)) = before.zip(board.value()) {
                let side = earlier.turn().side();
                let is_decision = worsens(side, before, after) || is_decision(&earlier, before);
                verdicts.push(Verdict {
                    ply,
                    side,
                    before,
                    after,
                    is_decision,
                });
            }
        }
        earlier.clone_from(&board);
    }
    Ok(verdicts)
}

/// The first legal move that keeps the solved value and, where that is known, its distance. `None`
/// if the game is over or not solved.
pub fn best_move(board: &Board) -> Option<String> {
    let value = board.value()?;
    let wanted = (
        value.winner,
        value.plies.map(|plies| plies.saturating_sub(1)),
    );
    let keeps =
        |after: Value| after.winner == wanted.0 && (wanted.1.is_none() || after.plies == wanted.1);
    let index = (0..)
        .map_while(|index| board.value_after(index))
        .position(keeps)?;
    Some(board.legal_moves().swap_remove(index))
}
