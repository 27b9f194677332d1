//! A table as LaTeX.

use super::{Column, Table, wrap};

/// A float holds about this many rows on one page.
const ROWS_ON_A_PAGE: usize = 40;

/// About this many letters in `\footnotesize` fill a line of the standard classes.
const LETTERS_ON_A_LINE: usize = 84;

/// A column of names is never squeezed below this many letters.
const NARROWEST_TEXT: usize = 11;

impl Table {
    /// A float, or a `longtable` if it has many rows.
    pub fn latex(&self) -> String {
        let columns: Vec<&Column> = self.shown().collect();
        let limit = text_limit(&columns);
        let wraps: Vec<bool> = columns
            .iter()
            .map(|column| column.is_text() && letters(column) > limit)
            .collect();
        let layout: String = (columns.iter().zip(&wraps))
            .map(|(column, wraps)| match (wraps, column.is_text()) {
                (true, _) => format!(
                    r">{{\raggedright\arraybackslash}}p{{{:.1}em}}",
                    0.53 * limit as f64
                ),
                (false, true) => "l".to_owned(),
                (false, false) => "r".to_owned(),
            })
            .collect();
        let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
        let head = format!(
            "\\toprule\n{}\\midrule\n",
            line(columns.iter().map(|column| heading(column)).collect())
        );
        let body: String = (0..self.rows())
            .map(|row| {
                line(
                    columns
                        .iter()
                        .zip(&wraps)
                        .map(|(column, &wraps)| escape(&column.values[row].to_string(), wraps))
                        .collect(),
                )
            })
            .collect();
        let (title, note) = (escape(&self.title, false), escape(&self.note, false));
        let caption = format!(
            "\\caption[{{{title}}}]{{{title}. {note}}}\\label{{tab:{}}}",
            self.name
        );
        let size = "\\footnotesize\\setlength{\\tabcolsep}{3pt}";
        let arrays = if wraps.contains(&true) { "array," } else { "" };
        if self.rows() > ROWS_ON_A_PAGE {
            return format!(
                "% Needs \\usepackage{{{arrays}booktabs,longtable}}\n\\begingroup{size}\n\
                 \\begin{{longtable}}{{@{{}}{layout}@{{}}}}\n{caption}\\\\\n{head}\\endfirsthead\n{head}\\endhead\n\
                 {body}\\bottomrule\n\\end{{longtable}}\n\\endgroup\n"
            );
        }
        // The box centres a table that is wider than the text.
        format!(
            "% Needs \\usepackage{{{arrays}booktabs}}\n\\begin{{table}}[htbp]\n{caption}\n\\smallskip{size}\n\
             \\makebox[\\linewidth]{{\\begin{{tabular}}{{@{{}}{layout}@{{}}}}\n{head}{body}\\bottomrule\n\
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
