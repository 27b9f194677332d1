//! Separators between cells, and blank lines between rows.

use std::collections::BTreeSet;

use super::{Row, is_blank};

const SEPARATORS: [(char, &str); 4] = [
    ('\t', "tabs"),
    (',', "commas"),
    (';', "semicolons"),
    ('|', "bars"),
];

/// The rows without whatever only keeps their cells apart.
pub(super) fn close_up(rows: &[Row], notes: &mut Vec<String>) -> Vec<Row> {
    let split = SEPARATORS.iter().find_map(|&(separator, name)| {
        let is_used = rows.iter().any(|row| row.contains(&separator));
        let fields = rows.iter().map(|row| fields(row, separator));
        is_used.then(|| Some((fields.collect::<Option<_>>()?, name)))?
    });
    let rows = match split.or_else(|| Some((without_spaces(rows)?, "spaces"))) {
        Some((rows, name)) => {
            notes.push(format!("the {name} between the cells are left out"));
            rows
        }
        None => rows.to_vec(),
    };
    let filled = (0..rows.len()).filter(|&line| !is_blank(&rows[line]));
    let Some(kept) = kept_places(filled.collect()) else {
        return rows;
    };
    notes.push("the blank lines between the rows are left out".to_owned());
    kept.into_iter().map(|line| rows[line].clone()).collect()
}

/// A row as a spreadsheet saves it, if no field has more than one symbol. An empty one is no cell.
fn fields(row: &Row, separator: char) -> Option<Row> {
    let symbol = |field: &[char]| {
        let mut shown = field.iter().filter(|found| !matches!(found, ' ' | '"'));
        let first = *shown.next().unwrap_or(&' ');
        shown.next().is_none().then_some(first)
    };
    row.split(|&found| found == separator).map(symbol).collect()
}

fn without_spaces(rows: &[Row]) -> Option<Vec<Row>> {
    let shown = rows.iter().flat_map(|row| row.iter().enumerate());
    let filled = shown.filter_map(|(column, &found)| (found != ' ').then_some(column));
    let kept = kept_places(filled.collect())?;
    let close = |row: &Row| Row::from_iter(kept.iter().map_while(|&at| row.get(at).copied()));
    Some(rows.iter().map(close).collect())
}

/// The columns or lines to keep, if no two of the filled ones are neighbours. The smallest gap is
/// then one step, so a gap of twice that still holds an empty column or row.
fn kept_places(filled: BTreeSet<usize>) -> Option<Vec<usize>> {
    let gaps = || filled.iter().zip(filled.iter().skip(1));
    let step = gaps().map(|(from, to)| to - from).min()?;
    let kept = gaps().flat_map(|(&from, &to)| (from..=to - step).step_by(step));
    (step > 1).then(|| kept.chain(filled.last().copied()).collect())
}
