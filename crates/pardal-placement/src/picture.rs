//! A position as shapes to draw.

use pardal_core::{Cell, Mark, Picture, Side, Style};

use crate::rules::cell_name;
use crate::table::Table;
use crate::{Position, Rules, Win};

const COLOURS: [[u8; 3]; 2] = [[135, 195, 255], [255, 185, 105]];

impl Rules {
    /// Lines that tell where a side must start, and the score.
    pub fn standing(&self, position: &Position) -> Vec<String> {
        let mut notes = Vec::new();
        let ([first, second], covered) = (self.roles, position.state.covered);
        for side in (0..2).filter(|&side| covered[side] == 0) {
            notes.extend(self.starts[side].map(|start| {
                format!(
                    "The first piece of {} covers {}",
                    self.roles[side],
                    cell_name(start)
                )
            }));
        }
        if self.win == Win::MostCells {
            notes.push(format!(
                "Cells: {first} {}, {second} {}",
                covered[0], covered[1]
            ));
        }
        notes
    }

    /// How pictures show a piece of `side`. Where it matters who laid it, each side has a colour, and
    /// `second` has small letters.
    pub fn mark(&self, side: Side, piece: usize) -> Mark {
        let own = self.pieces[piece].mark();
        match self.is_impartial() && self.win != Win::MostCells {
            true => own,
            false => Mark::new(
                [own.letter, own.letter.to_ascii_lowercase()][side.index()],
                COLOURS[side.index()],
            ),
        }
    }
}

pub(crate) fn of(table: &Table, position: &Position) -> Picture {
    let (rules, [columns, rows]) = (&table.rules, table.rules.board.extent());
    let mut marks = vec![None; table.grid.squares.len()];
    for (side, laid) in position.pieces(table) {
        let own = table.of(laid);
        own.cells.iter().for_each(|cell| {
            marks[cell] = Some(rules.mark(side, own.piece.into()).of_copy(own.anchor))
        });
    }
    let cell = |&number: &usize| {
        let square @ [column, row] = table.grid.squares[number];
        Cell::new(
            cell_name(square),
            column as usize,
            rows - 1 - row as usize,
            marks[number],
        )
    };
    let mut picture = Picture::new(
        Style::Squares,
        table.grid.numbers.iter().map(cell).collect(),
    );
    picture.column_labels = (b'a'..)
        .take(columns)
        .map(|letter| char::from(letter).to_string())
        .collect();
    picture.row_labels = (1..=rows).rev().map(|row| row.to_string()).collect();
    let starts = rules.starts.into_iter().zip(COLOURS);
    picture
        .goals
        .extend(starts.filter_map(|(start, colour)| Some((rules.board.find(start?)?, colour))));
    picture.notes = notes(rules, position);
    picture
}

pub(crate) fn names(rules: &Rules, hand: u64) -> String {
    match hand {
        0 => "none".to_owned(),
        _ => Vec::from_iter(rules.pieces_of(hand).map(|piece| &piece.name[..])).join(" "),
    }
}

fn notes(rules: &Rules, position: &Position) -> Vec<String> {
    let mut notes = Vec::new();
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| rules.holder(side) == side.index())
    {
        let Some(copies) = rules.copies else { break };
        let left = |piece: usize| match copies - position.used[side.index()][piece] {
            _ if copies == 1 => rules.pieces[piece].name.clone(),
            count => format!("{}×{count}", rules.pieces[piece].name),
        };
        let left =
            Vec::from_iter(pardal_core::cpu::members(position.hand(side)).map(left)).join(" ");
        let whose = if rules.is_shared {
            "Unused".to_owned()
        } else {
            format!("Hand of {}", rules.roles[side.index()])
        };
        notes.push(format!(
            "{whose}: {}",
            if left.is_empty() { "none" } else { &left }
        ));
    }
    notes.extend(rules.standing(position));
    notes
}
