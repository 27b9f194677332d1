//! A table as LaTeX.

mod paper;

use std::ops::Range;

use super::{Column, Table, Value};

/// A float holds about this many lines on one page.
const LINES_ON_A_PAGE: usize = 44;

/// About this many letters in `\footnotesize` fill a line of the standard classes.
const LETTERS_ON_A_LINE: usize = 80;

/// A column of names is never squeezed below this many letters.
const NARROWEST_TEXT: usize = 16;

const SIZE: &str = r"\footnotesize\setlength{\tabcolsep}{3pt}";

/// How a table's columns are made to fit the width of a page.
struct Layout<'a> {
    /// A first column that is too wide and repeats itself, and so heads groups of rows instead.
    groups: Option<&'a Column>,
    columns: Vec<&'a Column>,
    /// Text of more letters is wrapped.
    limit: usize,
    /// Whether an interval stands below its value.
    stacks: bool,
}

impl<'a> Layout<'a> {
    /// `room` is the letters on a line.
    fn new(table: &'a Table, room: usize, stacks: bool) -> Layout<'a> {
        let mut layout = Layout {
            groups: None,
            columns: table.shown().collect(),
            limit: 0,
            stacks,
        };
        layout.limit = layout.text_limit(room);
        let repeats = |column: &Column| {
            2 * column.values.chunk_by(PartialEq::eq).count() <= column.values.len()
        };
        let columns = &layout.columns;
        if columns[0].heading == Table::GROUPS
            || (columns.len() > 2 && layout.wraps(columns[0]) && repeats(columns[0]))
        {
            layout.groups = Some(layout.columns.remove(0));
            layout.limit = layout.text_limit(room);
        }
        layout
    }

    /// The lines of a cell, but for wrapping.
    fn cell(&self, value: &Value) -> Vec<String> {
        let text = value.to_string();
        match (value, text.find(" (")) {
            (Value::Worded(..), Some(at)) if self.stacks => {
                vec![text[..at].to_owned(), text[at + 1..].to_owned()]
            }
            _ => vec![text],
        }
    }

    /// The width of a column in letters, if its heading is broken wherever it can be.
    fn letters(&self, column: &Column) -> usize {
        let lines = column.values.iter().flat_map(|value| self.cell(value));
        (lines.chain(heading_lines(&column.heading, 0)))
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
    }

    /// The letters on a line, as a function of the most that a column of text may take.
    fn width(&self) -> impl Fn(usize) -> usize + use<> {
        let measure = |column: &&Column| (self.letters(column), column.is_text());
        let widths = Vec::from_iter(self.columns.iter().map(measure));
        move |limit| {
            let each = widths.iter();
            each.map(|&(width, is_text)| 1 + if is_text { width.min(limit) } else { width })
                .sum()
        }
    }

    /// The most letters that a column of text may take for the table to fit on a line.
    fn text_limit(&self, room: usize) -> usize {
        let (width, mut limits) = (self.width(), (NARROWEST_TEXT..room).rev());
        (limits.find(|&limit| width(limit) <= room)).unwrap_or(NARROWEST_TEXT)
    }

    fn wraps(&self, column: &Column) -> bool {
        column.is_text() && self.letters(column) > self.limit
    }

    fn preamble(&self) -> String {
        let kind = |column: &&Column| match (self.wraps(column), column.is_text()) {
            (true, _) => format!(
                r">{{\raggedright\arraybackslash}}p{{{:.1}em}}",
                0.53 * self.limit as f64
            ),
            (false, true) => "l".to_owned(),
            (false, false) => "r".to_owned(),
        };
        format!(
            "@{{}}{}@{{}}",
            self.columns.iter().map(kind).collect::<String>()
        )
    }

    fn line(&self, cell: impl Fn(&Column) -> String) -> String {
        self.columns
            .iter()
            .map(|column| cell(column))
            .collect::<Vec<_>>()
            .join(" & ")
            + " \\\\\n"
    }

    fn head(&self) -> String {
        let heading = |column: &Column| {
            let room = self.letters(column);
            let room = if self.wraps(column) { self.limit } else { room };
            let lines = heading_lines(&column.heading, room);
            stacked(&lines, column, 'b', false)
        };
        format!("\\toprule\n{}\\midrule\n", self.line(heading))
    }

    /// These rows, and about how many lines each takes.
    fn body(&self, rows: Range<usize>) -> (String, Vec<usize>) {
        let (mut body, mut lines) = (String::new(), Vec::new());
        let wrapped: Vec<_> = self
            .columns
            .iter()
            .filter(|column| self.wraps(column))
            .collect();
        let top = rows.start;
        for row in rows {
            let mut above = 0;
            if let Some(groups) = self
                .groups
                .filter(|groups| row == top || groups.values[row] != groups.values[row - 1])
            {
                let text = match groups.heading.as_str() {
                    Table::GROUPS => escape(&groups.values[row].to_string(), true),
                    heading => escape(&format!("{heading}: {}", groups.values[row]), true),
                };
                let (space, span) = (
                    if row > top { "\\addlinespace\n" } else { "" },
                    self.columns.len(),
                );
                body += &format!(
                    "{space}\\multicolumn{{{span}}}{{@{{}}l}}{{\\makebox[0pt][l]{{\\bfseries {text}}}}} \\\\\n"
                );
                above = 2;
            }
            let breakable =
                |column: &Column| wrapped.iter().any(|other| std::ptr::eq(**other, column));
            body += &self.line(|column| {
                stacked(
                    &self.cell(&column.values[row]),
                    column,
                    't',
                    breakable(column),
                )
            });
            let longest = wrapped
                .iter()
                .map(|column| column.values[row].to_string().len())
                .max();
            let more = longest.unwrap_or(0) * 5 / 4 / self.limit;
            lines.push(above + 1 + more.max(self.stacks.into()));
        }
        (body, lines)
    }
}

impl Table {
    /// The heading of a first column whose values always head groups of rows in LaTeX.
    pub const GROUPS: &str = "Group";

    /// A float, or a `longtable` if it would not fit on a page.
    pub fn latex(&self) -> String {
        let layout = Layout::new(self, LETTERS_ON_A_LINE, false);
        let (preamble, head) = (layout.preamble(), layout.head());
        let ((body, lines), caption) = (layout.body(0..self.rows()), self.caption());
        let array = if preamble.contains("array") {
            "array,"
        } else {
            ""
        };
        if lines.iter().sum::<usize>() > LINES_ON_A_PAGE {
            return format!(
                "% Needs \\usepackage{{{array}booktabs,longtable}}\n\\begingroup{SIZE}\n\
                 \\setlength{{\\LTleft}}{{0pt plus 1fill minus 1fill}}\\setlength{{\\LTright}}{{\\LTleft}}\n\
                 \\begin{{longtable}}{{{preamble}}}\n{caption}\\\\\n{head}\\endfirsthead\n{head}\\endhead\n\
                 {body}\\bottomrule\n\\end{{longtable}}\n\\endgroup\n"
            );
        }
        // The box centres a table that is wider than the text.
        format!(
            "% Needs \\usepackage{{{array}booktabs}}\n\\begin{{table}}[htbp]\n{caption}\n\\smallskip{SIZE}\n\
             \\makebox[\\linewidth]{{\\begin{{tabular}}{{{preamble}}}\n{head}{body}\\bottomrule\n\
             \\end{{tabular}}}}\n\\end{{table}}\n"
        )
    }

    fn caption(&self) -> String {
        let text = format!("{}. {}", self.title, self.note);
        caption(&self.title, &text, &format!("tab:{}", self.name))
    }
}

/// A caption with its label. A list of figures or tables shows only `title`.
pub(crate) fn caption(title: &str, text: &str, label: &str) -> String {
    let [title, text] = [title, text].map(|text| escape(text, false));
    format!("\\caption[{{{title}}}]{{{text}}}\\label{{{label}}}")
}

/// A heading in lines of at most `room` letters, as far as its spaces and punctuation allow.
fn heading_lines(heading: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in heading.split_inclusive([' ', ':', ',', '=', '-']) {
        match lines.last_mut() {
            Some(line) if line.chars().chain(piece.trim_end().chars()).count() <= room => {
                line.push_str(piece);
            }
            _ => lines.push(piece.to_owned()),
        }
    }
    lines
        .iter()
        .map(|line| line.trim_end().to_owned())
        .collect()
}

/// Lines as one cell of `column`, level with its row at the top (`t`) or at the bottom (`b`).
fn stacked(lines: &[String], column: &Column, level: char, breakable: bool) -> String {
    let lines = Vec::from_iter(lines.iter().map(|line| escape(line, breakable)));
    match (lines.as_slice(), if column.is_text() { 'l' } else { 'r' }) {
        ([line], _) => line.clone(),
        (_, side) => format!(
            r"\begin{{tabular}}[{level}]{{@{{}}{side}@{{}}}}{}\end{{tabular}}",
            lines.join(r"\\")
        ),
    }
}

/// Text that prints as it reads, in any font encoding; if `breakable`, a spec may span lines.
fn escape(text: &str, breakable: bool) -> String {
    let mut escaped = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            // At the start of a row these would be taken as arguments of the `\\` before them.
            '[' | ']' | '*' => escaped.extend(['{', letter, '}']),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '`' => escaped.push_str(r"\textasciigrave{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            '"' => escaped.push_str(r"\texttt{\char34}"),
            _ if pardal_core::words::ISOLATES.contains(&letter) => {}
            '−' => escaped.push_str("$-$"),
            '–' => escaped.push_str("--"),
            '-' | '\'' | ',' if letters.peek() == Some(&letter) => {
                escaped.extend([letter, '{', '}'])
            }
            _ => escaped.push(letter),
        }
        if breakable && matches!(letter, ':' | ',' | '=' | '_' | '/') {
            escaped.push_str(r"\allowbreak{}");
        }
    }
    escaped
}
