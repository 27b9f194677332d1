//! The points and lines of a board, and tables that give all moves at once.

use crate::Move;

const MAX_POINTS: usize = 13;

/// A way from a point to its neighbour on a line. It allows a slide if the neighbour is empty and
/// a jump if a leopard stands there, never both, so a set of moves is a set of steps: one word.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) slide: Move,
    /// Where the line ends at the neighbour, this is never legal.
    pub(crate) jump: Move,
}

/// The steps that involve any of a set of points.
#[derive(Clone, Copy, Default)]
pub(crate) struct Touching {
    /// Steps that start on one of them.
    pub(crate) from: u64,
    /// Steps whose neighbour is one of them.
    pub(crate) to: u64,
    /// Steps whose jump lands on one of them.
    pub(crate) behind: u64,
}

pub(crate) struct Board {
    pub(crate) points: u16,
    pub(crate) lines: Vec<Vec<usize>>,
    /// By starting point, then by neighbour, which is the game's order of moves.
    steps: [Step; 64],
    touching: Box<[Touching; 1 << MAX_POINTS]>,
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
        let mut ways = Vec::new();
        for line in &lines {
            for line in [line.clone(), line.iter().rev().copied().collect()] {
                let bit = |index: usize| line.get(index).map_or(0, |point| 1u16 << point);
                ways.extend(
                    (1..line.len()).map(|index| (bit(index - 1), bit(index), bit(index + 1))),
                );
            }
        }
        ways.sort_unstable();
        let none = Move::drop(0);
        let mut steps = [Step {
            slide: none,
            jump: none,
        }; 64];
        for (step, &(from, to, behind)) in steps.iter_mut().zip(&ways) {
            step.slide = Move {
                path: from | to,
                captured: 0,
                to,
            };
            step.jump = Move {
                path: from | behind,
                captured: to,
                to: behind,
            };
        }
        let mut touching = vec![Touching::default(); 1 << MAX_POINTS];
        for set in 1..1usize << points {
            let point = 1 << set.trailing_zeros();
            let mut entry = touching[set & (set - 1)];
            for (index, &(from, to, behind)) in ways.iter().enumerate() {
                entry.from |= u64::from(from == point) << index;
                entry.to |= u64::from(to == point) << index;
                entry.behind |= u64::from(behind == point) << index;
            }
            touching[set] = entry;
        }
        let Ok(touching) = touching.try_into() else {
            unreachable!("the table has this length")
        };
        Board {
            points: (1 << points) - 1,
            lines,
            steps,
            touching,
        }
    }

    #[inline(always)]
    pub(crate) fn step(&self, index: usize) -> &Step {
        &self.steps[index % 64]
    }

    #[inline(always)]
    pub(crate) fn touching(&self, points: u16) -> &Touching {
        &self.touching[usize::from(points) % (1 << MAX_POINTS)]
    }

    #[inline(always)]
    pub(crate) fn empty(&self, tigers: u16, leopards: u16) -> u16 {
        self.points ^ tigers ^ leopards
    }

    /// The steps along which a piece on one of the points `own` can slide.
    #[inline(always)]
    pub(crate) fn slides(&self, own: u16, empty: u16) -> u64 {
        self.touching(own).from & self.touching(empty).to
    }

    /// The steps along which a tiger can jump.
    #[inline(always)]
    pub(crate) fn jumps(&self, tigers: u16, leopards: u16, empty: u16) -> u64 {
        self.touching(tigers).from & self.touching(leopards).to & self.touching(empty).behind
    }
}

/// The column (0 to 2 for `a` to `c`) and row of a point.
pub(crate) const fn place(point: usize) -> (usize, usize) {
    match point {
        0 => (1, 0),
        _ => ((point - 1) % 3, point.div_ceil(3)),
    }
}

pub(crate) const POINT_NAMES: [&str; MAX_POINTS] = [
    "b0", "a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3", "a4", "b4", "c4",
];
