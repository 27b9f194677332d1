//! Ratings, as a table and as points with intervals.

use pardal_core::Side;
use pardal_draw::{Axis, Chart, Intervals};

use crate::results::Results;
use crate::table::{Table, Value, estimate_text};

pub(super) fn table(game: &Results) -> Table {
    Table::of(&game.ratings())
        .subjects("Side", |row| &row.subject)
        .interval(["elo", "low", "high"], "Elo", Value::Elo, |row| row.elo)
        .interval(
            [
                "first_advantage",
                "first_advantage_low",
                "first_advantage_high",
            ],
            "",
            Value::Elo,
            |row| row.first_advantage,
        )
        .finish(
            game.file("ratings"),
            game.title("Ratings"),
            format!("{} In brackets: {}.", method(game), game.intervals()),
        )
}

pub(super) fn chart(game: &Results) -> Option<Chart> {
    let agents = game.ranking();
    let points = Intervals::points(axis(), agents.iter().map(|&agent| game.agent(agent)));
    let points = game.by_side(points, &agents, game.sides(), |agent, sides| {
        game.elo(agent, sides)
    });
    let chart = Chart::new(game.title("Ratings by agent and side"), points)
        .subtitle("A lead of 200 points predicts a score of 76%, and one of 400 a score of 91%")
        .note(format!("{} Whiskers: {}.", method(game), game.intervals()));
    (agents.len() > 1).then_some(chart)
}

pub(super) fn axis() -> Axis {
    Axis::whole("Rating (Elo)").reference(0.0)
}

fn method(game: &Results) -> String {
    let mut text =
        "Bradley-Terry fit, with a prior of one drawn game against an average opponent. "
            .to_owned();
    text += &match game.anchor.map(|agent| game.agent(agent)) {
        Some(name) => format!("Ratings for single sides put {name} at 0"),
        None => "Ratings for single sides average 0".to_owned(),
    };
    text += &match game.advantage {
        Some(advantage) => format!(
            ", and so do overall ones, which allow for an advantage of {} when playing as {}.",
            estimate_text(advantage, Value::Elo),
            game.role(Side::First)
        ),
        None => ". The sides are fixed, so a rating includes the worth of its side.".to_owned(),
    };
    if !game.linked {
        text += " Not all agents and sides are linked by games; only linked ones can be compared.";
    }
    text
}
