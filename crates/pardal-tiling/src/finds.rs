//! Gathers what the threads of a search find, and ends a search that finds or takes too much.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use pardal_core::{Control, Result};
use parking_lot::Mutex;

use crate::puzzle::Cover;
use crate::symmetry::Symmetry;
use crate::{Puzzle, narrow, wide};

/// The most cells in all the solutions of a list: 280,000 solutions of 60 cells.
const MAX_KEPT_CELLS: usize = 1 << 24;

/// How many positions the wide search may visit for a list, which takes a few seconds.
const MAX_WORK: u64 = 1 << 26;

/// How many ways there are to finish a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Counting once those that a symmetry maps onto each other.
    pub distinct: u64,
    /// All of them.
    pub total: u64,
    /// The turns and flips, the identity included, that keep the puzzle as it is: 1, 2, 4 or 8.
    pub symmetries: usize,
}

pub(crate) struct Finds<'a> {
    pub symmetry: &'a Symmetry,
    pub control: &'a Control,
    is_listing: bool,
    found: Mutex<(Counts, Vec<Cover>)>,
    work: AtomicU64,
    is_too_much: AtomicBool,
}

impl Finds<'_> {
    /// The counts, and if `is_listing` one solution out of each set that are alike, unless that is too much.
    pub fn search(
        puzzle: &Puzzle,
        symmetry: &Symmetry,
        is_listing: bool,
        control: &Control,
    ) -> Result<Option<(Counts, Vec<Cover>)>> {
        let counts = Counts {
            symmetries: symmetry.maps.len(),
            ..Counts::default()
        };
        let finds = Finds {
            symmetry,
            control,
            is_listing,
            found: Mutex::new((counts, Vec::new())),
            work: 0.into(),
            is_too_much: false.into(),
        };
        if narrow::search(puzzle, &finds).is_none() {
            wide::search(puzzle, &finds);
        }
        control.check()?;
        Ok(finds.goes_on().then(|| finds.found.into_inner()))
    }

    /// Takes a solution that is like no other that it gets.
    pub fn add(&self, cover: Cover) {
        let keeping = 1 + self.symmetry.maps[1..]
            .iter()
            .filter(|map| map.keeps(&cover))
            .count();
        let (counts, covers) = &mut *self.found.lock();
        counts.distinct += 1;
        counts.total += (counts.symmetries / keeping) as u64;
        self.limit((covers.len() + 1) * cover.len() > MAX_KEPT_CELLS);
        covers.extend(self.is_listing.then_some(cover));
    }

    /// Counts the positions that the wide search has visited.
    pub fn spend(&self, work: u64) {
        self.limit(self.work.fetch_add(work, Ordering::Relaxed) + work > MAX_WORK);
    }

    fn limit(&self, is_passed: bool) {
        if is_passed && self.is_listing {
            self.is_too_much.store(true, Ordering::Relaxed);
        }
    }

    #[inline]
    pub fn goes_on(&self) -> bool {
        !self.is_too_much.load(Ordering::Relaxed) && !self.control.is_stopped()
    }
}
