//! The points and lines of a board, and tables that give all moves at once.
//!
//! A step is a way from a point to its neighbour on a line. It allows a slide if the neighbour is
//! empty and a jump if a leopard stands there, never both, so a set of moves is a set of steps: one
//! word. Steps are numbered by starting point, then by neighbour, which is the game's order.

use crate::Move;

/// For each set of points, a set of steps. Any `u16` is an index, so a look-up needs no check; the
/// pages past the board's points are never touched, and take no memory.
pub(crate) struct StepTable(Box<[u64; 1 << 16]>);

impl StepTable {
    /// The steps whose point, as given for each in turn, is in the set.
    fn new(points: usize, of_steps: impl Iterator<Item = u16> + Clone) -> StepTable {
        let mut table = vec![0; 1 << 16];
        for point in 0..points {
            let matching = (0..)
                .zip(of_steps.clone())
                .filter(|&(_, bit)| bit == 1 << point);
            let steps = matching.fold(0, |steps, (step, _)| steps | 1 << step);
            for lower in 0..1 << point {
                table[1 << point | lower] = table[lower] | steps;
            }
        }
        StepTable(table.try_into().expect("the table has this length"))
    }

    #[inline(always)]
    pub(crate) fn get(&self, points: u16) -> u64 {
        self.0[usize::from(points)]
    }
}

/// Where the jumps start in [`Board::moves`].
const JUMPS: usize = 64;

pub(crate) struct Board {
    pub(crate) points: u16,
    pub(crate) lines: Vec<Vec<usize>>,
    /// The steps that start on the points.
    pub(crate) from: StepTable,
    /// The steps whose neighbour is among the points.
    pub(crate) to: StepTable,
    /// The steps whose jump lands on the points.
    pub(crate) behind: StepTable,
    /// Each step's slide, then each step's jump; one more, so that no bit's place is out of range.
    moves: [Move; 2 * JUMPS + 1],
}

impl Board {
    /// An apex with three rays, crossed by `rows` rows.
    pub(crate) fn triangle(rows: usize) -> Board {
        let rays = (0..3).map(|ray| {
            [0].into_iter()
                .chain((0..rows).map(|row| 1 + 3 * row + ray))
                .collect()
        });
        let across = (0..rows).map(|row| (1 + 3 * row..4 + 3 * row).collect());
        Board::new(1 + 3 * rows, rays.chain(across).collect())
    }

    fn new(points: usize, lines: Vec<Vec<usize>>) -> Board {
        let mut steps = Vec::new();
        for line in &lines {
            for line in [line.clone(), line.iter().rev().copied().collect()] {
                let bit = |index: usize| line.get(index).map_or(0, |point| 1u16 << point);
                steps.extend(
                    (1..line.len()).map(|index| [bit(index - 1), bit(index), bit(index + 1)]),
                );
            }
        }
        steps.sort_unstable();
        let mut moves = [Move::drop(0); 2 * JUMPS + 1];
        for (step, &[from, to, behind]) in steps.iter().enumerate() {
            moves[step] = Move::new(from, 0, to);
            moves[JUMPS + step] = Move::new(from, to, behind);
        }
        let [from, to, behind] =
            [0, 1, 2].map(|part| StepTable::new(points, steps.iter().map(|step| step[part])));
        Board {
            points: (1 << points) - 1,
            lines,
            from,
            to,
            behind,
            moves,
        }
    }

    /// The slide or the jump along a step.
    #[inline(always)]
    pub(crate) fn along(&self, step: usize, jumps: bool) -> &Move {
        &self.moves[step + JUMPS * usize::from(jumps)]
    }

    #[inline(always)]
    pub(crate) fn empty(&self, tigers: u16, leopards: u16) -> u16 {
        self.points ^ tigers ^ leopards
    }

    /// The steps along which a piece on one of the points `own` can slide.
    #[inline(always)]
    pub(crate) fn slides(&self, own: u16, empty: u16) -> u64 {
        self.from.get(own) & self.to.get(empty)
    }

    /// The steps along which a tiger can jump.
    #[inline(always)]
    pub(crate) fn jumps(&self, tigers: u16, leopards: u16, empty: u16) -> u64 {
        self.from.get(tigers) & self.to.get(leopards) & self.behind.get(empty)
    }
}

/// The column (0 to 2 for `a` to `c`) and row of a point.
pub(crate) const fn place(point: usize) -> (usize, usize) {
    match point {
        0 => (1, 0),
        _ => ((point - 1) % 3, point.div_ceil(3)),
    }
}

pub(crate) const POINT_NAMES: [&str; 13] = [
    "b0", "a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3", "a4", "b4", "c4",
];
