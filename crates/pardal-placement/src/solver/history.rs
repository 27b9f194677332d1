//! Which moves have won of late. A move that wins after one move of the other side often wins after the next.

use crate::Move;

/// For each ply and move, what is added to its cost.
#[derive(Default)]
pub(super) struct History(Vec<Vec<i8>>);

impl History {
    #[inline(always)]
    pub fn at(&mut self, plies: u16, moves: usize) -> &[i8] {
        self.0
            .resize(self.0.len().max(usize::from(plies) + 1), Vec::new());
        self.0[usize::from(plies)].resize(moves, 0);
        &self.0[usize::from(plies)]
    }

    #[inline(always)]
    pub fn learn(&mut self, plies: u16, Move(number): Move, wins: bool) {
        let bias = &mut self.0[usize::from(plies)][number as usize];
        let (goal, sixteenths) = if wins { (-55, 8) } else { (32, 1) };
        *bias += ((goal - i32::from(*bias)) * sixteenths / 16) as i8;
    }
}
