//! Each agent's results against the others, as a table and as bars.

use pardal_draw::{Axis, Chart, Intervals};

use crate::results::{Results, SIDES};
use crate::table::{Table, Value};

pub(super) fn table(game: &Results) -> Table {
    let rows = game.standings();
    let mut table = Table::of(&rows)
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
            if game.counts_self_play() {
                "Score without self-play"
            } else {
                "Score"
            },
            Value::Percent,
            |row| row.score,
        );
    let mut opening = "The results";
    if game.counts_self_play() {
        opening = "The first score compares the agents of a side: it is against all agents of the \
                    other side, the row's own too. The rest are the results";
        table = table.column("", "Score against all", |row| {
            let mut agents = game.ranking().into_iter();
            let agent = agents.find(|&agent| game.key(agent) == row.subject.agent)?;
            Some(Value::estimate(
                game.side_score(agent, row.subject.side?)?,
                Value::Percent,
            ))
        });
    }
    table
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
                "{opening} of each row's agent against the other agents; self-play is left \
                 out. A score counts a draw as half a win. In brackets: {}.",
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
    let bars = game.by_side(bars, &agents, &SIDES[..2], |agent, side| {
        game.side_score(agent, side?)
    });
    Chart::new(game.title("Score by agent and side"), bars)
        .subtitle(match game.counts_self_play() {
            _ if agents.len() == 1 => "The one agent against itself",
            true => "Each agent against all on the other side; self-play counts",
            false => "Each agent against the others; self-play is left out",
        })
        .note(format!("Whiskers: {}.", game.intervals()))
}
