//! Results that counting shows, with no search.

use pardal_core::Side;
use pardal_core::cpu::members;

use super::graph::Graph;
use super::notes::Notes;
use crate::table::Table;

/// The most cells that `side` can still cover with its `live` moves.
#[inline(always)]
pub(super) fn most_cells(table: &Table, graph: &Graph, live: &[u64], side: Side) -> i32 {
    let (mut cells, mut seen, copies) = (0, None, table.rules.copies.map_or(256, i32::from));
    for word in graph.sides[side.index()].clone() {
        let mut left = live[word] & !seen.map_or(0, |piece| graph.users(piece)[word]);
        while let Some(bit) = members(left).next() {
            let own = table.of(graph.moves[64 * word + bit]);
            let piece = *seen.insert(Graph::piece(table, side, own.piece));
            (cells, left) = (
                cells + copies * i32::from(own.size),
                left & !graph.users(piece)[word],
            );
        }
    }
    cells
}

/// For a game in which each side has a word of moves of its own, lays any number of them anywhere, and
/// wants the last. Arrays go by side, and then by move.
pub(super) struct Race {
    /// The side's own moves that it rules out, and the other's.
    blocks: [[[u64; 2]; 64]; 2],
    /// Those of the side that share its last cell, of which at most one can be made.
    rivals: [[u64; 64]; 2],
}

impl Race {
    pub fn new(table: &Table, notes: &Notes, graph: &mut Graph, live: &[u64]) -> Race {
        let mut race = Race {
            blocks: [[[0; 2]; 64]; 2],
            rivals: [[0; 64]; 2],
        };
        for (own, side) in Side::BOTH.into_iter().enumerate() {
            for bit in members(live[own]) {
                let place = graph.place(table, notes, side, 64 * own + bit);
                race.blocks[own][bit] = [own, 1 - own].map(|word| !graph.rows[place + word]);
                let last = table.of(graph.moves[64 * own + bit]).cells.iter().last();
                race.rivals[own][bit] = graph.users(last.expect("a piece has a cell"))[own];
            }
        }
        race
    }

    /// How far `mover` is ahead, roughly, and whether it wins if that is sure.
    #[inline(always)]
    pub fn judge(&self, live: [u64; 2], mover: usize) -> (i32, Option<bool>) {
        let [own, other] = [mover, 1 - mover].map(
            #[inline(always)]
            |side| self.count(side, live[side], live[1 - side]),
        );
        // The mover gets the first of its exposed moves, and each that the other takes costs it only one.
        let wins = (own.safe + (own.exposed + 1) / 2 > other.most).then_some(true);
        let loses = (other.safe + other.exposed / 2 >= own.most).then_some(false);
        let worth = |count: &Count| 2 * count.safe + count.exposed + 2 * count.most;
        (worth(&own) - worth(&other), wins.or(loses))
    }

    #[inline(always)]
    fn count(&self, side: usize, own: u64, other: u64) -> Count {
        let (blocks, lowest) = (&self.blocks[side], |set: u64| {
            set.trailing_zeros() as usize % 64
        });
        let (mut count, mut left) = (
            Count {
                safe: 0,
                exposed: 0,
                most: 0,
            },
            own,
        );
        while left != 0 {
            (count.most, left) = (count.most + 1, left & !self.rivals[side][lowest(left)]);
        }
        let mut safe =
            members(other).fold(own, |safe, bit| safe & !self.blocks[1 - side][bit % 64][1]);
        left = own;
        while safe != 0 {
            left &= !blocks[lowest(safe)][0];
            (count.safe, safe) = (count.safe + 1, safe & left);
        }
        let mut threats = 0;
        while left != 0 {
            let [rivals, spoilers] = blocks[lowest(left)];
            let is_apart = spoilers & threats == 0;
            let taken = u64::from(is_apart).wrapping_neg();
            count.exposed += i32::from(is_apart);
            (threats, left) = (
                threats | spoilers & other & taken,
                left & (left - 1) & !(rivals & taken),
            );
        }
        count
    }
}

/// Of one side's moves, how many can be made together.
struct Count {
    /// Those that the other cannot spoil.
    safe: i32,
    /// More, of which no move of the other spoils two.
    exposed: i32,
    /// The most in all.
    most: i32,
}
