//! Playouts and the last ply of a search, on whole sets of placements at a time.

use pardal_core::cpu::{Cpu, tuned};
use pardal_core::{Game, Outcome, Rng, WIN, plain};

use crate::evaluation::Mobility;
use crate::rules::stuck;
use crate::{Move, Pentomino, Piece, Position};

#[inline(always)]
fn random_pick(cpu: Cpu, position: &Position, rng: &mut Rng) -> Move {
    let index = cpu.nth_bit(position.pool.bits().into(), rng.below(position.pool.len()));
    Move::pick(Piece::ALL[index])
}

pub(crate) fn random_move(game: &Pentomino, position: &Position, rng: &mut Rng) -> Move {
    tuned(
        #[inline(always)]
        |cpu| {
            if game.is_picking(position) {
                return random_pick(cpu, position, rng);
            }
            Move::place(
                game.legal(position)
                    .choose(cpu, rng)
                    .expect("an unfinished game has a move"),
            )
        },
    )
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
            let (variant, compatible) = (game.variant(), &game.table.compatible[..]);
            let mut open = game.open(&position);
            let mut ply = position.ply();
            if variant.has_picks() {
                // The hands need no update: a placed piece has no open placements.
                while let Some(index) = game
                    .share(&position, open, variant.seat(ply))
                    .choose(cpu, &mut local)
                {
                    open = open.and(&compatible[index]);
                    ply += 1;
                }
            } else {
                while let Some(index) = open.choose(cpu, &mut local) {
                    open = open.and(&compatible[index]);
                    ply += 1;
                }
            }
            *rng = local;
            (stuck(variant.seat(ply)), (ply - from.ply()) as u32)
        },
    )
}

/// Visits the score of each legal move, in order, for as long as `visit` returns true.
#[inline(always)]
pub(crate) fn each_score(
    game: &Pentomino,
    position: &Position,
    evaluation: usize,
    mut visit: impl FnMut(i32) -> bool,
) {
    let side = game.turn(position).side();
    if game.is_picking(position) {
        position.pool.iter().all(|piece| {
            let next = plain::after(game, position, Move::pick(piece));
            visit(plain::score(game, &next, evaluation, side))
        });
        return;
    }
    tuned(
        #[inline(always)]
        |_| {
            let mobility = Mobility::new(game, position);
            let (next, compatible) = (
                game.variant().seat(position.ply() + 1),
                &game.table.compatible[..],
            );
            mobility.of(game.turn(position)).visit(
                #[inline(always)]
                |index| {
                    let kept = &compatible[index];
                    visit(match mobility.of(next).common(kept) {
                        0 => WIN,
                        _ => -mobility.value(kept, next, evaluation),
                    })
                },
            );
        },
    );
}
