//! What the tables of a run's analysis and of an exam share.

use super::Rate;
use crate::table::{Table, TableBuilder, Value};

pub(super) const DEFINITION: &str = "A decision is a move where some legal move would worsen the solved value (win, draw or loss), and a blunder is one that did.";

pub(super) fn with_blunders<Row>(
    table: TableBuilder<'_, Row>,
    rate: fn(&Row) -> Rate,
) -> TableBuilder<'_, Row> {
    table
        .column("decisions", "", |row| rate(row).whole)
        .column("blunders", "", |row| rate(row).part)
        .interval(
            ["blunder_rate", "blunder_low", "blunder_high"],
            "Blunder rate",
            Value::Percent,
            |row| rate(row).estimate(),
        )
        // Readers get the rate first, so that a phone shows it.
        .column("", "Blunders", |row| rate(row).part)
        .column("", "Decisions", |row| rate(row).whole)
}

pub(super) fn as_text<'a>(tables: impl IntoIterator<Item = &'a Table>) -> String {
    let texts: Vec<_> = tables
        .into_iter()
        .map(|table| format!("{}\n{}", table.title, table.text("  ")))
        .collect();
    texts.join("\n")
}
