//! Prints a game board by board.

use std::io::{self, Write};

use pardal_core::{Board, GameHandle, Side};
use pardal_play::Review;
use pardal_tournament::{Experiment, Row};

use crate::cli::{terminal, words};

/// A game's moves, and what is known beside them.
pub(super) struct Record<'a> {
    game: &'a GameHandle,
    board: &'a Board,
    title: String,
    agents: Option<[&'a str; 2]>,
    opening_plies: u32,
    /// The winner and the ending, unless the game goes on.
    result: Option<(Option<Side>, &'a str)>,
}

impl<'a> Record<'a> {
    pub(super) fn of_moves(game: &'a GameHandle, board: &'a Board) -> Self {
        Record {
            game,
            board,
            title: game.label().to_owned(),
            agents: None,
            opening_plies: 0,
            result: (board.outcome()).map(|outcome| (outcome.winner, outcome.ending.name())),
        }
    }

    pub(super) fn of_row(
        game: &'a GameHandle,
        board: &'a Board,
        experiment: &'a Experiment,
        row: &Row<'a>,
    ) -> Self {
        let label = &experiment.games()[row.game].label;
        Record {
            game,
            board,
            title: format!("Row {}: {label}, round {}", row.number, row.round),
            agents: Some(Side::BOTH.map(|side| &*experiment.agents()[row.agent(side)].label)),
            opening_plies: row.opening_plies,
            result: Some((row.winner, row.ending)),
        }
    }

    /// With a review, it marks and counts the blunders.
    pub(super) fn show(&self, review: Option<&Review>, out: &mut dyn Write) -> io::Result<()> {
        let game = self.game;
        writeln!(out, "{}", self.title)?;
        for (side, agent) in Side::BOTH.into_iter().zip(self.agents.iter().flatten()) {
            writeln!(out, "{}: {agent}", words::side(game, side))?;
        }
        let colour = terminal::wants_colour();
        let mut board = game.board();
        writeln!(out, "\n{}", board.picture().to_text(colour))?;
        for (ply, text) in (1..).zip(self.board.to_string().split_whitespace()) {
            let seat = board.turn();
            let by = match self.agents {
                None => String::new(),
                Some(_) if ply <= self.opening_plies => " (opening)".to_owned(),
                Some(agents) => format!(" ({})", agents[seat.side().index()]),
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
        writeln!(out, "{}", self.result())?;
        review.map_or(Ok(()), |review| self.count_blunders(review, out))
    }

    fn result(&self) -> String {
        let plies = words::plies(self.board.plies() as u32);
        let Some((winner, ending)) = self.result else {
            let mover = words::mover(self.game, self.board.turn());
            return format!("Unfinished after {plies}, with {mover} on turn.");
        };
        let who = winner.map_or("Drawn".to_owned(), |side| {
            let by = (self.agents).map(|agents| format!(" played by {},", agents[side.index()]));
            let side = words::side(self.game, side);
            format!("Winner: {side},{}", by.unwrap_or_default())
        });
        let why = words::ending(self.game, winner, ending);
        format!("{who} after {plies}: {why}.")
    }

    fn count_blunders(&self, review: &Review, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Blunders, graded from ply {} on:", review.from_ply)?;
        for side in Side::BOTH {
            let own = review.blunders.iter().filter(|one| one.side == side);
            let plies: Vec<String> = own.map(|one| one.ply.to_string()).collect();
            let plies = match plies.len() {
                0 => "none".to_owned(),
                count => format!("{count}, at ply {}", plies.join(", ")),
            };
            writeln!(out, "  {}: {plies}", words::side(self.game, side))?;
        }
        Ok(())
    }
}
