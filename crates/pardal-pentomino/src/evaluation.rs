//! What a position is worth, judged by how many placements each seat has.

use pardal_core::cpu::Cpu;
use pardal_core::{MAX_EVALUATION, Seat};

use crate::set::{CAPACITY, Set};
use crate::{Pentomino, Position, Variant};

pub(crate) const NAMES: &[&str] = &["standard", "mobility"];
const STANDARD: usize = 0;

/// Added to a count before a ratio is taken, so that 2 against 1 means less than 200 against 100.
const DAMPING: i32 = 8;

/// See [`Game::scale`](pardal_core::Game::scale).
pub(crate) fn scale(variant: Variant, evaluation: usize) -> i32 {
    match (variant, evaluation) {
        (Variant::Shared, STANDARD) => MAX_EVALUATION / 2,
        (_, STANDARD) => MAX_EVALUATION / 50,
        _ => 30,
    }
}

/// The open placements of each of the game's 1, 2 or 4 different hands, in the order of play.
/// During the picks they are those of the pieces picked so far.
pub(crate) struct Mobility<const HANDS: usize>(pub(crate) [Set; HANDS]);

impl<const HANDS: usize> Mobility<HANDS> {
    /// The hands from that of `seat` on.
    #[inline(always)]
    pub(crate) fn new(game: &Pentomino, position: &Position, seat: Seat) -> Self {
        let mut sets = [game.open(position); HANDS];
        for (later, set) in sets.iter_mut().enumerate().filter(|_| HANDS > 1) {
            *set = game.share(position, *set, Seat::new((seat.index() + later) % HANDS));
        }
        Mobility(sets)
    }

    /// The evaluation for the first of the hands if only the placements in `kept` were left, and
    /// how many moves that hand would have.
    #[inline(always)]
    pub(crate) fn judge(&self, cpu: Cpu, kept: &Set, evaluation: usize) -> (i32, i32) {
        let mut counts = [0; 4];
        for (count, set) in counts.iter_mut().zip(&self.0) {
            *count = set.common(cpu, kept) as i32;
        }
        let [mine, next, partner, last] = counts;
        let value = match (HANDS, evaluation) {
            (1, STANDARD) => chance_of_winning(mine),
            (2, STANDARD) => lead(mine, next),
            (_, STANDARD) => lead(team(mine, partner), team(next, last)),
            _ => mine + partner - next - last,
        };
        (value, mine)
    }
}

/// With shared pieces, wins less losses for the side on turn, fitted to solved positions from
/// random 8×8 games. A lone move wins; the mover's chances are worst at about seven.
#[inline(always)]
fn chance_of_winning(moves: i32) -> i32 {
    const FEW: [i32; 7] = [-100, 100, 64, 56, 54, 47, 44];
    static CHANCES: [i32; CAPACITY] = {
        let mut chances = [0; CAPACITY];
        let mut moves = 0;
        while moves < CAPACITY {
            chances[moves] = match moves < FEW.len() {
                true => FEW[moves] * (MAX_EVALUATION / 100),
                false => MAX_EVALUATION - 8 * MAX_EVALUATION / (moves as i32 + 7),
            };
            moves += 1;
        }
        chances
    };
    CHANCES[moves as usize]
}

#[inline(always)]
fn lead(mine: i32, theirs: i32) -> i32 {
    (MAX_EVALUATION / 10) * (mine - theirs) / (mine + theirs + DAMPING)
}

/// A team loses when either seat is stuck, so its weaker seat counts most: a harmonic mean, scaled
/// up so that rounding hides no difference.
#[inline(always)]
fn team(one: i32, other: i32) -> i32 {
    64 * (one + DAMPING) * (other + DAMPING) / (one + other + 2 * DAMPING)
}
