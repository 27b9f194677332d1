//! Every way to lay every piece, listed beforehand.

use std::ops::Range;

use crate::grid::Grid;
use crate::{Cells, Move, Rules, Touch};

/// One way in which a piece can lie. Its anchor is its cell with the lowest number.
pub(crate) struct Pose {
    /// Where the anchor can be on the empty board.
    pub anchors: Cells,
    /// The first of its placements, which follow in the order of their anchors.
    pub first: u32,
    pub piece: u8,
    /// How far the number of each of its cells is from the anchor's, in a grid with a height.
    pub steps: Box<[u8]>,
}

pub(crate) struct Placement {
    pub cells: Cells,
    /// Where its side may then no longer lie.
    pub barred: Cells,
    /// The cells that then let its side lie on them.
    pub seeds: Cells,
    pub pose: u16,
    pub anchor: u8,
    pub piece: u8,
    pub size: u16,
}

pub(crate) struct Table {
    pub rules: Rules,
    pub grid: Grid,
    pub poses: Vec<Pose>,
    /// For each piece.
    pub poses_of: Vec<Range<usize>>,
    /// By piece, pose and anchor.
    pub placements: Vec<Placement>,
    /// Where pieces must touch: for each cell, the placements that cover it. All lists have one length, and
    /// are filled up with `None`.
    pub covering: Vec<Vec<Option<Move>>>,
    /// The pieces of up to three cells, which fit where others do not.
    pub small_pieces: u64,
    pub is_impartial: bool,
}

impl Table {
    pub fn new(rules: Rules) -> Table {
        let (grid, board) = (Grid::new(&rules.board), &rules.board);
        let (mut poses, mut poses_of, mut placements) =
            (Vec::new(), Vec::new(), Vec::<Placement>::new());
        for (piece, own) in (0..).zip(&rules.pieces) {
            let first_pose = poses.len();
            for shape in own.shape.poses(rules.turning) {
                let first = placements.len();
                for places in board
                    .squares()
                    .iter()
                    .filter_map(|&anchor| board.under(&shape, anchor))
                {
                    let cells = Cells::from_iter(places.iter().map(|&place| grid.numbers[place]));
                    let [barred, seeds] = match rules.touch {
                        Touch::Any => [cells, grid.all],
                        Touch::Corner => [cells | grid.around(cells, 0), grid.around(cells, 1)],
                    };
                    let (pose, anchor, size) = (
                        poses.len() as u16,
                        grid.numbers[places[0]] as u8,
                        places.len() as u16,
                    );
                    placements.push(Placement {
                        cells,
                        barred,
                        seeds,
                        pose,
                        anchor,
                        piece,
                        size,
                    });
                }
                poses.extend(placements.get(first).map(|any| {
                    Pose {
                        anchors: placements[first..]
                            .iter()
                            .map(|own| own.anchor.into())
                            .collect(),
                        first: first as u32,
                        piece,
                        steps: any
                            .cells
                            .iter()
                            .map(|cell| cell as u8 - any.anchor)
                            .collect(),
                    }
                }));
            }
            poses_of.push(first_pose..poses.len());
        }
        let mut covering = vec![Vec::new(); grid.squares.len()];
        for (number, own) in (0..)
            .zip(&placements)
            .filter(|_| rules.touch == Touch::Corner)
        {
            own.cells
                .iter()
                .for_each(|cell| covering[cell].push(Some(Move(number))));
        }
        let longest = covering.iter().map(Vec::len).max().unwrap_or(0);
        covering
            .iter_mut()
            .for_each(|list| list.resize(longest, None));
        let small_pieces = rules
            .pieces
            .iter()
            .rev()
            .fold(0, |set, piece| set << 1 | u64::from(piece.size() <= 3));
        Table {
            is_impartial: rules.is_impartial(),
            small_pieces,
            covering,
            rules,
            grid,
            poses,
            poses_of,
            placements,
        }
    }

    #[inline(always)]
    pub fn of(&self, chosen: Move) -> &Placement {
        &self.placements[chosen.0 as usize]
    }

    /// The placement of `piece` on just these cells.
    pub fn find(&self, piece: usize, cells: Cells) -> Option<Move> {
        let anchor = cells.iter().next()?;
        let poses = self.poses[self.poses_of[piece].clone()]
            .iter()
            .filter(|pose| pose.anchors.has(anchor));
        poses
            .map(|pose| pose.at(anchor))
            .find(|&chosen| self.of(chosen).cells == cells)
    }
}

impl Pose {
    #[inline(always)]
    pub fn at(&self, anchor: usize) -> Move {
        Move(self.first + self.anchors.below(anchor))
    }
}
