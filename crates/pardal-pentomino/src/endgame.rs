//! Searches out a position of the shared game once its placements fit in one 128-bit word.
//!
//! The placements are then a graph, in which two are partners if they share neither a cell nor the
//! piece, and a move keeps only its partners. The count of nodes decides seeded games, so this
//! search stays as it is, and apart from the solver's, which follows the processor.

use pardal_core::cpu::{Cpu, tuned};
use pardal_core::{Endgame, Game};

use crate::{Move, Pentomino, Placement, Position, Variant};

const MOST: usize = u128::BITS as usize;

pub(crate) fn endgame(game: &Pentomino, position: &Position) -> Option<Endgame> {
    if game.variant() != Variant::Shared {
        return None;
    }
    tuned(
        #[inline(always)]
        |cpu| {
            let mut graph = Graph::new(cpu, game, position)?;
            let side = game.turn(position).side();
            let winner = match graph.winning_move(cpu, graph.all) {
                Some(_) => side,
                None => side.other(),
            };
            Some(Endgame::new(Some(winner), graph.nodes))
        },
    )
}

/// Whether one of the legal moves of the shared game has no partner among them.
pub(crate) fn has_last_move(game: &Pentomino, moves: &[Move]) -> bool {
    let placement = |chosen: &Move| game.placements()[chosen.index()];
    let mut placements = moves.iter().map(placement);
    let Some(mut witness) = placements.clone().next_back() else {
        return false;
    };
    placements.any(|one| {
        let goes_with =
            |other: &Placement| (one.cells & other.cells == 0) & (one.piece != other.piece);
        // The partner of the move before mostly serves again.
        if goes_with(&witness) {
            return false;
        }
        let partner = moves.iter().rev().map(placement).find(goes_with);
        partner.inspect(|&partner| witness = partner).is_none()
    })
}

struct Graph {
    all: u128,
    partners: [u128; MOST],
    nodes: u64,
}

/// Visits the members of a set in increasing order, until `visit` gives an answer.
#[inline(always)]
fn find<T>(set: u128, mut visit: impl FnMut(usize) -> Option<T>) -> Option<T> {
    for (first, mut word) in [(0, set as u64), (64, (set >> 64) as u64)] {
        while word != 0 {
            if let Some(answer) = visit((first + word.trailing_zeros() as usize) % MOST) {
                return Some(answer);
            }
            word &= word - 1;
        }
    }
    None
}

impl Graph {
    #[inline(always)]
    fn new(cpu: Cpu, game: &Pentomino, position: &Position) -> Option<Graph> {
        let open = game.open(position);
        let count = open.common(cpu, &game.table.all);
        if count > MOST {
            return None;
        }
        // A placement takes six things: five cells, and its piece, which is numbered after them.
        let (mut taken, mut takers, mut next) = ([[0u8; 6]; MOST], [[0u64; 2]; 128], 0);
        open.visit(
            #[inline(always)]
            |index| {
                let placement = game.table.placements[index];
                let mut cells = placement.cells;
                for thing in &mut taken[next][..5] {
                    *thing = cells.trailing_zeros() as u8;
                    cells &= cells.wrapping_sub(1);
                }
                taken[next][5] = 64 + placement.piece as u8;
                for thing in taken[next] {
                    takers[usize::from(thing) % 128][next / 64 % 2] |= 1 << (next % 64);
                }
                next += 1;
                true
            },
        );
        let all = u128::MAX.unbounded_shr((MOST - count) as u32);
        let mut partners = [all; MOST];
        for (partners, taken) in partners.iter_mut().zip(&taken[..count]) {
            for &thing in taken {
                let [low, high] = takers[usize::from(thing) % 128];
                *partners &= !(u128::from(high) << 64 | u128::from(low));
            }
        }
        Some(Graph {
            all,
            partners,
            nodes: count as u64,
        })
    }

    /// A move that wins among the `open` placements. Those that leave the fewest replies are tried
    /// first.
    fn winning_move(&mut self, cpu: Cpu, open: u128) -> Option<usize> {
        cpu.tuned(
            #[inline(always)]
            |cpu| {
                self.nodes += 1;
                // Each move's replies, above its number.
                let (mut ranks, mut count) = ([0u16; MOST], 0);
                let last_move = find(
                    open,
                    #[inline(always)]
                    |chosen| {
                        let replies = (open & self.partners[chosen]).count_ones() as u16;
                        ranks[count % MOST] = replies << 8 | chosen as u16;
                        // A lone reply would end the game.
                        count += usize::from(replies > 1);
                        (replies == 0).then_some(chosen)
                    },
                );
                if last_move.is_some() {
                    return last_move;
                }
                let mut beaten = 0u128;
                while count > 0 {
                    let least = ranks[..count]
                        .iter()
                        .fold(u16::MAX, |least, &rank| least.min(rank));
                    let chosen = usize::from(least) % MOST;
                    let replies = open & self.partners[chosen];
                    let Some(answer) = self.winning_move(cpu, replies) else {
                        return Some(chosen);
                    };
                    // The two placements commute, so each beats the other. And the answer beats
                    // every move with which it leaves the same lost position.
                    beaten |= 1 << answer | 1 << chosen;
                    let beside = open & self.partners[answer];
                    let (lost, mut kept) = (beside & replies, 0);
                    for index in 0..count {
                        let (rank, other) = (ranks[index], usize::from(ranks[index]) % MOST);
                        let is_alike =
                            (beside >> other & 1 == 1) & (beside & self.partners[other] == lost);
                        ranks[kept % MOST] = rank;
                        kept += usize::from(!is_alike & (beaten >> other & 1 == 0));
                    }
                    count = kept;
                }
                None
            },
        )
    }
}
