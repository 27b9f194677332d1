//! What the triples searched so far suggest about the next.
//!
//! Two triples that differ in one placement often have the same value and the same refutation, the
//! more so when the two placements cover nearly the same cells. This only orders the search.

use pardal_core::{Game, memory, plain};
use pardal_pentomino::Move;

use super::engine::number;
use super::first_moves::FirstMoves;
use super::symmetry::Symmetry;

/// At this many, or when the memory runs out, all are forgotten.
const MAX_TRIALS: usize = 20_000_000;

/// What a trial takes on average, and for how many at a time memory is claimed.
const TRIAL_BYTES: usize = 20;
const CLAIMED_TRIALS: usize = 50_000;

/// What lost, refuted and incidentally refuted triples add to the log-odds of a neighbour being lost,
/// times the logarithm of their number, by [`distance`]. Fitted to 43,000 searches on 8×8.
const EVIDENCE: [[f32; 3]; 3] = [[1.55, 0.45, 0.2], [-0.75, -0.45, -0.2], [-0.1, 0.1, 0.15]];

/// The votes that a refutation gets from having refuted a neighbour, by [`distance`].
const VOTES: [f32; 3] = [6.0, 1.7, 0.2];

/// What the logarithm of its votes takes off a refutation's rank in the engine.
const RANK_PER_VOTE: f32 = 22.0;

/// A solved triple, as one of its pairs lists it.
#[derive(Clone, Copy)]
struct Trial {
    third: Move,
    /// The move that wins after the triple, or `None` if the triple is lost.
    refutation: Option<Move>,
    /// Whether it was searched, and not merely found inside another's refutation.
    searched: bool,
}

/// The solved triples, listed under each of their pairs.
pub(super) struct Experience {
    /// By row and reply.
    trials: Vec<Vec<Trial>>,
    count: usize,
    /// The count up to which there is memory.
    claimed: usize,
}

impl Experience {
    fn new(openings: &FirstMoves) -> Experience {
        let pairs = openings.rows().len() * openings.game().placements().len();
        Experience {
            trials: vec![Vec::new(); pairs],
            count: 0,
            claimed: 0,
        }
    }

    /// The lost triples that prove what is known of `openings`.
    pub(super) fn of(openings: &FirstMoves) -> Experience {
        let mut experience = Experience::new(openings);
        let placements = plain::moves(openings.game(), &openings.game().start());
        for row in openings.rows() {
            for &reply in &placements {
                let pair = [row.placement(), reply];
                if let Some(answer) = row.answer(reply)
                    && experience
                        .trials(openings, pair)
                        .all(|trial| trial.third != answer)
                {
                    experience.add(openings, [pair[0], pair[1], answer], None);
                }
            }
        }
        experience
    }

    /// The moves after `pair` that are proven to lose.
    pub(super) fn refuted<'a>(
        &'a self,
        openings: &'a FirstMoves,
        pair: [Move; 2],
    ) -> impl Iterator<Item = Move> + 'a {
        self.trials(openings, pair)
            .filter_map(|trial| trial.refutation.and(Some(trial.third)))
    }

    /// How likely `third` is to win after the pair, as log-odds apart from a constant.
    pub(super) fn log_odds(&self, openings: &FirstMoves, [a, b]: [Move; 2], third: Move) -> f32 {
        let mut counts = [[0u32; 3]; 3];
        for (kept, replaced) in [(a, b), (b, a)] {
            for trial in self.trials(openings, [kept, third]) {
                let kind = usize::from(trial.refutation.is_some()) + usize::from(!trial.searched);
                counts[kind][distance(openings, trial.third, replaced)] += 1;
            }
        }
        let weighed = counts.as_flattened().iter().zip(EVIDENCE.as_flattened());
        let weighed = weighed.filter(|&(&count, _)| count > 0);
        weighed
            .map(|(&count, weight)| weight * (count as f32).ln_1p())
            .sum()
    }

    /// By placement, what the engine should add to its rank when it searches this triple.
    pub(super) fn advice(&self, openings: &FirstMoves, [a, b, c]: [Move; 3]) -> Vec<i8> {
        let mut votes = vec![0.0; openings.game().placements().len()];
        for [kept @ .., replaced] in [[a, b, c], [b, c, a], [c, a, b]] {
            for trial in self.trials(openings, kept) {
                if let Some(refutation) = trial.refutation {
                    votes[number(refutation)] += VOTES[distance(openings, trial.third, replaced)];
                }
            }
        }
        let rank = |votes: f32| {
            if votes > 0.0 {
                (-RANK_PER_VOTE * votes.ln_1p()) as i8
            } else {
                0
            }
        };
        votes.into_iter().map(rank).collect()
    }

    /// The solved triples that hold both placements, in their orientation.
    fn trials<'a>(
        &'a self,
        openings: &'a FirstMoves,
        pair: [Move; 2],
    ) -> impl Iterator<Item = Trial> + 'a {
        let (slot, symmetry) = slot(openings, pair);
        self.trials[slot]
            .iter()
            .map(|trial| trial.mapped(|placement| symmetry.original(placement)))
    }

    /// Notes the result of searching a triple. A refutation makes a lost position of four
    /// placements, which refutes the three other triples in it too.
    pub(super) fn add(
        &mut self,
        openings: &FirstMoves,
        [a, b, c]: [Move; 3],
        refutation: Option<Move>,
    ) {
        if self.count >= self.claimed {
            if self.count >= MAX_TRIALS || memory::claim(CLAIMED_TRIALS * TRIAL_BYTES).is_err() {
                self.trials.fill(Vec::new());
                self.count = 0;
            }
            self.claimed = self.count + CLAIMED_TRIALS;
        }
        self.list(openings, [a, b, c], refutation, true);
        if let Some(d) = refutation {
            for [rest @ .., fourth] in [[a, b, d, c], [a, c, d, b], [b, c, d, a]] {
                self.list(openings, rest, Some(fourth), false);
            }
        }
    }

    fn list(
        &mut self,
        openings: &FirstMoves,
        [a, b, c]: [Move; 3],
        refutation: Option<Move>,
        searched: bool,
    ) {
        for [pair @ .., third] in [[a, b, c], [b, c, a], [c, a, b]] {
            let (slot, symmetry) = slot(openings, pair);
            let trial = Trial {
                third,
                refutation,
                searched,
            };
            self.trials[slot].push(trial.mapped(|placement| symmetry.image(placement)));
            self.count += 1;
        }
    }
}

impl Trial {
    fn mapped(self, map: impl Fn(Move) -> Move) -> Trial {
        Trial {
            third: map(self.third),
            refutation: self.refutation.map(map),
            ..self
        }
    }
}

/// 0 for placements with four cells or more in common, 1 for three, and 2 for fewer.
fn distance(openings: &FirstMoves, one: Move, other: Move) -> usize {
    let [one, other] =
        [one, other].map(|chosen| openings.game().placements()[number(chosen)].cells);
    4 - (one & other).count_ones().clamp(2, 4) as usize
}

/// The one place of a pair in either order and any orientation, and the symmetry that leads to it.
fn slot(openings: &FirstMoves, [a, b]: [Move; 2]) -> (usize, &Symmetry) {
    let [one, other] = [[a, b], [b, a]].map(|[first, reply]| {
        let (row, symmetry) = openings.home(first);
        let slot = row * openings.game().placements().len() + number(symmetry.image(reply));
        (slot, symmetry)
    });
    std::cmp::min_by_key(one, other, |&(slot, _)| slot)
}
