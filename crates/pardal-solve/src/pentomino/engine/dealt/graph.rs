//! Which placements of the two sides go together.

use pardal_pentomino::{Piece, Pieces};

use super::set::Set;

const RESOURCES: usize = 64 + Piece::ALL.len();

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) cells: u64,
    /// Its five cells, and 64 plus its piece. Two placements go together when they share none.
    resources: [u8; 6],
    /// Its index in the game.
    pub(super) number: u16,
}

impl Placement {
    pub(super) fn new(number: usize, cells: u64, piece: Piece) -> Placement {
        let (mut resources, mut rest) = ([64 + piece.index() as u8; 6], cells);
        for resource in &mut resources[..5] {
            *resource = rest.trailing_zeros() as u8;
            rest &= rest - 1;
        }
        Placement {
            cells,
            resources,
            number: number as u16,
        }
    }
}

/// Up to `64 * WORDS` placements for each side. Side 0 is on turn at the even plies of a search.
pub(super) struct Graph<const WORDS: usize> {
    /// By side, in the game's order.
    pub(super) placements: [Vec<Placement>; 2],
    /// By side and place, those of each side that go with the placement.
    pub(super) partners: [Vec<[Set<WORDS>; 2]>; 2],
    /// The placements of the seat on turn, at each of four plies in a row.
    held: [Set<WORDS>; 4],
    pub(super) all: [Set<WORDS>; 2],
}

impl<const WORDS: usize> Graph<WORDS> {
    #[inline(always)]
    pub(super) fn new(placements: [Vec<Placement>; 2], hands: [Pieces; 4]) -> Self {
        let (mut users, mut all) = ([[Set::EMPTY; 2]; RESOURCES], [Set::EMPTY; 2]);
        for (side, placements) in placements.iter().enumerate() {
            for (place, placement) in placements.iter().enumerate() {
                all[side].insert(place);
                for resource in placement.resources {
                    users[usize::from(resource)][side].insert(place);
                }
            }
        }
        let mut held = [Set::EMPTY; 4];
        for (ply, hand) in hands.into_iter().enumerate() {
            for piece in hand.iter() {
                held[ply] = held[ply].or(&users[64 + piece.index()][ply % 2]);
            }
        }
        let mut partners = [0, 1].map(|side| Vec::with_capacity(placements[side].len()));
        for (partners, placements) in partners.iter_mut().zip(&placements) {
            for placement in placements {
                let mut left = all;
                for resource in placement.resources {
                    let [zero, one] = &users[usize::from(resource)];
                    left = [left[0].without(zero), left[1].without(one)];
                }
                partners.push(left);
            }
        }
        Graph {
            placements,
            partners,
            held,
            all,
        }
    }

    /// Those of the `open` placements that belong to the seat on turn at `ply`.
    #[inline(always)]
    pub(super) fn share(&self, open: &[Set<WORDS>; 2], ply: usize) -> Set<WORDS> {
        open[ply % 2].and(&self.held[ply % 4])
    }

    #[inline(always)]
    pub(super) fn list(&self, open: &[Set<WORDS>; 2]) -> [Vec<Placement>; 2] {
        let mut lists = [0, 1].map(|side| Vec::with_capacity(open[side].len()));
        for (side, list) in lists.iter_mut().enumerate() {
            open[side].for_each(|place| list.push(self.placements[side][place]));
        }
        lists
    }
}
