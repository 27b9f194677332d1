//! A table as text for a terminal, and as Markdown.

use pardal_core::words::isolated;
use unicode_width::UnicodeWidthStr;

use super::Table;

impl Table {
    /// The heading row and then each row, with cells padded to their column's width.
    fn padded(&self, escape: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut lines = vec![Vec::new(); self.rows() + 1];
        for column in self.shown() {
            let values = column.values.iter().map(ToString::to_string);
            let cells: Vec<_> = [column.heading.clone()]
                .into_iter()
                .chain(values)
                .map(|cell| escape(&cell))
                .collect();
            let width = cells.iter().map(|cell| cell.width()).fold(3, usize::max);
            let is_text = column.is_text();
            for (line, cell) in lines.iter_mut().zip(cells) {
                let padding = " ".repeat(width - cell.width());
                line.push(if is_text {
                    cell + &padding
                } else {
                    padding + &cell
                });
            }
        }
        lines
    }

    /// The table without its title and note, each line after `indent`.
    pub fn text(&self, indent: &str) -> String {
        let line = |cells: Vec<String>| format!("{indent}{}\n", cells.join("  ").trim_end());
        self.padded(isolated).into_iter().map(line).collect()
    }

    pub fn markdown(&self) -> String {
        let mut lines = self.padded(escape_markdown);
        let rule = self.shown().zip(&lines[0]).map(|(column, heading)| {
            let dashes = "-".repeat(heading.width() - 1);
            dashes + if column.is_text() { "-" } else { ":" }
        });
        lines.insert(1, rule.collect());
        let rows: String = lines
            .iter()
            .map(|cells| format!("| {} |\n", cells.join(" | ")))
            .collect();
        format!(
            "**{}**\n\n{rows}\n{}\n",
            escape_markdown(&self.title),
            escape_markdown(&self.note)
        )
    }
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            // Not every Markdown takes a backslash before these three.
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Breaks `text` at spaces into lines of at most `width` columns, or else of one word.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
