//! The turns and flips of a board, acting on placements.

use pardal_pentomino::{Move, Pentomino};

use super::engine::number;

/// One turn or flip: the image and the original of each placement.
pub(super) struct Symmetry {
    images: Vec<Move>,
    originals: Vec<Move>,
}

impl Symmetry {
    /// The 4 symmetries of a board, or 8 if it is square, starting with the identity. The opening
    /// book is read through them, so their order is fixed.
    pub(super) fn all(game: &Pentomino) -> Vec<Symmetry> {
        let square = game.grid().columns() == game.grid().rows();
        let kinds = 0..if square { 8 } else { 4 };
        kinds.map(|kind| Symmetry::new(game, kind)).collect()
    }

    fn new(game: &Pentomino, kind: u8) -> Symmetry {
        let grid = game.grid();
        let cell_image = |cell| {
            let (mut column, mut row) = grid.place(cell);
            if kind & 1 != 0 {
                column = grid.columns() - 1 - column;
            }
            if kind & 2 != 0 {
                row = grid.rows() - 1 - row;
            }
            if kind & 4 != 0 {
                (column, row) = (row, column);
            }
            1u64 << grid.cell(column, row).expect("a symmetry keeps the board")
        };
        let cell_images: Vec<u64> = (0..grid.cells()).map(cell_image).collect();
        let images = game.placements().iter().map(|placement| {
            let cells = placement.cell_numbers().map(|cell| cell_images[cell]).sum();
            game.placement_on(cells).expect("a symmetry keeps shapes")
        });
        let images: Vec<Move> = images.collect();
        let mut originals = images.clone();
        for (index, &image) in images.iter().enumerate() {
            originals[number(image)] = Move::place(index);
        }
        Symmetry { images, originals }
    }

    pub(super) fn image(&self, placement: Move) -> Move {
        self.images[number(placement)]
    }

    pub(super) fn original(&self, placement: Move) -> Move {
        self.originals[number(placement)]
    }
}
