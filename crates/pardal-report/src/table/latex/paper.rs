//! A table for a paper with columns, where `longtable` does not work.

use super::{LINES_ON_A_PAGE, Layout, SIZE, Table, escape};

/// About the width of a letter or digit in `\footnotesize`, in points.
const LETTER: f64 = 4.0;

/// A column of at most this many points is taken to have another beside it.
const WIDEST_OF_TWO: f64 = 290.0;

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
            let mut used = 0;
            let fitting = lines[top..].iter().take_while(|&lines| {
                used += lines;
                used <= LINES_ON_A_PAGE
            });
            let end = top + fitting.count().max(1);
            let caption = match top {
                0 => self.caption(),
                _ => format!("\\caption[]{{{}, continued.}}", escape(&self.title, false)),
            };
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
