//! The fast search, for single pieces whose poses fit in a word, on a shape whose cells do.
//!
//! The piece with the fewest placements, usually the X, goes down first, in one place out of each
//! set of places that symmetry makes alike. If it may be left over, the next piece then leads the search
//! without it. The order in which the other cells are filled can change the work a hundredfold, so
//! each place gets the sweep that a small trial finds cheapest.

mod cells;
mod region;
mod search;
mod sweep;

use cells::{CellSet, renumber, set_of};
use pardal_core::cpu;
use pardal_core::cpu::members;
use rayon::prelude::*;
use region::{Orientations, Placement, Region};
use search::Search;
use sweep::{Front, Sweep};

use crate::finds::Finds;
use crate::puzzle::{Cover, Puzzle, lay};

/// How many positions the first and the second trial of a sweep follow at each depth.
const ROUGH_WIDTH: usize = 16;
const FINE_WIDTH: usize = 128;

/// Finds one solution out of each set that the symmetries map onto each other, if the puzzle is of this kind.
pub(crate) fn search(puzzle: &Puzzle, finds: &Finds<'_>) -> Option<()> {
    let (region, maps) = (Region::of(puzzle)?, &finds.symmetry.maps);
    let placements_of = |piece| {
        region
            .placements
            .iter()
            .filter(move |placement| placement.piece == piece)
    };
    let mut fixed = Vec::from_iter(puzzle.pieces_left().filter(|&piece| {
        maps.iter()
            .all(|map| usize::from(map.pieces[piece]) == piece)
    }));
    fixed.sort_by_cached_key(|&piece| placements_of(piece).count());
    let size = |piece: usize| puzzle.kit.pieces[piece].size();
    let (mut area, mut others, mut leads) = (
        puzzle.pieces_left().map(size).sum::<usize>(),
        Orientations::MAX,
        Vec::new(),
    );
    let mut order = fixed.iter();
    while area >= region.free.count_ones() as usize {
        let &piece = order.next()?;
        let is_first = |lead: &&Placement| {
            maps.iter()
                .all(|map| lead.cells <= renumber(lead.cells, &map.cells))
        };
        others &= placements_of(piece)
            .next()
            .map_or(others, |any| region.others[usize::from(any.orientation)]);
        leads.extend(
            placements_of(piece)
                .filter(is_first)
                .map(|lead| (lead, others)),
        );
        area -= size(piece);
    }
    let views = |front| finds.symmetry.views.iter().map(move |&turn| (turn, front));
    let sweeps = [Front::Rows, Front::Diagonals]
        .into_iter()
        .flat_map(views)
        .map(|(turn, front)| Sweep::new(puzzle, &region, turn, front));
    let plan = Plan {
        puzzle,
        region: &region,
        finds,
        sweeps: sweeps.collect(),
        tiebreaker: fixed.last().copied(),
    };
    let task = finds.control.count("parts", leads.len() as u64);
    leads
        .into_par_iter()
        .with_max_len(1)
        .filter(|_| finds.goes_on())
        .for_each(|(lead, others)| {
            plan.search_with(lead, others);
            task.advance(1);
        });
    Some(())
}

struct Plan<'a> {
    puzzle: &'a Puzzle,
    region: &'a Region,
    finds: &'a Finds<'a>,
    sweeps: Vec<Sweep>,
    /// The piece that breaks most of the symmetry which the lead leaves.
    tiebreaker: Option<usize>,
}

impl Plan<'_> {
    /// Finds the distinct solutions that have this placement or an image of it, and else only the `others`.
    fn search_with(&self, lead: &Placement, others: Orientations) {
        let (sweep, place) = self.cheapest_sweep(lead.cells, others);
        let (free, mut begun) = (self.region.free ^ place, self.puzzle.cover.clone());
        lay(&mut begun, lead.piece, members(place));
        let symmetries_left = Vec::from_iter(
            self.finds.symmetry.maps[1..]
                .iter()
                .filter(|map| renumber(place, &map.cells) == place),
        );
        let mut allowed = [0; 64];
        for placement in &self.region.placements {
            if others >> placement.orientation & 1 == 0 || placement.cells & place != 0 {
                continue;
            }
            let cells = renumber(placement.cells, &sweep.numbers);
            // Of the tiebreaker's images keep the last, so that the search branches less early on.
            let has_later_image = Some(placement.piece) == self.tiebreaker
                && symmetries_left.iter().any(|map| {
                    renumber(renumber(placement.cells, &map.cells), &sweep.numbers) > cells
                });
            if !has_later_image && self.region.parts_are_whole(free ^ placement.cells) {
                allowed[cells.trailing_zeros() as usize] |= 1 << placement.orientation;
            }
        }
        let tie = |cover: &Cover| {
            let under = (0..cover.len())
                .filter(|&cell| cover[cell].map(|laid| laid.piece.into()) == self.tiebreaker);
            renumber(set_of(under), &sweep.numbers)
        };
        let found = |cover: Cover| {
            if symmetries_left
                .iter()
                .map(|map| map.image(&cover))
                .all(|image| (tie(&image), &image) <= (tie(&cover), &cover))
            {
                self.finds.add(cover);
            }
        };
        Search {
            region: self.region,
            sweep,
            allowed,
            free: renumber(free, &sweep.numbers),
            begun,
            found: &found,
            finds: self.finds,
        }
        .run();
    }

    /// The sweep, and the image of `place`, that promise the least work.
    fn cheapest_sweep(&self, place: CellSet, others: Orientations) -> (&Sweep, CellSet) {
        let mut places: Vec<_> = self
            .finds
            .symmetry
            .maps
            .iter()
            .map(|map| renumber(place, &map.cells))
            .collect();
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
            children.retain(|&(free, _)| free != 0);
            work += weight * children.len() as f64;
            let kept = children.len().min(width);
            weight *= children.len() as f64 / kept.max(1) as f64;
            sample.clear();
            sample.extend((0..kept).map(|at| children[(2 * at + 1) * children.len() / (2 * kept)]));
        }
        work
    }
}
