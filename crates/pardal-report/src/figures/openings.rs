//! How each opening of a list turned out.

use pardal_core::Side;
use pardal_draw::{Axis, Chart, Intervals};
use pardal_stats::{Dependence, Estimate};

use super::measure;
use crate::output::Figures;
use crate::results::Results;
use crate::table::{Table, Value, estimate_text};
use crate::totals::Opening;

pub(super) const NAME: &str = "by-opening";

/// A chart of more openings than this would not fit on a page.
const MOST_CHARTED: usize = 40;

/// Given their opening, games are independent.
fn score(opening: &Opening) -> Option<Estimate> {
    opening.score.estimate_given(Dependence::None)
}

pub(super) fn add(game: &Results, figures: &mut Figures) {
    let scored = game
        .totals
        .openings
        .iter()
        .filter_map(|opening| Some((opening.moves.as_str(), score(opening)?)));
    let mut ranked: Vec<_> = scored.collect();
    ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let (Some(best), Some(worst)) = (ranked.first(), ranked.last()) else {
        return;
    };
    let [highest, lowest] = [best, worst]
        .map(|(moves, score)| format!("{} after “{moves}”", estimate_text(*score, Value::Percent)));
    figures.findings.push(format!(
        "Over the listed openings, the score {} runs from {lowest} to {highest}.",
        game.playing(Side::First)
    ));
    figures.tables.push(table(game));
    if ranked.len() <= MOST_CHARTED {
        figures.charts.push(game.named(NAME, chart(game, &ranked)));
    }
}

fn table(game: &Results) -> Table {
    let [first, second] = Side::BOTH.map(|side| game.role(side));
    Table::of(&game.totals.openings)
        .column("game", "", |_| game.label())
        .column("opening", "Opening", |opening| opening.moves.as_str())
        .column("games", "Games", |opening| opening.sums.counts.games())
        .column("first_wins", format!("Won by {first}"), |opening| opening.sums.counts.wins)
        .column("draws", "Drawn", |opening| opening.sums.counts.draws)
        .column("second_wins", format!("Won by {second}"), |opening| opening.sums.counts.losses)
        .interval(["first_score", "low", "high"], format!("Score of {first}"), Value::Percent, score)
        .foremost()
        .column("mean_plies", "Mean plies", |opening| opening.sums.mean_plies())
        .column_unless_zero("mean_captures", "Mean captures", |opening| opening.sums.mean_captures())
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
