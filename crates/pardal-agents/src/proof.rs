//! What a tree search knows for certain.

use pardal_core::{Estimate, Side, Value};

/// A position's value under best play.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// Nobody, in a draw.
    pub winner: Option<Side>,
    /// To the end, by the line that proved it.
    pub plies: u16,
}

impl Proof {
    /// Higher the better it is for `side`; above 0 in a win and below in a loss.
    #[inline]
    pub fn rank(self, side: Side) -> i32 {
        let speed = (1 << 16) - i32::from(self.plies);
        (self.winner).map_or(0, |winner| if winner == side { speed } else { -speed })
    }

    /// What the move into this position is worth to `mover`.
    pub fn of_move(self, mover: Side) -> Estimate {
        let plies = Some(u32::from(self.plies) + 1);
        let value = (self.winner).map_or(Value::DRAW, |winner| Value::win(winner, plies));
        Estimate::proven(value, mover)
    }
}
