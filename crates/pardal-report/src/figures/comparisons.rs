//! The table of "Is A better than B?".

use crate::results::{HeadToHead, Results, SIGNIFICANT};
use crate::table::{Table, Value};

pub(super) fn table(game: &Results) -> Table {
    let better = |row: &HeadToHead| row.verdict().map(|(better, _)| better);
    Table::of(&game.comparisons)
        .column("game", "", |_| game.label())
        .column("agent", "Agent A", |row| game.agent(row.agent))
        .column("opponent", "Agent B", |row| game.agent(row.opponent))
        .column("clusters", "", |row| row.paired.openings)
        .column("games", "", |row| row.counts.games())
        .column("wins", "Won by A", |row| row.counts.wins)
        .column("draws", "Drawn", |row| row.counts.draws)
        .column("losses", "Won by B", |row| row.counts.losses)
        .interval(["difference", "low", "high"], "Score of A less B", Value::Points, |row| Some(row.paired.difference)).foremost()
        .column("p_value", "", |row| Value::Probability(row.paired.p_value))
        .column("holm_p_value", "p (Holm)", |row| Value::Probability(row.holm_p_value))
        .column("sign_p_value", "", |row| Value::Probability(row.paired.sign_p_value))
        .column("better", "", |row| better(row).map(|agent| game.agent(agent)))
        .column("", "Better", |row| better(row).map_or("unclear", |agent| if agent == row.agent { "A" } else { "B" }))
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
