//! Random moves and playouts.

use pardal_core::cpu::{Cpu, tuned};
use pardal_core::{Game, Rng, Side};

use super::sets::{Set, Width};
use super::{Choices, Engine, Ply, State};
use crate::position::{Packing, Phase};
use crate::{Move, Position};

/// The member at `rng.below(count)` of a set that is not empty, and whether it is among `jumps`.
#[inline(always)]
fn choose<S: Set>(cpu: Cpu, set: S, jumps: S, rng: &mut Rng) -> (usize, bool) {
    set.nth(cpu, rng.below(set.len() as usize), jumps)
}

#[inline(always)]
pub(super) fn random_move<W: Width>(
    game: &Engine<W>,
    cpu: Cpu,
    choices: Choices<W::Steps>,
    rng: &mut Rng,
) -> Ply<W> {
    let (index, jumps) = choose(cpu, choices.set, choices.jumps, rng);
    game.choice(choices.dropping, index, jumps)
}

/// Plays to the end, or until the ply is `last`.
#[inline(always)]
pub(super) fn play_until<W: Width>(
    game: &Engine<W>,
    from: &State<W>,
    last: u32,
    rng: &mut Rng,
    mut visit: impl FnMut(Ply<W>, Side),
) -> State<W> {
    tuned(
        #[inline(always)]
        |cpu| {
            // A local copy stays in a register.
            let mut local = rng.clone();
            let mut position = *from;
            while position.ply() < last {
                let choices = game.choices(&position);
                if game.result(&position, !choices.set.is_empty()).is_some() {
                    break;
                }
                if game.is_plain && game.is_fews_turn(&position) && !choices.dropping {
                    position = play_pairs(game, cpu, position, last, &mut local, &mut visit);
                    break;
                }
                let chosen = random_move(game, cpu, choices, &mut local);
                visit(chosen, game.turn(&position).side());
                game.play(&mut position, chosen);
            }
            *rng = local;
            position
        },
    )
}

/// Plays a plain game on from the few's turn, once they are on the board. Taking the two
/// sides in one pass leaves no branch that depends on chance but the last.
#[inline(always)]
fn play_pairs<W: Width>(
    game: &Engine<W>,
    cpu: Cpu,
    position: State<W>,
    last: u32,
    rng: &mut Rng,
    mut visit: impl FnMut(Ply<W>, Side),
) -> State<W> {
    let (last, side) = (
        last.min(game.max_plies.into()) as _,
        game.turn(&position).side(),
    );
    let board = &*game.board;
    let (mut few, mut many) = (position.few(), position.many());
    let (mut ply, mut in_hand, mut captures) = (position.ply, position.in_hand, position.captures);
    let mut empty = board.empty(few, many);
    while ply < last {
        let jumps = board.jumps(few, many, empty);
        let steps = board.slides(few, empty) | jumps;
        if steps.is_empty() {
            break;
        }
        let (step, jumped) = choose(cpu, steps, jumps, rng);
        let chosen = board.along(step, jumped);
        visit(chosen, side);
        few ^= chosen.path();
        many ^= chosen.over();
        empty ^= chosen.changed();
        captures += u8::from(jumped);
        ply += 1;
        if captures >= game.captures_to_win || ply == last {
            break;
        }
        let chosen = if in_hand > 0 {
            in_hand -= 1;
            Move::new(
                0,
                0,
                cpu.isolate_nth_bit(empty, rng.below(empty.count_ones() as usize)),
            )
        } else {
            let steps = board.slides(many, empty);
            if steps.is_empty() {
                break;
            }
            board.along(choose(cpu, steps, steps, rng).0, false)
        };
        visit(chosen, side.other());
        many ^= chosen.path();
        empty ^= chosen.path();
        ply += 1;
    }
    Position {
        few: W::Points::narrow(few),
        many: W::Points::narrow(many),
        ply,
        in_hand,
        captures,
        few_in_hand: 0,
        phase: Phase(position.phase.0 ^ ((ply - position.ply) % 2) as u8),
    }
}
