//! A position as shapes to draw.

use pardal_core::{Cell, Game, Mark, Picture, Style};

use crate::board::{POINT_NAMES, place};
use crate::{Hunt, Position};

const TIGER: Mark = Mark::new('T', [255, 175, 95]);
const LEOPARD: Mark = Mark::new('L', [135, 215, 255]);

/// The triangle with its apex at the top.
pub(crate) fn picture(game: &Hunt, position: &Position) -> Picture {
    let (variant, rows) = (game.variant(), game.variant().rows());
    let cells = (0..variant.points()).map(|point| {
        let (ray, row) = place(point);
        let stands = |pieces: u16, mark| (pieces >> point & 1 == 1).then_some(mark);
        let mark = stands(position.tigers, TIGER).or(stands(position.leopards, LEOPARD));
        Cell::new(POINT_NAMES[point], rows + ray * row - row, row, mark)
    });
    let mut picture = Picture::new(Style::Points, cells.collect());
    let neighbours = game.board.lines.iter().flat_map(|line| line.windows(2));
    picture.lines = neighbours.map(|pair| [pair[0], pair[1]]).collect();
    picture.row_labels = (0..=rows).map(|row| row.to_string()).collect();
    picture.column_labels = vec![String::new(); 2 * rows + 1];
    for (ray, letter) in ["a", "b", "c"].into_iter().enumerate() {
        picture.column_labels[ray * rows] = letter.to_owned();
    }
    let tigers_in_hand = variant.tigers() - position.tigers.count_ones();
    if tigers_in_hand > 0 {
        picture
            .notes
            .push(format!("Tigers in hand: {tigers_in_hand}"));
    }
    picture.notes.push(format!(
        "Leopards in hand: {}, captured: {}",
        position.in_hand,
        game.captures(position)
    ));
    picture
}
