//! Every pairing's results, as a table and as a matrix.

use pardal_core::Side;
use pardal_draw::{Chart, Matrix, Shading};

use crate::results::Results;
use crate::table::{Table, Value, counted, percent, percent_range};

pub(super) fn table(game: &Results) -> Table {
    let [first, second] = Side::BOTH.map(|side| game.role(side));
    let has_moves = game.has_moves();
    Table::of(&game.win_rates())
        .column("game", "", |row| row.game.as_str())
        .column("first", format!("As {first}"), |row| row.first.as_str())
        .column("second", format!("As {second}"), |row| row.second.as_str())
        .column("games", "Games", |row| row.counts.games())
        .column("first_wins", format!("Won by {first}"), |row| {
            row.counts.wins
        })
        .column("draws", "Drawn", |row| row.counts.draws)
        .column("second_wins", format!("Won by {second}"), |row| {
            row.counts.losses
        })
        .interval(
            ["first_win_rate", "first_win_low", "first_win_high"],
            format!("Win rate of {first}"),
            Value::Percent,
            |row| row.first_win_rate,
        )
        .foremost()
        .column("first_score", "", |row| {
            row.counts.score().map(Value::Percent)
        })
        .column(
            "mean_plies",
            if game.has_plies() { "Mean plies" } else { "" },
            |row| Value::mean(row.mean_plies),
        )
        .column(
            "distinct_games",
            if has_moves { "Distinct games" } else { "" },
            |row| has_moves.then_some(row.distinct_games),
        )
        .column_unless_zero("move_cap_draws", "Drawn by cap", |row| {
            row.counts.move_cap_draws
        })
        .column_unless_zero("first_forfeits", format!("Forfeits by {first}"), |row| {
            row.counts.forfeit_losses
        })
        .column_unless_zero("second_forfeits", format!("Forfeits by {second}"), |row| {
            row.counts.forfeit_wins
        })
        .column_unless_zero("mean_captures", "Mean captures", |row| {
            Value::mean(row.mean_captures)
        })
        .finish(
            game.file("win-rates"),
            game.title("Results of each pairing"),
            format!(
                "In brackets: {}.{}",
                game.intervals(),
                if has_moves {
                    " Games are distinct if their moves differ."
                } else {
                    ""
                }
            ),
        )
}

/// The number and the colour of a cell are both the score, which without draws is the win rate.
pub(super) fn chart(game: &Results) -> Chart {
    let [first, second] = Side::BOTH.map(|side| game.role(side));
    let lists = Side::BOTH.map(|side| game.experiment.side(side));
    let [rows, columns] = lists.map(|agents| agents.iter().map(|&agent| game.agent(agent)));
    let shading = Shading::diverging(format!("won by {second}"), format!("won by {first}"));
    let has_draws = game.counts().draws > 0;
    let mut matrix = Matrix::new(rows, columns, shading)
        .titles(format!("As {first}"), format!("As {second}"))
        .detail_key(format!(
            "Below each {}: {}.",
            if has_draws { "score" } else { "rate" },
            game.intervals()
        ));
    let roomy = lists.iter().all(|agents| agents.len() <= 6);
    for (pairing, record) in game.records().iter().enumerate() {
        let score = match has_draws {
            true => game.score(pairing),
            false => game.win_rate(pairing),
        };
        let (Some(score), Some(cell)) = (score, game.cell(record)) else {
            continue;
        };
        if roomy {
            let mut detail = percent_range(score);
            let draws = record.counts(Side::First).draws as f64 / record.games() as f64;
            if draws > 0.0 {
                detail += &format!("\n{}% drawn", percent(draws, 0));
            }
            matrix.set(
                cell,
                score.value,
                Value::Percent(score.value).to_string(),
                detail,
            );
        } else {
            matrix.set(cell, score.value, percent(score.value, 0), "");
        }
    }
    let most = game
        .records()
        .iter()
        .map(|record| record.games())
        .max()
        .unwrap_or(0);
    let unfinished = game.records().iter().any(|record| record.games() < most);
    let mut note = format!(
        "{}{} in each cell.",
        if unfinished { "Up to " } else { "" },
        counted(most, "game")
    );
    if has_draws {
        note += " A draw counts as half a win.";
    }
    Chart::new(game.title("Who beats whom"), matrix)
        .subtitle(format!(
            "{} the row's agent as {first}, against the column's as {second}",
            game.share_of_games()
        ))
        .note(note)
}
