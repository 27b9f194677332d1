//! A table for a paper with columns, where `longtable` does not work.

use super::{Layout, SIZE, Table, escape};

/// About the width of a letter or digit in `\footnotesize`, in points.
const LETTER: f64 = 4.0;

/// A column of at most this many points is taken to have another beside it.
const WIDEST_OF_TWO: f64 = 290.0;

/// The lines of a table that a page of the standard classes holds besides its head. The caption
/// takes some of them.
const LINES: usize = 50;

impl Table {
    /// One float, or several if a page would not hold it. It spans both columns unless it fits in
    /// one of `width` points, and shrinks if it is still too wide.
    pub fn latex_for_column(&self, width: f64) -> String {
        let column = (width / LETTER) as usize;
        let mut forms = vec![("table", column, false), ("table", column, true)];
        if width <= WIDEST_OF_TWO {
            forms.extend([("table*", 2 * column, false), ("table*", 2 * column, true)]);
        }
        let fits = |&&(_, room, stacks): &&(&str, usize, bool)| {
            let layout = Layout::new(self, room, stacks);
            layout.width()(layout.limit) <= room
        };
        let &(float, room, stacks) = forms.iter().find(fits).unwrap_or(&forms[forms.len() - 1]);
        let layout = Layout::new(self, room, stacks);
        let (preamble, head) = (layout.preamble(), layout.head());

        let mut text = "% Needs \\usepackage{array,booktabs,graphicx}\n".to_owned();
        let (_, lines) = layout.body(0..self.rows());
        let mut top = 0;
        while top < self.rows() {
            let caption = match top {
                0 => self.caption(),
                // It goes on under the same number.
                _ => format!(
                    "\\addtocounter{{table}}{{-1}}\\caption[]{{{}, continued.}}",
                    escape(&self.title, false)
                ),
            };
            // A caption's letters are wider than the table's, and its lines taller.
            let mut used = 2 + 3 * caption.len() / (2 * room);
            let fitting = lines[top..].iter().take_while(|&lines| {
                used += lines;
                used <= LINES
            });
            let end = top + fitting.count().max(1);
            let (body, _) = layout.body(top..end);
            text += &format!(
                "\\begin{{{float}}}[tp]\n{caption}\n\\smallskip\\centering{SIZE}\n\
                 \\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n\
                 \\begin{{tabular}}{{{preamble}}}\n{head}{body}\\bottomrule\n\\end{{tabular}}}}\n\\end{{{float}}}\n"
            );
            top = end;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_caption_leaves_a_float_fewer_rows_and_the_next_keeps_its_number() {
        let latex = |note: &str| {
            let table = Table::of(&["row"; 44]).column("", "Name", |&row| row);
            table.finish("rows", "Rows", note).latex_for_column(238.0)
        };
        assert_eq!(latex("A note.").matches(r"\begin{table}").count(), 1);
        let long = latex(&"A note. ".repeat(60));
        assert_eq!(long.matches(r"\begin{table}").count(), 2);
        assert_eq!(long.matches(r"\addtocounter{table}{-1}").count(), 1);
        assert_eq!(long.matches("row \\\\").count(), 44);
    }
}
