//! The search for any puzzle, which covers the first free cell in every way. A spare cell is a piece of one cell.

use std::cmp::Reverse;

use pardal_core::Rng;
use pardal_placement::{Cells, MAX_CELLS};
use rayon::prelude::*;

use crate::Puzzle;
use crate::finds::Finds;
use crate::puzzle::{Cover, lay};
use crate::symmetry::{images, number_by};

/// The search is split into about this many parts, or more.
const PARTS: usize = 2000;

const BETWEEN_LOOKS: u64 = 1 << 14;

/// Sets of cells number them along the shorter side first.
pub(crate) struct Wide<'a> {
    puzzle: &'a Puzzle,
    /// The puzzle's cell for each number.
    cells: Vec<usize>,
    /// For each number, the pieces that can begin there with the cells that they then cover, large ones first.
    starts: Vec<Vec<(usize, Vec<Cells>)>>,
    root: Line,
}

#[derive(Clone)]
struct Line {
    free: Cells,
    /// For each piece, and then for the spare cells.
    left: Vec<usize>,
    steps: Vec<(usize, Cells)>,
    visited: u64,
}

/// Hears of each solution, and with `None` that the search has gone on for a while. It says whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Option<Cover>) -> bool;

pub(crate) fn search(puzzle: &Puzzle, finds: &Finds<'_>) {
    let wide = Wide::new(puzzle, None);
    let parts = wide.parts();
    let task = finds.control.count("parts", parts.len() as u64);
    parts
        .into_par_iter()
        .with_max_len(1)
        .filter(|_| finds.goes_on())
        .for_each(|mut line| {
            wide.follow(&mut line, &mut |found| {
                match found {
                    Some(cover)
                        if images(&finds.symmetry.maps[1..], &cover)
                            .all(|image| cover <= image) =>
                    {
                        finds.add(cover)
                    }
                    // Laying and turning a solution takes as long as many positions.
                    Some(cover) => finds.spend(cover.len() as u64 / 4),
                    None => finds.spend(BETWEEN_LOOKS),
                }
                finds.goes_on()
            });
            finds.spend(line.visited % BETWEEN_LOOKS);
            task.advance(1);
        });
}

impl<'a> Wide<'a> {
    /// With `rng`, it tries the placements in a random order.
    pub fn new(puzzle: &'a Puzzle, rng: Option<Rng>) -> Wide<'a> {
        let (size, pieces, along) = (
            puzzle.size(),
            &puzzle.kit.pieces,
            usize::from(puzzle.columns() <= puzzle.rows()),
        );
        let numbers = number_by(size, |cell| {
            (puzzle.cells[cell][along], puzzle.cells[cell][1 - along])
        });
        let set = |cells: Vec<usize>| {
            Cells::from_iter(cells.into_iter().map(|cell| usize::from(numbers[cell])))
        };
        let (mut placements, mut order) = (puzzle.placements(), Vec::from_iter(0..pieces.len()));
        if let Some(mut rng) = rng {
            rng.shuffle(&mut placements);
            rng.shuffle(&mut order);
        }
        order.sort_by_key(|&piece| Reverse(pieces[piece].size()));
        let mut lists = vec![vec![Vec::new(); pieces.len()]; size];
        for (piece, cells) in placements
            .into_iter()
            .map(|(piece, cells)| (piece, set(cells)))
        {
            lists[cells.iter().next().expect("a piece has a cell")][piece].push(cells);
        }
        let starts = lists.iter().enumerate().map(|(first, lists)| {
            let own = order
                .iter()
                .map(|&piece| (piece, lists[piece].clone()))
                .filter(|(_, list)| !list.is_empty());
            own.chain([(pieces.len(), vec![Cells::from_iter([first])])])
                .collect()
        });
        let spare = puzzle
            .kit
            .area()
            .map_or(0, |area| size.saturating_sub(area));
        let left = (0..pieces.len())
            .map(|piece| puzzle.left(piece).unwrap_or(MAX_CELLS))
            .chain([spare])
            .collect();
        let free = set((0..size)
            .filter(|&cell| puzzle.cover[cell].is_none())
            .collect());
        let mut cells = Vec::from_iter(0..size);
        cells.sort_by_key(|&cell| numbers[cell]);
        Wide {
            puzzle,
            cells,
            starts: starts.collect(),
            root: Line {
                free,
                left,
                steps: Vec::new(),
                visited: 0,
            },
        }
    }

    /// Searches on the calling thread.
    pub fn each(&self, visit: Visit<'_>) {
        self.follow(&mut self.root.clone(), visit);
    }

    fn parts(&self) -> Vec<Line> {
        let mut lines = vec![self.root.clone()];
        while lines.len() < PARTS && lines.iter().any(|line| !line.free.is_empty()) {
            for mut line in std::mem::take(&mut lines) {
                lines.extend(line.free.is_empty().then(|| line.clone()));
                self.each_step(&mut line, |next| {
                    lines.push(next.clone());
                    true
                });
            }
        }
        lines
    }

    #[inline(always)]
    fn each_step(&self, line: &mut Line, mut visit: impl FnMut(&mut Line) -> bool) -> bool {
        let free = line.free;
        for (piece, list) in free
            .iter()
            .next()
            .map_or(&[][..], |first| &self.starts[first])
        {
            if line.left[*piece] == 0 {
                continue;
            }
            for &cells in list.iter().filter(|cells| !cells.meets(!free)) {
                (line.free, line.left[*piece]) = (free & !cells, line.left[*piece] - 1);
                line.steps.push((*piece, cells));
                if !visit(line) {
                    return false;
                }
                line.steps.pop();
                line.left[*piece] += 1;
            }
        }
        true
    }

    fn follow(&self, line: &mut Line, visit: Visit<'_>) -> bool {
        line.visited += 1;
        if line.visited.is_multiple_of(BETWEEN_LOOKS) && !visit(None) {
            return false;
        }
        if !line.free.is_empty() {
            return self.each_step(line, |next| self.follow(next, visit));
        }
        let mut cover = self.puzzle.cover.clone();
        for &(piece, cells) in line
            .steps
            .iter()
            .filter(|step| step.0 < self.puzzle.kit.pieces.len())
        {
            lay(
                &mut cover,
                piece,
                cells.iter().map(|number| self.cells[number]),
            );
        }
        visit(Some(cover))
    }
}
