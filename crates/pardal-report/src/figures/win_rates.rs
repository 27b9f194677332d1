//! Every pairing's results, as a table and as a matrix.

use pardal_core::Side;
use pardal_draw::{Chart, Matrix, Shading};

use crate::results::Results;
use crate::table::{Table, Value, counted, percent, percent_range};

pub(super) fn table(game: &Results) -> Table {
    let [first, second] = Side::BOTH.map(|side| game.role(side));
    let rows: Vec<_> = (game.records().iter().enumerate())
        .map(|(pairing, record)| (record, record.counts(Side::First), pairing))
        .collect();

    Table::of(&rows)
        .column("game", "", |_| game.label())
        .column("first", format!("As {first}"), |(record, ..)| {
            game.agent(record.agents[0])
        })
        .column("second", format!("As {second}"), |(record, ..)| {
            game.agent(record.agents[1])
        })
        .column("games", "Games", |(record, ..)| record.games())
        .column("first_wins", format!("Won by {first}"), |(_, counts, _)| {
            counts.wins
        })
        .column("draws", "Drawn", |(_, counts, _)| counts.draws)
        .column(
            "second_wins",
            format!("Won by {second}"),
            |(_, counts, _)| counts.losses,
        )
        .interval(
            ["first_win_rate", "first_win_low", "first_win_high"],
            format!("Win rate of {first}"),
            Value::Percent,
            |&(.., pairing)| game.win_rate(pairing),
        )
        .foremost()
        .column("first_score", "", |(_, counts, _)| {
            Value::ratio(counts.points(), counts.games(), Value::Percent)
        })
        .column("mean_plies", "Mean plies", |(record, ..)| {
            record.sums.mean_plies()
        })
        .column("distinct_games", "Distinct games", |(record, ..)| {
            record.distinct
        })
        .column_unless_zero("move_cap_draws", "Drawn by cap", |(_, counts, _)| {
            counts.capped
        })
        .column_unless_zero(
            "first_forfeits",
            format!("Forfeits by {first}"),
            |(_, counts, _)| counts.forfeit_losses,
        )
        .column_unless_zero(
            "second_forfeits",
            format!("Forfeits by {second}"),
            |(_, counts, _)| counts.forfeit_wins,
        )
        .column_unless_zero("mean_captures", "Mean captures", |(record, ..)| {
            record.sums.mean_captures()
        })
        .finish(
            game.file("win-rates"),
            game.title("Results of each pairing"),
            format!(
                "In brackets: {}. Games are distinct if their moves differ.",
                game.intervals()
            ),
        )
}

pub(super) fn chart(game: &Results) -> Chart {
    let [first, second] = Side::BOTH.map(|side| game.role(side));
    let lists = Side::BOTH.map(|side| game.experiment.side(side));
    let [rows, columns] = lists.map(|agents| agents.iter().map(|&agent| game.agent(agent)));
    let shading = Shading::diverging(format!("won by {second}"), format!("won by {first}"));
    let mut matrix = Matrix::new(rows, columns, shading)
        .titles(format!("As {first}"), format!("As {second}"))
        .detail_key(format!("Below each rate: {}.", game.intervals()));
    let roomy = lists.iter().all(|agents| agents.len() <= 6);
    for (pairing, record) in game.records().iter().enumerate() {
        let (Some(rate), Some(score), Some(cell)) = (
            game.win_rate(pairing),
            game.score(pairing),
            game.cell(record),
        ) else {
            continue;
        };
        if roomy {
            let mut detail = percent_range(rate);
            let draws = record.counts(Side::First).draws as f64 / record.games() as f64;
            if draws > 0.0 {
                detail += &format!("\n{}% drawn", percent(draws, 0));
            }
            matrix.set(
                cell,
                score.value,
                Value::Percent(rate.value).to_string(),
                detail,
            );
        } else {
            matrix.set(cell, score.value, percent(rate.value, 0), "");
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

    if game.counts().draws > 0 {
        note += " The colour counts a draw as half a win.";
    }
    Chart::new(game.title("Who beats whom"), matrix)
        .subtitle(format!("Percentage of games won by the row's agent as {first}, against the column's as {second}"))
        .note(note)
}
