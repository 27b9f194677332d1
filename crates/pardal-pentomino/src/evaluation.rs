//! What a position is worth, judged by how many placements each seat has.

use pardal_core::{MAX_EVALUATION, Seat};

use crate::set::Set;
use crate::{Pentomino, Position, Variant};

pub(crate) const NAMES: &[&str] = &["standard", "mobility"];
const STANDARD: usize = 0;

/// Added to a count before a ratio is taken, so that 2 against 1 means less than 200 against 100.
const DAMPING: i32 = 8;

/// The open placements of each seat. During the picks they are those of the pieces picked so far.
pub(crate) struct Mobility {
    sets: [Set; 4],
    /// How many of `sets` differ, and are filled in: 1, 2 or 4.
    hands: usize,
}

impl Mobility {
    #[inline(always)]
    pub(crate) fn new(game: &Pentomino, position: &Position) -> Mobility {
        let hands = match game.variant() {
            Variant::Shared => 1,
            Variant::Teams {
                shared_hands: false,
            } => 4,
            _ => 2,
        };
        let open = game.open(position);
        let mut sets = [open; 4];
        for (seat, set) in sets[..hands].iter_mut().enumerate() {
            *set = game.share(position, open, Seat::new(seat));
        }
        Mobility { sets, hands }
    }

    #[inline(always)]
    pub(crate) fn of(&self, seat: Seat) -> &Set {
        &self.sets[seat.index() & (self.hands - 1) & 3]
    }

    /// The evaluation for the side of `seat`, which is on turn, if only the placements in `kept`
    /// were left.
    #[inline(always)]
    pub(crate) fn value(&self, kept: &Set, seat: Seat, evaluation: usize) -> i32 {
        let mine = self.count(kept, seat, 0);
        match (self.hands, evaluation) {
            (1, STANDARD) => chance_of_winning(mine),
            (1, _) => mine,
            (2, STANDARD) => lead(mine, self.count(kept, seat, 1)),
            (2, _) => mine - self.count(kept, seat, 1),
            _ => {
                let partner = self.count(kept, seat, 2);
                let (next, last) = (self.count(kept, seat, 1), self.count(kept, seat, 3));
                if evaluation == STANDARD {
                    lead(team(mine, partner), team(next, last))
                } else {
                    mine + partner - next - last
                }
            }
        }
    }

    /// How many of the `kept` placements belong to the seat that is `later` places after `seat`.
    #[inline(always)]
    fn count(&self, kept: &Set, seat: Seat, later: usize) -> i32 {
        self.of(Seat::new(seat.index() + later)).common(kept) as i32
    }
}

/// With shared pieces, wins less losses for the side on turn, fitted to solved positions from
/// random 8×8 games. A lone move wins; the mover's chances are worst at about seven.
#[inline(always)]
fn chance_of_winning(moves: i32) -> i32 {
    const FEW: [i32; 7] = [-100, 100, 64, 56, 54, 47, 44];
    match FEW.get(moves as usize) {
        Some(percent) => percent * (MAX_EVALUATION / 100),
        None => MAX_EVALUATION - 8 * MAX_EVALUATION / (moves + 7),
    }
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
