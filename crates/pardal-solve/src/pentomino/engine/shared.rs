//! The search when both sides may place every piece. With AVX-512 it takes 64 placements to an
//! instruction, and otherwise one placement against 64.

mod bytes;
mod graph;
mod large;
mod list;
mod order;
mod rows;
mod set;
mod small;
#[cfg(target_arch = "x86_64")]
mod tiny;
mod words;

use large::Level;
use pardal_core::cpu::tuned;
use pardal_pentomino::{Move, Pentomino, Piece, Position};

use super::{Engine, Stopped, number};

pub(in super::super) struct Search {
    game: Pentomino,
    levels: Vec<Level>,
    /// The placements in the first level's list.
    listed: Vec<Move>,
    /// By placement, the bias that earlier searches have earned it.
    biases: Vec<u8>,
}

impl Search {
    pub(super) fn new(game: &Pentomino) -> Search {
        Search {
            game: game.clone(),
            levels: Vec::new(),
            listed: Vec::new(),
            biases: vec![order::NEUTRAL; game.placements().len()],
        }
    }

    pub(super) fn winning_move(
        &mut self,
        position: &Position,
        advice: impl Fn(Move) -> i8,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Move>, Stopped> {
        self.load(position, advice);
        let winners = tuned(
            #[inline(always)]
            |cpu| large::winners(cpu, &mut self.levels, stop),
        );
        let found = winners?.first().map(|place| self.listed[place]);
        if let Some(found) = found {
            for failure in &self.levels[0].failures {
                order::penalise(&mut self.biases[number(self.listed[usize::from(failure.chosen)])]);
            }
            order::reward(&mut self.biases[number(found)]);
        }
        Ok(found)
    }

    /// Lists the placements that fit. A cell keeps its number as a resource, and the pieces take
    /// the numbers of cells that are covered or off the board.
    fn load(&mut self, position: &Position, advice: impl Fn(Move) -> i8) {
        let game = &self.game;
        debug_assert!(Engine::accepts(game, position));
        let mut spare = position.occupied() | !(u64::MAX >> (64 - game.grid().cells()));
        let mut resources = [None; 12];
        for piece in position.pool().iter() {
            resources[piece.index()] = Some(spare.trailing_zeros() as u8);
            spare &= spare - 1;
        }
        // A piece is on the board, so this is a level for each ply to come and one for the end.
        self.levels.resize_with(Piece::ALL.len(), || Level::EMPTY);
        let root = &mut self.levels[0];
        root.list.clear();
        root.advice.clear();
        self.listed.clear();
        for (index, placement) in game.placements().iter().enumerate() {
            if placement.cells & position.occupied() == 0
                && let Some(piece) = resources[placement.piece.index()]
            {
                root.list.push(placement.cells, piece, self.biases[index]);
                root.advice.push(advice(Move::place(index)));
                self.listed.push(Move::place(index));
            }
        }
    }
}
