//! Prints a game board by board.

use std::io::{self, Write};

use pardal_core::{GameHandle, Side, words};
use pardal_lab::{Replayed, Review};

use crate::terminal;

/// With a review, it marks and counts the blunders.
pub(super) fn show(replayed: &Replayed, out: &mut dyn Write) -> io::Result<()> {
    let Replayed {
        game,
        logged,
        review,
        ..
    } = replayed;
    match logged {
        Some(own) => writeln!(out, "Row {}: {}, round {}", own.row, own.label, own.round)?,
        None => writeln!(out, "{}", game.label())?,
    }
    for (side, agent) in Side::BOTH
        .into_iter()
        .zip(logged.iter().flat_map(|own| &own.agents))
    {
        writeln!(out, "{}: {agent}", words::side(game, side))?;
    }
    if let Some(own) = logged.as_ref().filter(|_| game.absence().is_some()) {
        return writeln!(
            out,
            "Moves: {}\nWinner: {}",
            words::printable(&own.moves),
            Side::winner_name(own.result.0)
        );
    }
    let (colour, mut board) = (terminal::wants_colour(), replayed.board.at(0));
    writeln!(out, "\n{}", board.picture().to_text(colour))?;
    for (ply, text) in (1..).zip(&replayed.board.moves()) {
        let seat = board.turn();
        let by = match logged {
            None => String::new(),
            Some(own) if ply <= own.opening_plies => " (opening)".to_owned(),
            Some(own) => format!(" ({})", own.agents[seat.side().index()]),
        };
        let mut blunders = review.iter().flat_map(|review| &review.blunders);
        let remark = (blunders.find(|blunder| blunder.ply == ply))
            .map(|blunder| format!(" ?? blunder: {}", blunder.remark()))
            .unwrap_or_default();
        board.play(text).expect("a board's moves are legal");
        writeln!(
            out,
            "{ply}. {}{by}: {text}{remark}",
            words::mover(game, seat)
        )?;
        writeln!(out, "{}", board.picture().to_text(colour))?;
    }
    writeln!(out, "{}", result(replayed))?;
    (review.iter()).try_for_each(|review| count_blunders(game, review, out))
}

fn result(
    Replayed {
        game,
        board,
        logged,
        ..
    }: &Replayed,
) -> String {
    let plies = words::plies(board.plies() as u32);
    let (winner, ending) = match (logged, board.outcome()) {
        (Some(own), _) => (own.result.0, &own.result.1[..]),
        (None, Some(outcome)) => (outcome.winner, outcome.ending.name()),
        (None, None) => {
            return format!(
                "Unfinished after {plies}, with {} on turn.",
                words::mover(game, board.turn())
            );
        }
    };
    let who = winner.map_or("Drawn".to_owned(), |side| {
        let by = logged
            .as_ref()
            .map(|own| format!(" played by {},", own.agents[side.index()]));
        format!(
            "Winner: {},{}",
            words::side(game, side),
            by.unwrap_or_default()
        )
    });
    format!(
        "{who} after {plies}: {}.",
        words::ending(game, winner, ending)
    )
}

fn count_blunders(game: &GameHandle, review: &Review, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Blunders, graded from ply {} on:", review.from_ply)?;
    for side in Side::BOTH {
        let own = review.blunders.iter().filter(|one| one.side == side);
        let plies = Vec::from_iter(own.map(|one| one.ply.to_string()));
        let plies = match plies.len() {
            0 => "none".to_owned(),
            count => format!("{count}, at ply {}", plies.join(", ")),
        };
        writeln!(out, "  {}: {plies}", words::side(game, side))?;
    }
    Ok(())
}
