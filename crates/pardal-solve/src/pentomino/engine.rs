//! The search of one position on one thread.
//!
//! Once the picks are over, the game is played on a graph: the placements that still fit are its
//! vertices, and a move keeps only the partners of the one chosen. The search needs no table of
//! positions, so its memory is a few megabytes however long it runs.

mod bytes;
mod graph;
mod large;
mod list;
mod order;
mod small;
#[cfg(target_arch = "x86_64")]
mod tiny;

use pardal_core::cpu::tuned;
use pardal_core::{Game, Seat};
use pardal_pentomino::{Move, Pentomino, Piece, Position};

use large::Level;
pub(super) use large::Stopped;

/// The pieces of four turns in a row, as sets of resources. No two seats that follow each other
/// hold the same piece, unless all share all.
#[derive(Clone, Copy)]
struct Hands([u64; 4]);

impl Hands {
    #[inline(always)]
    fn passed_on(self) -> Hands {
        let [now, next, after, last] = self.0;
        Hands([next, after, last, now])
    }
}

/// A searcher with its working memory, and its experience of which placements win.
pub(super) struct Engine {
    game: Pentomino,
    levels: Vec<Level>,
    /// The placements in the first level's list.
    listed: Vec<Move>,
    /// By placement, the bias that earlier searches have earned it.
    biases: Vec<u8>,
}

impl Engine {
    pub(super) fn new(game: &Pentomino) -> Engine {
        Engine {
            game: game.clone(),
            levels: Vec::new(),
            listed: Vec::new(),
            biases: vec![order::NEUTRAL; game.placements().len()],
        }
    }

    /// The number of placements from which the free cells and pieces are at most 64 together, as
    /// the engine needs. It is at least one, since the engine knows nothing of symmetry.
    pub(super) fn first_ply(game: &Pentomino) -> usize {
        let resources = game.grid().cells() + Piece::ALL.len();
        resources.saturating_sub(64).div_ceil(6).max(1)
    }

    /// Whether the engine can search this position.
    pub(super) fn accepts(game: &Pentomino, position: &Position) -> bool {
        position.placed().len() >= Engine::first_ply(game)
    }

    /// A winning move of the side on turn, or `None` if it loses. Which one is found depends on
    /// earlier searches, and on `advice`: what to add to the rank of a move in this position.
    pub(super) fn winning_move(
        &mut self,
        position: &Position,
        advice: impl Fn(Move) -> i8,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Move>, Stopped> {
        let hands = self.load(position, advice);
        let (levels, has_picks) = (&mut self.levels, self.game.variant().has_picks());
        let winners = tuned(
            #[inline(always)]
            |cpu| match has_picks {
                true => large::winners::<false>(cpu, levels, hands, stop),
                false => large::winners::<true>(cpu, levels, hands, stop),
            },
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
    fn load(&mut self, position: &Position, advice: impl Fn(Move) -> i8) -> Hands {
        let game = &self.game;
        debug_assert!(Engine::accepts(game, position));
        let turn = game.turn(position).index();
        let seats = [0, 1, 2, 3].map(|ply| Seat::new((turn + ply) % game.seats()));
        let pieces = seats.map(|seat| game.playable(position, seat));
        let mut spare = position.occupied() | !(u64::MAX >> (64 - game.grid().cells()));
        let (mut hands, mut resources) = (Hands([0; 4]), [None; 12]);
        for piece in Piece::ALL {
            let holders = pieces.map(|pieces| pieces.contains(piece));
            if holders.contains(&true) {
                let resource = spare.trailing_zeros();
                spare &= spare - 1;
                resources[piece.index()] = Some(resource as u8);
                for (hand, holds) in hands.0.iter_mut().zip(holders) {
                    *hand |= u64::from(holds) << resource;
                }
            }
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
        hands
    }
}

/// The index of a placement.
pub(super) fn number(placement: Move) -> usize {
    placement.placed().expect("a placement, not a pick")
}
