//! Random moves and playouts.

use pardal_core::cpu::{Cpu, tuned};
use pardal_core::{Game, Outcome, Rng};

use crate::rules::Choices;
use crate::{Hunt, Move, Position};

/// The member at `rng.below(count)` of a set that is not empty, as a bit.
#[inline(always)]
fn choose(cpu: Cpu, set: u64, rng: &mut Rng) -> u64 {
    cpu.isolate_nth_bit(set, rng.below(set.count_ones() as usize))
}

#[inline(always)]
pub(crate) fn random_move(game: &Hunt, cpu: Cpu, choices: Choices, rng: &mut Rng) -> Move {
    game.choice(
        choices,
        choose(cpu, choices.set, rng).trailing_zeros() as usize,
    )
}

pub(crate) fn playout(game: &Hunt, from: &Position, rng: &mut Rng) -> (Outcome, u32) {
    tuned(
        #[inline(always)]
        |cpu| {
            // A local copy stays in a register.
            let mut local = rng.clone();
            let mut position = *from;
            let outcome = loop {
                let choices = game.choices(&position);
                if let Some(outcome) = game.result(&position, choices.set != 0) {
                    break outcome;
                }
                if game.is_tigers_turn(&position) && !game.tigers_drop(&position) {
                    position = play_pairs(game, cpu, position, &mut local);
                    break game
                        .outcome(&position)
                        .expect("the pairs of plies stop at the end");
                }
                game.play(&mut position, random_move(game, cpu, choices, &mut local));
            };
            *rng = local;
            (outcome, position.ply() - from.ply())
        },
    )
}

/// Plays to the end from the tigers' turn, once they are on the board. Taking the two sides in one
/// pass leaves no branch that depends on chance but the last.
#[inline(always)]
fn play_pairs(game: &Hunt, cpu: Cpu, position: Position, rng: &mut Rng) -> Position {
    let board = &*game.board;
    let Position {
        mut tigers,
        mut leopards,
        mut ply,
        mut in_hand,
        mut alive,
    } = position;
    let (max_plies, trap) = (game.max_plies() as u16, game.variant().trap() as u8);
    let mut empty = board.empty(tigers, leopards);
    while ply < max_plies {
        let jumps = board.jumps(tigers, leopards, empty);
        let steps = board.slides(tigers, empty) | jumps;
        if steps == 0 {
            break;
        }
        let step = choose(cpu, steps, rng);
        let jumped = step & jumps != 0;
        let chosen = board.along(step.trailing_zeros() as usize, jumped);
        tigers ^= chosen.path();
        leopards ^= chosen.captured();
        empty ^= chosen.changed();
        alive -= u8::from(jumped);
        ply += 1;
        if alive < trap || ply == max_plies {
            break;
        }
        let path = if in_hand > 0 {
            in_hand -= 1;
            choose(cpu, empty.into(), rng) as u16
        } else {
            match board.slides(leopards, empty) {
                0 => break,
                steps => board
                    .along(choose(cpu, steps, rng).trailing_zeros() as usize, false)
                    .path(),
            }
        };
        leopards ^= path;
        empty ^= path;
        ply += 1;
    }
    Position {
        tigers,
        leopards,
        ply,
        in_hand,
        alive,
    }
}
