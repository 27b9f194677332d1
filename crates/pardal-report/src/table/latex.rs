//! A table as LaTeX.

use super::{Column, Table, wrap};

/// A float holds about this many lines on one page.
const LINES_ON_A_PAGE: usize = 44;

/// About this many letters in `\footnotesize` fill a line of the standard classes.
const LETTERS_ON_A_LINE: usize = 80;

/// A column of names is never squeezed below this many letters.
const NARROWEST_TEXT: usize = 16;

/// How a table's columns are made to fit the width of a page.
struct Layout<'a> {
    /// A first column that is too wide and repeats itself, and so heads groups of rows instead.
    groups: Option<&'a Column>,
    columns: Vec<&'a Column>,
    /// Text of more letters is wrapped.
    limit: usize,
}

impl<'a> Layout<'a> {
    fn new(table: &'a Table) -> Layout<'a> {
        let mut columns: Vec<&Column> = table.shown().collect();
        let limit = text_limit(&columns);
        let repeats = |column: &Column| {
            2 * column.values.chunk_by(PartialEq::eq).count() <= column.values.len()
        };
        let groups = (columns.len() > 2 && letters(columns[0]) > limit && repeats(columns[0]))
            .then(|| columns.remove(0));
        Layout {
            groups,
            limit: text_limit(&columns),
            columns,
        }
    }

    fn wraps(&self, column: &Column) -> bool {
        column.is_text() && letters(column) > self.limit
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

    /// The rows, and about how many lines they take.
    fn body(&self, rows: usize) -> (String, usize) {
        let (mut body, mut lines) = (String::new(), 0);
        let wrapped: Vec<_> = self
            .columns
            .iter()
            .filter(|column| self.wraps(column))
            .collect();
        for row in 0..rows {
            if let Some(groups) = self
                .groups
                .filter(|groups| row == 0 || groups.values[row] != groups.values[row - 1])
            {
                let text = escape(&format!("{}: {}", groups.heading, groups.values[row]), true);
                let (space, span) = (
                    if row > 0 { "\\addlinespace\n" } else { "" },
                    self.columns.len(),
                );
                body += &format!(
                    "{space}\\multicolumn{{{span}}}{{@{{}}l}}{{\\makebox[0pt][l]{{\\bfseries {text}}}}} \\\\\n"
                );
                lines += 2;
            }
            let breakable =
                |column: &Column| wrapped.iter().any(|other| std::ptr::eq(**other, column));
            body += &self.line(|column| escape(&column.values[row].to_string(), breakable(column)));
            let longest = wrapped
                .iter()
                .map(|column| column.values[row].to_string().len())
                .max();
            lines += 1 + longest.unwrap_or(0) * 5 / 4 / self.limit;
        }
        (body, lines)
    }
}

impl Table {
    /// A float, or a `longtable` if it would not fit on a page.
    pub fn latex(&self) -> String {
        let layout = Layout::new(self);
        let (preamble, (body, lines)) = (layout.preamble(), layout.body(self.rows()));
        let head = format!("\\toprule\n{}\\midrule\n", layout.line(heading));
        let (title, note) = (escape(&self.title, false), escape(&self.note, false));
        let caption = format!(
            "\\caption[{{{title}}}]{{{title}. {note}}}\\label{{tab:{}}}",
            self.name
        );
        let size = "\\footnotesize\\setlength{\\tabcolsep}{3pt}";
        let array = if preamble.contains("array") {
            "array,"
        } else {
            ""
        };
        if lines > LINES_ON_A_PAGE {
            return format!(
                "% Needs \\usepackage{{{array}booktabs,longtable}}\n\\begingroup{size}\n\
                 \\setlength{{\\LTleft}}{{0pt plus 1fill minus 1fill}}\\setlength{{\\LTright}}{{\\LTleft}}\n\
                 \\begin{{longtable}}{{{preamble}}}\n{caption}\\\\\n{head}\\endfirsthead\n{head}\\endhead\n\
                 {body}\\bottomrule\n\\end{{longtable}}\n\\endgroup\n"
            );
        }
        // The box centres a table that is wider than the text.
        format!(
            "% Needs \\usepackage{{{array}booktabs}}\n\\begin{{table}}[htbp]\n{caption}\n\\smallskip{size}\n\
             \\makebox[\\linewidth]{{\\begin{{tabular}}{{{preamble}}}\n{head}{body}\\bottomrule\n\
             \\end{{tabular}}}}\n\\end{{table}}\n"
        )
    }
}

/// The width of a column in letters, if its heading has a word to a line.
fn letters(column: &Column) -> usize {
    let values = column
        .values
        .iter()
        .map(|value| value.to_string().chars().count());
    values
        .chain(column.heading.split(' ').map(|word| word.chars().count()))
        .max()
        .unwrap_or(0)
}

/// The most letters that a column of text may take for the table to fit on a line.
fn text_limit(columns: &[&Column]) -> usize {
    let widths: Vec<_> = columns
        .iter()
        .map(|column| (letters(column), column.is_text()))
        .collect();
    let total = |limit: usize| -> usize {
        widths
            .iter()
            .map(|&(width, is_text)| 1 + if is_text { width.min(limit) } else { width })
            .sum()
    };
    (NARROWEST_TEXT..LETTERS_ON_A_LINE)
        .rev()
        .find(|&limit| total(limit) <= LETTERS_ON_A_LINE)
        .unwrap_or(NARROWEST_TEXT)
}

/// The heading, in as many lines as keep it within its column's width.
fn heading(column: &Column) -> String {
    let lines = wrap(&column.heading, letters(column));
    let lines: Vec<_> = lines.iter().map(|line| escape(line, false)).collect();
    match (lines.as_slice(), if column.is_text() { 'l' } else { 'r' }) {
        ([line], _) => line.clone(),
        (_, side) => format!(
            r"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}{}\end{{tabular}}",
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
