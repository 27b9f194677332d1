//! The table of "Is A better than B?".

use crate::results::{Results, SIGNIFICANT};
use crate::table::{Table, Value};

pub(super) fn table(game: &Results) -> Table {
    Table::of(&game.comparisons)
        .column("game", "", |row| row.game.as_str())
        .column("agent", "Agent A", |row| row.agent.as_str())
        .column("opponent", "Agent B", |row| row.opponent.as_str())
        .column("clusters", "", |row| row.paired.openings)
        .column("games", "", |row| row.counts.games())
        .column("wins", "Won by A", |row| row.counts.wins)
        .column("draws", "Drawn", |row| row.counts.draws)
        .column("losses", "Won by B", |row| row.counts.losses)
        .interval(["difference", "low", "high"], "Score of A less B", Value::Points, |row| Some(row.paired.difference)).foremost()
        .column("p_value", "", |row| Value::Probability(row.paired.p_value))
        .column("holm_p_value", "p (Holm)", |row| Value::Probability(row.holm_p_value))
        .column("sign_p_value", "", |row| Value::Probability(row.paired.sign_p_value))
        .column("better", "", |row| row.better())
        .column("", "Better", |row| row.better().map_or("unclear", |agent| if agent == row.agent { "A" } else { "B" }))
        .finish(
            game.file("comparisons"),
            game.title("Paired comparisons"),
            format!(
                "Is A better than B? They played each other from the same positions with the sides swapped. The difference is in \
                 percentage points. In brackets: {}. The p-values are two-sided and corrected by Holm's method for \
                 the comparisons in this table; an agent is called better at {SIGNIFICANT} or less.",
                game.intervals()
            ),
        )
}
