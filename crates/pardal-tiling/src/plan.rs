//! Splits a puzzle into searches that together find each distinct solution once.
//!
//! The piece with the fewest placements, usually the X, goes down first, in one place out of each
//! set of places that symmetry makes alike. The order in which the other cells are filled can
//! change the work a hundredfold, so each place gets the sweep that a small trial finds cheapest.

use pardal_core::cpu;
use pardal_core::cpu::members;
use pardal_pentomino::Piece;
use rayon::prelude::*;

use crate::cells::{CellSet, renumber};
use crate::puzzle::{Cover, Puzzle};
use crate::region::{Orientations, Placement, Region};
use crate::search::Search;
use crate::sweep::{Front, Sweep};
use crate::symmetry::Symmetry;

/// How many positions the first and the second trial of a sweep follow at each depth.
const ROUGH_WIDTH: usize = 16;
const FINE_WIDTH: usize = 128;

/// Breaks the symmetry that the first piece leaves. It has none itself, so in a symmetric puzzle
/// it is still to be placed, and every symmetry moves every placement of it.
const TIEBREAKER: Piece = Piece::P;

/// One solution out of each set that the symmetries map onto each other, in no set order.
pub(crate) fn distinct_covers(puzzle: &Puzzle, symmetry: &Symmetry) -> Vec<Cover> {
    let region = Region::of(puzzle);
    let placements_of = |piece| {
        region
            .placements
            .iter()
            .filter(move |placement| placement.piece == piece)
    };
    let Some(&lead) = region
        .pieces
        .iter()
        .min_by_key(|&&piece| placements_of(piece).count())
    else {
        return vec![puzzle.pieces];
    };
    let sweeps = [Front::Rows, Front::Diagonals]
        .into_iter()
        .flat_map(|front| symmetry.views.iter().map(move |&turn| (turn, front)))
        .map(|(turn, front)| Sweep::new(puzzle, &region, turn, front))
        .collect();
    let plan = Plan {
        puzzle,
        region: &region,
        symmetry,
        sweeps,
    };
    let leads: Vec<_> = placements_of(lead)
        .filter(|lead| plan.images(lead.cells).min() == Some(lead.cells))
        .collect();
    leads
        .into_par_iter()
        .with_max_len(1)
        .flat_map(|lead| plan.covers_with(lead))
        .collect()
}

struct Plan<'a> {
    puzzle: &'a Puzzle,
    region: &'a Region,
    symmetry: &'a Symmetry,
    sweeps: Vec<Sweep>,
}

impl Plan<'_> {
    fn images(&self, cells: CellSet) -> impl Iterator<Item = CellSet> {
        self.symmetry
            .maps
            .iter()
            .map(move |map| renumber(cells, map))
    }

    /// The distinct solutions that have this placement or an image of it.
    fn covers_with(&self, lead: &Placement) -> Vec<Cover> {
        let others = self.region.others[usize::from(lead.orientation)];
        let (sweep, place) = self.cheapest_sweep(lead.cells, others);
        let free = self.region.free ^ place;
        let mut begun = self.puzzle.pieces;
        members(place).for_each(|cell| begun[cell] = Some(lead.piece));
        if free == 0 {
            return vec![begun];
        }

        let symmetries_left: Vec<_> = self.symmetry.maps[1..]
            .iter()
            .filter(|map| renumber(place, map) == place)
            .collect();
        let mut allowed = [0; 64];
        for placement in &self.region.placements {
            if placement.piece == lead.piece || placement.cells & place != 0 {
                continue;
            }
            let cells = renumber(placement.cells, &sweep.numbers);
            // Of the tiebreaker's images keep the last, so that the search branches less early on.
            let has_later_image = placement.piece == TIEBREAKER
                && symmetries_left
                    .iter()
                    .any(|map| renumber(renumber(placement.cells, map), &sweep.numbers) > cells);
            if !has_later_image && self.region.parts_are_whole(free ^ placement.cells) {
                allowed[cells.trailing_zeros() as usize] |= 1 << placement.orientation;
            }
        }
        Search {
            region: self.region,
            sweep,
            allowed,
            free: renumber(free, &sweep.numbers),
            begun,
        }
        .covers()
    }

    /// The sweep, and the image of `place`, that promise the least work.
    fn cheapest_sweep(&self, place: CellSet, others: Orientations) -> (&Sweep, CellSet) {
        let mut places: Vec<_> = self.images(place).collect();
        places.sort_unstable();
        places.dedup();
        let estimate = |(sweep, place): (&Sweep, CellSet), width, limit| {
            let free = renumber(self.region.free ^ place, &sweep.numbers);
            cpu::tuned(
                #[inline(always)]
                |_| self.trial(sweep, free, others, width, limit),
            )
        };
        let choices = self
            .sweeps
            .iter()
            .flat_map(|sweep| places.iter().map(move |&place| (sweep, place)));
        let mut ranked: Vec<_> = choices
            .map(|choice| (estimate(choice, ROUGH_WIDTH, f64::INFINITY), choice))
            .collect();
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));

        // A narrow trial may die out early and look far too good, so the best get a wider one.
        let (mut best, mut least) = (ranked[0].1, f64::INFINITY);
        for (rough, choice) in ranked {
            if rough >= least {
                break;
            }
            let work = estimate(choice, FINE_WIDTH, least);
            if work < least {
                (best, least) = (choice, work);
            }
        }
        best
    }

    /// Estimates the positions in a search from an evenly spaced sample at each depth. Gives up
    /// once they exceed `limit`.
    #[inline(always)]
    fn trial(
        &self,
        sweep: &Sweep,
        free: CellSet,
        pieces: Orientations,
        width: usize,
        limit: f64,
    ) -> f64 {
        let (mut sample, mut children) = (vec![(free, pieces)], Vec::new());
        let (mut weight, mut work) = (1.0, 0.0);
        while work < limit && sample.first().is_some_and(|&(free, _)| free != 0) {
            children.clear();
            for &(free, pieces) in &sample {
                let first = free.trailing_zeros() as usize;
                let placements = &sweep.placements[first];
                let fitting = (0..64).fold(0, |set, at| {
                    set | u64::from(placements[at] & !free == 0) << at
                });
                let candidates = members(fitting & sweep.starts[first] & pieces);
                children.extend(
                    candidates.map(|at| (free ^ placements[at], pieces & self.region.others[at])),
                );
            }
            work += weight * children.len() as f64;
            let kept = children.len().min(width);
            weight *= children.len() as f64 / kept.max(1) as f64;
            sample.clear();
            sample.extend((0..kept).map(|at| children[(2 * at + 1) * children.len() / (2 * kept)]));
        }
        work
    }
}
