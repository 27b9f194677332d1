//! Writes rows in the one form that a log has.

use pardal_core::Side;
use pardal_files::csv_cell;

use super::{BY_FAULT, COLUMNS, ON_TIME, Row};
use crate::Experiment;

pub(crate) fn header() -> String {
    COLUMNS.join(",") + "\n"
}

/// An experiment's labels as cells, each with the comma after it.
pub(crate) struct RowWriter {
    games: Vec<String>,
    agents: Vec<String>,
}

impl RowWriter {
    pub(crate) fn new(experiment: &Experiment) -> RowWriter {
        let (games, agents) = (experiment.games().iter(), experiment.agents().iter());
        RowWriter {
            games: games.map(|game| csv_cell(&game.label) + ",").collect(),
            agents: agents.map(|agent| csv_cell(&agent.label) + ",").collect(),
        }
    }

    pub(crate) fn write(&self, row: &Row<'_>, text: &mut String) {
        text.push_str(&self.games[row.game]);
        push_cell(text, itoa::Buffer::new().format(row.round));
        text.push_str(&self.agents[row.first]);
        text.push_str(&self.agents[row.second]);
        push_cell(text, Side::winner_name(row.winner));
        push_cell(text, row.ending);
        for number in [row.plies, row.opening_plies, row.captures] {
            push_cell(text, itoa::Buffer::new().format(number));
        }
        // No notation needs quotes, but a row that is copied from an edited log may, or have tabs
        // or no-break spaces. The fold, unlike `any`, is compiled to look at many bytes at once.
        let is_odd = |byte: u8| (byte == b',') | (byte == b'"') | !(b' '..0x80).contains(&byte);
        let is_gap = |letter: char| letter.is_control() || letter.is_whitespace();
        match row
            .moves
            .bytes()
            .fold(false, |odd, byte| odd | is_odd(byte))
        {
            false => push_cell(text, row.moves),
            true => push_cell(text, &csv_cell(&row.moves.replace(is_gap, " "))),
        }
        if row.is_forfeit() {
            text.push_str(if row.forfeit_on_time {
                ON_TIME
            } else {
                BY_FAULT
            });
        }
        text.push('\n');
    }
}

fn push_cell(text: &mut String, cell: &str) {
    text.push_str(cell);
    text.push(',');
}
