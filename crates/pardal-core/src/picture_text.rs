//! Draws a picture in text.

use std::fmt::Write;

use crate::{Cell, Picture, Style};

/// One character of the drawing, with its background if it has one.
type Glyph = (char, Option<[u8; 3]>);

impl Picture {
    /// The board and its notes as lines of text; with `colour`, marks get ANSI backgrounds.
    pub fn to_text(&self, colour: bool) -> String {
        let (across, down) = match self.style {
            Style::Squares => (if colour { 3 } else { 2 }, 1),
            Style::Points => (4, 2),
        };
        let margin = self
            .row_labels
            .iter()
            .map(|label| label.chars().count())
            .max()
            .unwrap_or(0);
        let mut text = String::new();
        let mut line = |label: &str, glyphs: &[Glyph]| {
            let mut line = format!("{label:>margin$}");
            // Without labels, the column kept for a mark's left background would be an indent.
            let skipped = usize::from(margin == 0 && !colour);
            glyphs
                .iter()
                .skip(skipped)
                .for_each(|&glyph| write_glyph(&mut line, glyph, colour));
            text.push_str(line.trim_end());
            text.push('\n');
        };
        let mut canvas = self.canvas(across, down, colour);
        if self.names_cells {
            self.add_key(&mut canvas, across, down);
        }
        for (y, glyphs) in canvas.iter().enumerate() {
            let label = self.row_labels.get(y / down).filter(|_| y % down == 0);
            line(label.map_or("", String::as_str), glyphs);
        }
        if !self.column_labels.is_empty() {
            let labels = self
                .column_labels
                .iter()
                .map(|label| format!("{label:<across$}"));
            let labels = format!(" {}", labels.collect::<String>());
            line(
                "",
                &labels
                    .chars()
                    .map(|letter| (letter, None))
                    .collect::<Vec<_>>(),
            );
        }
        self.notes
            .iter()
            .fold(text, |text, note| text + note + "\n")
    }

    /// Puts each cell's name at its place in a second drawing, to the right of the board.
    fn add_key(&self, canvas: &mut [Vec<Glyph>], across: usize, down: usize) {
        let left = canvas.first().map_or(0, Vec::len) + across - 1;
        for cell in &self.cells {
            let (x, y) = self.place(cell, across, down);
            let row = &mut canvas[y];
            for (x, letter) in (left + x..).zip(cell.name.chars()) {
                row.resize(row.len().max(x + 1), (' ', None));
                row[x] = (letter, None);
            }
        }
    }

    /// The character and the line that are nearest to a cell.
    fn place(&self, cell: &Cell, across: usize, down: usize) -> (usize, usize) {
        let along = |steps: usize, offset: i8, size: usize| {
            let offset = if self.style == Style::Points {
                offset
            } else {
                0
            };
            ((100 * steps).saturating_add_signed(offset.into()) * size + 50) / 100
        };
        let [right, below] = cell.offset;
        (
            1 + along(cell.column, right, across),
            along(cell.row, below, down),
        )
    }

    fn canvas(&self, across: usize, down: usize, colour: bool) -> Vec<Vec<Glyph>> {
        let place = |index: usize| self.place(&self.cells[index], across, down);
        let (width, height) = (0..self.cells.len())
            .map(place)
            .fold((1, 0), |most, (x, y)| {
                (most.0.max(x + across), most.1.max(y + 1))
            });
        let mut canvas = vec![vec![(' ', None); width]; height];
        for &[one, other] in &self.lines {
            let ((x0, y0), (x1, y1)) = (place(one), place(other));
            if y0.abs_diff(y1) <= 1 {
                // With no line of text between its ends, it runs along the foot of the upper one.
                let (stroke, row) = (if y0 == y1 { '-' } else { '_' }, &mut canvas[y0.min(y1)]);
                (x0.min(x1) + 2..x0.max(x1) - 1).for_each(|x| row[x] = (stroke, None));
                continue;
            }
            let slant = if (x1 > x0) == (y1 > y0) { '\\' } else { '/' };
            let stroke = if x0 == x1 { '|' } else { slant };
            for (y, row) in canvas
                .iter_mut()
                .enumerate()
                .take(y0.max(y1))
                .skip(y0.min(y1) + 1)
            {
                let x = (x0 * y.abs_diff(y1) + x1 * y.abs_diff(y0)) / y0.abs_diff(y1);
                row[x] = (stroke, None);
            }
        }
        for (index, cell) in self.cells.iter().enumerate() {
            let (x, y) = place(index);
            let background = cell.mark.filter(|_| colour).map(|mark| mark.colour);
            if background.is_some() {
                canvas[y][x - 1..=x + 1].fill((' ', background));
            }
            canvas[y][x] = (cell.mark.map_or('.', |mark| mark.letter), background);
        }
        canvas
    }
}

fn write_glyph(line: &mut String, (character, background): Glyph, colour: bool) {
    match background.filter(|_| colour) {
        None => line.push(character),
        Some(rgb) => {
            // The 6×6×6 cube of the 256-colour palette, which nearly every terminal has.
            let level = |channel: u8| {
                if channel < 48 {
                    0
                } else {
                    ((channel - 35) / 40).max(1)
                }
            };
            let code = 16 + 36 * level(rgb[0]) + 6 * level(rgb[1]) + level(rgb[2]);
            let _ = write!(line, "\x1b[38;5;16;48;5;{code}m{character}\x1b[0m");
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cell, Mark, Picture, Style};

    #[test]
    fn colour_changes_backgrounds_and_keeps_the_letters() {
        let mark = Some(Mark::new('X', [255, 135, 0]));
        let cells = vec![Cell::new("a", 0, 0, mark), Cell::new("b", 2, 0, None)];
        let picture = Picture::new(Style::Squares, cells);
        assert_eq!(picture.to_text(false), "X   .\n");
        assert!(
            picture
                .to_text(true)
                .contains("\x1b[38;5;16;48;5;208mX\x1b[0m")
        );
    }
}
