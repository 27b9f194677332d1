//! Random moves and playouts.
//!
//! While the board is still open, the quickest fair way to a legal placement is to draw from all of
//! them until one fits. Later, or after too many misses, the legal ones are counted.

use std::hint::select_unpredictable;

use pardal_core::cpu::{Cpu, tuned};
use pardal_core::{Game, Outcome, Rng, plain};

use crate::rules::stuck;
use crate::set::Set;
use crate::variant::PICKS;
use crate::{Grid, Move, Pentomino, Piece, Pieces, Placement, Position, Variant};

/// The most draws for one move.
const TRIES: u32 = 64;

/// The bits that a placement's index takes.
const INDEX_BITS: usize = 12;

/// How many placements, at most four, are drawn. With fewer cells or a smaller hand, misses soon
/// cost more than counting does.
pub(crate) fn drawn_placements(variant: Variant, grid: Grid) -> usize {
    if grid.columns().min(grid.rows()) < 3 {
        return 0;
    }
    let smaller_hands = if variant.has_picks() {
        variant.seats() / 2
    } else {
        0
    };
    (grid.cells() / 8).saturating_sub(4 + smaller_hands)
}

#[inline(always)]
fn random_pick(cpu: Cpu, position: &Position, rng: &mut Rng) -> Move {
    let index = cpu.nth_bit(position.pool.bits().into(), rng.below(position.pool.len()));
    Move::pick(Piece::ALL[index])
}

pub(crate) fn random_move(game: &Pentomino, position: &Position, rng: &mut Rng) -> Move {
    if game.is_picking(position) {
        return tuned(
            #[inline(always)]
            |cpu| random_pick(cpu, position, rng),
        );
    }
    if position.placed().len() < game.drawn_placements {
        let mut draws = (0..TRIES).map(|_| Move::place(rng.below(game.placements().len())));
        if let Some(drawn) = draws.find(|&drawn| game.is_legal(position, drawn)) {
            return drawn;
        }
    }
    let index = tuned(
        #[inline(always)]
        |cpu| game.legal(position).choose(cpu, 1, rng),
    );
    Move::place(index.expect("an unfinished game has a move"))
}

pub(crate) fn playout(game: &Pentomino, from: &Position, rng: &mut Rng) -> (Outcome, u32) {
    tuned(
        #[inline(always)]
        |cpu| {
            // A local copy stays in a register.
            let mut local = rng.clone();
            let mut position = *from;
            while game.is_picking(&position) {
                let pick = random_pick(cpu, &position, &mut local);
                game.play(&mut position, pick);
            }
            let last_ply = match game.variant().has_picks() {
                true => place_all::<true>(game, cpu, &position, &mut local),
                false => place_all::<false>(game, cpu, &position, &mut local),
            };
            *rng = local;
            (
                stuck(game.variant().seat(last_ply)),
                (last_ply - from.ply()) as u32,
            )
        },
    )
}

/// Places pieces until a seat is stuck, and gives the number of plies then played.
#[inline(always)]
fn place_all<const HANDS: bool>(
    game: &Pentomino,
    cpu: Cpu,
    position: &Position,
    rng: &mut Rng,
) -> usize {
    let table = &*game.table;
    // The hand for each ply, modulo 4. It needs no update: a placed piece has no open placements.
    let hands: [Pieces; 4] = std::array::from_fn(|ply| match HANDS {
        true => game.playable(position, game.variant().seat(usize::from(PICKS) + ply)),
        false => position.pool,
    });
    let (mut open, mut ply) = (game.open(position), position.ply());
    let wanted = game
        .drawn_placements
        .saturating_sub(position.placed().len());
    if wanted > 0 {
        let unused = rng.clone();
        if let Some(drawn) = draw::<HANDS>(game, position, &hands, wanted, rng) {
            for place in 0..wanted {
                open = open.and(
                    &table.compatible[(drawn >> (INDEX_BITS * place)) as usize % (1 << INDEX_BITS)],
                );
            }
            ply += wanted;
        } else {
            (open, ply, *rng) = one_by_one(game, *position, unused);
        }
    }
    loop {
        let legal = if HANDS {
            open.and(&table.of(hands[ply % 4]))
        } else {
            open
        };
        // With shared pieces a lone move leaves none, so it need not be looked for.
        match legal.choose(cpu, if HANDS { 1 } else { 2 }, rng) {
            Ok(index) => open = open.and(&table.compatible[index]),
            Err(lone_moves) => {
                let mut after_lone_move = rng.clone();
                after_lone_move.word();
                *rng = select_unpredictable(lone_moves == 1, after_lone_move, rng.clone());
                return ply + lone_moves;
            }
        }
        ply += 1;
    }
}

/// The indices of the next `wanted` placements, packed in a word, unless they take more draws in all
/// than one move may. No branch depends on whether a draw fits.
#[inline(always)]
fn draw<const HANDS: bool>(
    game: &Pentomino,
    position: &Position,
    hands: &[Pieces; 4],
    wanted: usize,
    rng: &mut Rng,
) -> Option<u64> {
    let placements = game.placements();
    let (mut occupied, mut ply) = (position.occupied, position.ply());
    let mut barred = if HANDS {
        0
    } else {
        !u32::from(hands[0].bits())
    };
    // The 1 reaches the top as the last index is shifted in.
    let mut drawn = 1u64 << (63 - INDEX_BITS * wanted);
    for _ in 0..TRIES {
        let index = rng.below(placements.len());
        let Placement { cells, piece } = placements[index];
        let piece = 1 << piece.index();
        let not_held = if HANDS {
            !u32::from(hands[ply % 4].bits())
        } else {
            0
        };
        let fits = (cells & occupied) | u64::from(piece & (barred | not_held)) == 0;
        occupied = select_unpredictable(fits, occupied | cells, occupied);
        barred = select_unpredictable(fits, barred | piece, barred);
        drawn = select_unpredictable(fits, drawn << INDEX_BITS | index as u64, drawn);
        ply += usize::from(fits);
        if drawn >> 63 == 1 {
            return Some(drawn);
        }
    }
    None
}

/// Makes the drawn placements as [`random_move`] does, and gives the open ones and the ply.
#[cold]
fn one_by_one(game: &Pentomino, mut position: Position, mut rng: Rng) -> (Set, usize, Rng) {
    while position.placed().len() < game.drawn_placements && game.outcome(&position).is_none() {
        position = plain::after(game, &position, random_move(game, &position, &mut rng));
    }
    (game.open(&position), position.ply(), rng)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_playout_equals_single_moves_also_when_the_draws_run_out() {
        let game = Pentomino::new(
            Variant::Teams {
                shared_hands: false,
            },
            Grid::STANDARD,
        );
        // B1, who places first, holds the three pieces with the fewest placements.
        let picks = "F X L N P I U V W T Y Z".split(' ');
        let start = picks.fold(game.start(), |position, text| {
            plain::after(&game, &position, game.parse_move(&position, text).unwrap())
        });
        let hands = [1, 2, 3, 0].map(|seat| start.hand(pardal_core::Seat::new(seat)));
        let mut ran_out = 0;
        for seed in 0..50_000 {
            let (mut position, mut rng, mut twin) = (start, Rng::new(seed), Rng::new(seed));
            if draw::<true>(
                &game,
                &start,
                &hands,
                game.drawn_placements,
                &mut rng.clone(),
            )
            .is_some()
            {
                continue;
            }
            ran_out += 1;
            while game.outcome(&position).is_none() {
                position = plain::after(&game, &position, game.random_move(&position, &mut rng));
            }
            let expected = (
                game.outcome(&position).unwrap(),
                position.placed().len() as u32,
            );
            assert_eq!((game.playout(&start, &mut twin), twin), (expected, rng));
        }
        assert!(ran_out > 0);
    }
}
