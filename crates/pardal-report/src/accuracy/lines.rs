//! The rows and columns that the tables of a run's analysis and of an exam share.

use pardal_core::{GameHandle, Side};

use super::record::Rate;
use crate::figures::side_name;
use crate::table::{Table, TableBuilder, Value};

/// What a table has a row for: each side, then both together.
pub(super) const SIDES: [Option<Side>; 3] = [Some(Side::First), Some(Side::Second), None];

pub(super) const DEFINITION: &str = "A decision is a move where some legal move would worsen the solved value (win, draw or loss), and a blunder is one that did.";

/// What was found of one agent on one side, or on both.
pub(super) struct Line<'a, T> {
    pub agent: &'a str,
    pub side: Option<Side>,
    pub role: &'static str,
    pub found: T,
}

impl<'a, T> Line<'a, T> {
    pub fn new(game: &GameHandle, agent: &'a str, side: Option<Side>, found: T) -> Self {
        Line {
            agent,
            side,
            role: side.map_or("both", |side| game.role(side)),
            found,
        }
    }
}

pub(super) fn leading_columns<'a, 'b, T>(
    game: &str,
    lines: &'a [Line<'b, T>],
) -> TableBuilder<'a, Line<'b, T>> {
    Table::of(lines)
        .column("game", "", |_| game)
        .column("agent", "Agent", |line| line.agent)
        .column("side", "", |line| side_name(line.side))
        .column("role", "As", |line| line.role)
}

pub(super) fn with_blunders<'a, 'b, T>(
    table: TableBuilder<'a, Line<'b, T>>,
    rate: fn(&T) -> Rate,
) -> TableBuilder<'a, Line<'b, T>> {
    table
        .column("decisions", "Decisions", |line| rate(&line.found).whole)
        .column("blunders", "Blunders", |line| rate(&line.found).part)
        .interval(
            ["blunder_rate", "blunder_low", "blunder_high"],
            "Blunder rate",
            Value::Percent,
            |line| rate(&line.found).estimate(),
        )
}

pub(super) fn as_text(tables: &[Table]) -> String {
    let texts: Vec<_> = tables
        .iter()
        .map(|table| format!("{}\n{}", table.title, table.text("  ")))
        .collect();
    texts.join("\n")
}
