//! The moves of all a tree's nodes, in columns, so that a node's are compared several at a time.

use std::collections::TryReserveError;
use std::ops::Range;

use pardal_core::cpu::tuned;

const LANES: usize = 8;

/// One row of the columns.
#[derive(Clone, Copy)]
pub(super) struct Edge<M> {
    pub(super) chosen: M,
    pub(super) prior: f32,
    pub(super) child: u32,
    pub(super) visits: u32,
    /// For the side that moves; minus infinity once it is proven to lose, so that it is never chosen.
    pub(super) value: f32,
}

pub(super) struct Edges<M> {
    pub(super) chosen: Vec<M>,
    pub(super) priors: Vec<f32>,
    pub(super) children: Vec<u32>,
    /// Signed, since only such a number turns into a float in one instruction.
    pub(super) visits: Vec<i32>,
    pub(super) values: Vec<f32>,
    scores: Vec<f32>,
}

impl<M> Default for Edges<M> {
    fn default() -> Self {
        Edges {
            chosen: Vec::new(),
            priors: Vec::new(),
            children: Vec::new(),
            visits: Vec::new(),
            values: Vec::new(),
            scores: Vec::new(),
        }
    }
}

impl<M: Copy> Edges<M> {
    pub(super) fn len(&self) -> usize {
        self.chosen.len()
    }

    pub(super) fn clear(&mut self) {
        self.chosen.clear();
        self.priors.clear();
        self.children.clear();
        self.visits.clear();
        self.values.clear();
    }

    pub(super) fn make_room(&mut self, moves: usize) -> Result<(), TryReserveError> {
        self.chosen.try_reserve(moves)?;
        self.priors.try_reserve(moves)?;
        self.children.try_reserve(moves)?;
        self.visits.try_reserve(moves)?;
        self.values.try_reserve(moves)
    }

    /// Adds moves that have no child and no visit.
    pub(super) fn extend(&mut self, moves: &[M], priors: &[f32]) {
        self.chosen.extend_from_slice(moves);
        self.priors.extend_from_slice(priors);
        self.children.resize(self.chosen.len(), 0);
        self.visits.resize(self.chosen.len(), 0);
        self.values.resize(self.chosen.len(), 0.0);
    }

    pub(super) fn get(&self, place: usize) -> Edge<M> {
        Edge {
            chosen: self.chosen[place],
            prior: self.priors[place],
            child: self.children[place],
            visits: self.visits[place] as u32,
            value: self.values[place],
        }
    }

    /// Swaps two that were never visited.
    pub(super) fn swap(&mut self, one: usize, other: usize) {
        self.chosen.swap(one, other);
        self.priors.swap(one, other);
    }

    /// The place of the first with the highest prior.
    pub(super) fn likeliest(&self, places: Range<usize>) -> usize {
        places.start + first_highest(&self.priors[places]).0
    }

    /// The place of the first with the highest Q + `urge` P / (1 + n), and that score.
    pub(super) fn most_urgent(&mut self, places: Range<usize>, urge: f32) -> (usize, f32) {
        let (values, priors) = (&self.values[places.clone()], &self.priors[places.clone()]);
        let visits = &self.visits[places.clone()];
        let (index, most) = match places.len() < 2 * LANES {
            true => first_highest_of_few(scores(values, priors, visits, urge)),
            false => {
                self.scores.resize(self.scores.len().max(places.len()), 0.0);
                let room = &mut self.scores[..places.len()];
                tuned(
                    #[inline(always)]
                    move |_| {
                        fill(room, values, priors, visits, urge);
                        first_highest(room)
                    },
                )
            }
        };
        (places.start + index, most)
    }
}

#[inline(always)]
fn scores(values: &[f32], priors: &[f32], visits: &[i32], urge: f32) -> impl Iterator<Item = f32> {
    let edges = values.iter().zip(priors).zip(visits);
    edges.map(move |((value, prior), visits)| value + urge * prior / (1 + visits) as f32)
}

/// A function of its own, which tells the compiler that `room` overlaps none of the others.
#[inline(always)]
fn fill(room: &mut [f32], values: &[f32], priors: &[f32], visits: &[i32], urge: f32) {
    for (own, score) in room.iter_mut().zip(scores(values, priors, visits, urge)) {
        *own = score;
    }
}

#[inline(always)]
fn first_highest_of_few(numbers: impl Iterator<Item = f32>) -> (usize, f32) {
    let (mut best, mut most) = (0, f32::NEG_INFINITY);
    for (index, number) in numbers.enumerate() {
        if number > most {
            (best, most) = (index, number);
        }
    }
    (best, most)
}

#[inline(always)]
fn first_highest(numbers: &[f32]) -> (usize, f32) {
    let Some(&last) = numbers.last_chunk::<LANES>() else {
        return first_highest_of_few(numbers.iter().copied());
    };
    let higher = |one: f32, other: f32| if other > one { other } else { one };
    let (groups, mut highest) = (numbers.as_chunks::<LANES>().0, last);
    for group in groups {
        for lane in 0..LANES {
            highest[lane] = higher(highest[lane], group[lane]);
        }
    }
    let most = highest.into_iter().fold(f32::NEG_INFINITY, higher);
    let holds = |group: &[f32; LANES]| group.iter().fold(false, |any, &one| any | (one == most));
    let start = LANES * groups.iter().position(holds).unwrap_or(groups.len());
    let index = numbers[start..].iter().position(|&one| one == most);
    (start + index.unwrap_or(0), most)
}

#[cfg(test)]
mod tests {
    use pardal_core::Rng;

    use super::*;

    #[test]
    fn the_first_highest_is_found_among_ties_at_any_length() {
        let mut rng = Rng::new(1);
        for len in (0..40).flat_map(|len| [len; 20]) {
            let number = |_| (rng.below(len + 1) as f32).ln();
            let numbers = Vec::from_iter((0..len).map(number));
            assert_eq!(
                first_highest(&numbers),
                first_highest_of_few(numbers.iter().copied())
            );
        }
    }
}
