//! Counts, lists and hints. The searches run on the threads of the current `rayon` pool.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use pardal_core::{Control, Result, Rng};

use crate::Counts;
use crate::finds::Finds;
use crate::puzzle::{Cover, Placed, Puzzle};
use crate::symmetry::{Map, Symmetry, orbit};
use crate::wide::Wide;

/// The ways to finish a puzzle: all of them, unless they are too many to list or take too long to find.
pub struct Solutions {
    puzzle: Puzzle,
    symmetries: Vec<Map>,
    /// With any one out of each set of solutions that the symmetries map onto each other.
    all: Option<(Counts, Vec<Cover>)>,
}

/// One more piece for a puzzle, after which it can still be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The piece, and where it goes.
    pub placed: Placed,
    /// The puzzle with that piece placed.
    pub puzzle: Puzzle,
    /// How many solutions, in total, have the piece there, if they are counted.
    pub solutions: Option<u64>,
}

impl Puzzle {
    /// Counts the solutions, however long that takes.
    pub fn count(&self, control: &Control) -> Result<Counts> {
        Ok(Finds::search(self, &Symmetry::of(self), false, control)?
            .expect("a count has no limit")
            .0)
    }

    /// Finds the solutions, or within seconds that they are too much for a list.
    pub fn solve(&self, control: &Control) -> Result<Solutions> {
        let symmetry = Symmetry::of(self);
        Ok(Solutions {
            all: Finds::search(self, &symmetry, true, control)?,
            symmetries: symmetry.maps,
            puzzle: self.clone(),
        })
    }
}

impl Solutions {
    /// Their numbers, if all were found.
    pub fn counts(&self) -> Option<Counts> {
        self.all.as_ref().map(|all| all.0)
    }

    /// Up to `most` of them, each with its place from 1 in the order of their text. They are the first, or a
    /// random choice. Unless `is_total`, each is the first of those that are alike, and stands for them.
    ///
    /// If not all were found, they are those that a search meets first, and are numbered as they come.
    pub fn choose(
        &self,
        most: usize,
        is_total: bool,
        rng: Option<Rng>,
        control: &Control,
    ) -> Result<Vec<(usize, Puzzle)>> {
        let shown = |cover: &Cover| {
            orbit(&self.symmetries, cover)
                .into_iter()
                .take(if is_total { 8 } else { 1 })
        };
        let mut chosen = Vec::new();
        if let Some((_, covers)) = &self.all {
            chosen.extend((1..).zip(BTreeSet::from_iter(covers.iter().flat_map(shown))));
            rng.into_iter().for_each(|mut rng| rng.shuffle(&mut chosen));
        } else {
            control.say("The solutions were not all found in some seconds. If there is none, the search may be very long.");
            let (mut seen, _task) = (BTreeSet::new(), control.wait("Looking for a solution"));
            Wide::new(&self.puzzle, rng).each(&mut |found| {
                chosen.extend(
                    (chosen.len() + 1..).zip(
                        found
                            .iter()
                            .flat_map(shown)
                            .filter(|cover| seen.insert(cover.clone())),
                    ),
                );
                chosen.len() < most && !control.is_stopped()
            });
            control.check()?;
        }
        Ok(chosen
            .into_iter()
            .take(most)
            .map(|(number, cover)| (number, self.puzzle.covered(cover)))
            .collect())
    }

    /// The placement that the most solutions share, or if not all were found the largest of any one. `None`
    /// if there is no solution, or the puzzle is finished.
    pub fn hint(&self, control: &Control) -> Result<Option<Hint>> {
        let (begun, mut shares) = (self.puzzle.placed(), BTreeMap::new());
        let mut count = |solution: Puzzle| {
            let new = solution
                .placed()
                .into_iter()
                .filter(|placed| !begun.contains(placed));
            new.for_each(|placed| *shares.entry(placed).or_insert(0) += 1);
        };
        match &self.all {
            Some((_, covers)) => covers
                .iter()
                .flat_map(|cover| orbit(&self.symmetries, cover))
                .for_each(|cover| count(self.puzzle.covered(cover))),
            None => self
                .choose(1, false, None, control)?
                .into_iter()
                .for_each(|(_, solution)| count(solution)),
        }
        let best = shares.into_iter().min_by_key(|((piece, cells), share)| {
            (
                Reverse((*share, cells.len())),
                *piece,
                Vec::from_iter(cells.iter().copied().rev()),
            )
        });
        Ok(best.map(|(placed, share)| Hint {
            puzzle: self.puzzle.with(&placed).expect("it is part of a solution"),
            placed,
            solutions: self.counts().map(|_| share),
        }))
    }
}
