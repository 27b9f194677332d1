//! Each agent's results against the others, as a table and as bars.

use pardal_core::Side;
use pardal_draw::{Axis, Chart, Intervals};
use pardal_stats::Estimate;

use crate::results::{Results, SIDES};
use crate::table::{Table, Value};

pub(super) fn table(game: &Results) -> Table {
    Table::of(&game.standings())
        .subjects("Side", |row| &row.subject)
        .column("games", "Games", |row| row.counts.games())
        .column("wins", "Its wins", |row| row.counts.wins)
        .column("draws", "Its draws", |row| row.counts.draws)
        .column("losses", "Its losses", |row| row.counts.losses)
        .column("win_rate", "Win rate", |row| {
            row.counts.win_rate().map(Value::Percent)
        })
        .interval(
            ["score", "score_low", "score_high"],
            "Score",
            Value::Percent,
            |row| row.score,
        )
        .foremost()
        .column_unless_zero("move_cap_draws", "Drawn by cap", |row| {
            row.counts.move_cap_draws
        })
        .column_unless_zero("forfeit_wins", "Won by forfeit", |row| {
            row.counts.forfeit_wins
        })
        .column_unless_zero("forfeit_losses", "Lost by forfeit", |row| {
            row.counts.forfeit_losses
        })
        .finish(
            game.file("standings"),
            game.title("Standings"),
            format!(
                "The results of each row's agent against the other agents; self-play is left out. \
                 A score counts a draw as half a win. In brackets: {}.",
                game.intervals()
            ),
        )
}

pub(super) fn chart(game: &Results) -> Chart {
    let agents = game.ranking();
    let axis = Axis::percent("Score (a draw counts half)")
        .range(0.0, 1.0)
        .reference(0.5);
    let bars = Intervals::bars(axis, agents.iter().map(|&agent| game.agent(agent)));
    let alone = agents.len() == 1;
    let bars = game.by_side(bars, &agents, &SIDES[..2], |agent, sides| {
        match (alone, sides) {
            (false, _) => game.standing(agent, sides),
            (true, Some(Side::First)) => game.score(0),
            (true, _) => game.score(0).map(|score| Estimate {
                value: 1.0 - score.value,
                low: 1.0 - score.high,
                high: 1.0 - score.low,
            }),
        }
    });
    Chart::new(game.title("Score by agent and side"), bars)
        .subtitle(if alone {
            "The one agent against itself"
        } else {
            "Each agent against the others; self-play is left out"
        })
        .note(format!("Whiskers: {}.", game.intervals()))
}
