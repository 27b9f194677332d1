//! How each opening of a list turned out.

use pardal_core::Side;
use pardal_draw::{Axis, Chart, Intervals};
use pardal_stats::Estimate;

use super::measure;
use crate::OpeningResult;
use crate::output::Figures;
use crate::results::Results;
use crate::table::{Table, Value, estimate_text};

pub(super) const NAME: &str = "by-opening";

/// A chart of more openings than this would not fit on a page.
const MOST_CHARTED: usize = 40;

pub(super) fn add(game: &Results, figures: &mut Figures) {
    let rows = game.by_opening();
    let scored = (rows.iter()).filter_map(|row| Some((row.opening.as_str(), row.first_score?)));
    let mut ranked: Vec<_> = scored.collect();
    ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let (Some(best), Some(worst)) = (ranked.first(), ranked.last()) else {
        return;
    };
    figures.tables.push(table(game, &rows));
    if ranked.len() == 1 {
        return;
    }
    let [highest, lowest] = [best, worst]
        .map(|(moves, score)| format!("{} after “{moves}”", estimate_text(*score, Value::Percent)));
    let found = match best.1.value == worst.1.value {
        true => format!("is {} after each", Value::Percent(best.1.value)),
        false => format!("runs from {lowest} to {highest}"),
    };
    figures.findings.push(format!(
        "Over the listed openings, the score {} {found}.",
        game.playing(Side::First)
    ));
    if ranked.len() <= MOST_CHARTED {
        figures.charts.push(game.named(NAME, chart(game, &ranked)));
    }
}

fn table(game: &Results, rows: &[OpeningResult]) -> Table {
    let [first, second] = Side::BOTH.map(|side| game.role(side));
    Table::of(rows)
        .column("game", "", |row| row.game.as_str())
        .column("opening", "Opening", |row| row.opening.as_str())
        .column("games", "Games", |row| row.counts.games())
        .column("first_wins", format!("Won by {first}"), |row| row.counts.wins)
        .column("draws", "Drawn", |row| row.counts.draws)
        .column("second_wins", format!("Won by {second}"), |row| row.counts.losses)
        .interval(["first_score", "low", "high"], format!("Score of {first}"), Value::Percent, |row| row.first_score)
        .foremost()
        .column("mean_plies", "Mean plies", |row| Value::mean(row.mean_plies))
        .column_unless_zero("mean_captures", "Mean captures", |row| Value::mean(row.mean_captures))
        .finish(
            game.file(NAME),
            game.title("Results by opening"),
            "All pairings together. A score counts a draw as half a win. In brackets: 95% intervals.",
        )
}

fn chart(game: &Results, ranked: &[(&str, Estimate)]) -> Chart {
    let playing = game.playing(Side::First);
    let axis = Axis::percent(format!("Score {playing}")).reference(0.5);
    let points = Intervals::points(axis, ranked.iter().map(|&(moves, _)| moves))
        .series("", ranked.iter().map(|&(_, score)| Some(measure(score))));
    Chart::new(game.title("Score by opening"), points)
        .subtitle(format!(
            "Of the agent playing {playing}, in all pairings together"
        ))
        .note("A draw counts half. Whiskers: 95% intervals.")
}
