//! `pardal replay`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, value_parser};
use pardal_core::{Board, GameHandle, Side, Value};
use pardal_report::accuracy::{Verdict, best_move, first_reviewed_ply, review};
use pardal_tournament::{Experiment, Folder, Row};

use super::from_ply::FromPlyArgs;
use super::{Failure, terminal, words};
use crate::Catalogue;

/// Show one game of a run, board by board
#[derive(Args)]
#[command(after_help = "Examples:
  pardal replay runs/baseline --row 7
  pardal replay runs/baseline --row 7 --blunders")]
pub(super) struct Replay {
    /// The run's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The game's row in games.csv; the row below the header is 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    row: u64,

    /// Mark each move that worsened the solved value, and show a better one
    #[arg(long)]
    blunders: bool,

    #[command(flatten)]
    from_ply: FromPlyArgs,
}

impl Replay {
    pub(super) fn run(self, catalogue: &Catalogue, out: &mut dyn Write) -> Result<(), Failure> {
        let folder = Folder::open(&self.folder)?;
        let games = folder.known_games(catalogue)?;
        let mut log = games.map_or_else(|| folder.log(), |games| folder.checked_log(&games))?;
        let mut rows = 0;
        while let Some(row) = log.next_row()? {
            if row.number == self.row {
                return self.show(catalogue, folder.experiment(), &row, out);
            }
            rows = row.number;
        }
        Err(Failure::bad_input(format!(
            "there is no row {}: games.csv has {rows}",
            self.row
        )))
    }

    fn show(
        &self,
        catalogue: &Catalogue,
        experiment: &Experiment,
        row: &Row<'_>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let entry = &experiment.games()[row.game];
        let game = catalogue.game(&entry.spec)?;
        let agent = |side| &experiment.agents()[row.agent(side)].label;
        let from_ply = self
            .first_graded(&entry.label, &game)?
            .map(|ply| ply.max(row.opening_plies + 1));
        let verdicts =
            review(&game, row.moves, from_ply.unwrap_or(u32::MAX)).map_err(|source| {
                pardal_report::Error::Move {
                    row: row.number,
                    source,
                }
            })?;
        let blunders: Vec<Verdict> = verdicts.into_iter().filter(Verdict::is_blunder).collect();

        writeln!(
            out,
            "Row {}: {}, round {}",
            row.number, entry.label, row.round
        )?;
        for side in Side::BOTH {
            writeln!(out, "{}: {}", words::side(&game, side), agent(side))?;
        }
        let colour = terminal::wants_colour();
        let mut board = game.board();
        writeln!(out, "\n{}", board.picture().to_text(colour))?;
        for (ply, text) in (1..).zip(row.moves.split_whitespace()) {
            let seat = board.turn();
            let by = if ply <= row.opening_plies {
                "opening"
            } else {
                agent(seat.side())
            };
            let blunder = blunders.iter().find(|verdict| verdict.ply == ply);
            let remark = blunder
                .map(|verdict| remark(verdict, &board))
                .unwrap_or_default();
            board.play(text)?;
            writeln!(
                out,
                "{ply}. {} ({by}): {text}{remark}",
                words::mover(&game, seat)
            )?;
            writeln!(out, "{}", board.picture().to_text(colour))?;
        }

        let result = match row.winner {
            Some(side) => format!(
                "Winner: {}, played by {},",
                words::side(&game, side),
                agent(side)
            ),
            None => "Drawn".to_owned(),
        };
        writeln!(
            out,
            "{result} after {}: {}.",
            words::plies(row.plies),
            words::ending(&game, row.winner, row.ending)
        )?;
        if let Some(from_ply) = from_ply {
            writeln!(out, "Blunders, graded from ply {from_ply} on:")?;
            for side in Side::BOTH {
                let own = blunders.iter().filter(|verdict| verdict.side == side);
                let plies: Vec<String> = own.map(|verdict| verdict.ply.to_string()).collect();
                let plies = match plies.len() {
                    0 => "none".to_owned(),
                    count => format!("{count}, at ply {}", plies.join(", ")),
                };
                writeln!(out, "  {}: {plies}", words::side(&game, side))?;
            }
        }
        Ok(())
    }

    /// `None` if no blunders are asked for. One game can afford earlier plies than a whole run.
    fn first_graded(&self, label: &str, game: &GameHandle) -> Result<Option<u32>, Failure> {
        if !self.blunders && !self.from_ply.is_given() {
            return Ok(None);
        }
        let quick = first_reviewed_ply(game);
        Ok(self
            .from_ply
            .choose(&[label], std::slice::from_ref(game), quick)?[0])
    }
}

/// What follows a blunder that is about to be played on `board`.
fn remark(verdict: &Verdict, board: &Board) -> String {
    let name = |value: Value| {
        let kind = ["loss", "draw", "win"][(value.sign(verdict.side) + 1) as usize];
        format!("a {kind}{}", words::distance(value))
    };
    let better = best_move(board).unwrap_or_default();
    format!(
        " ?? blunder: turns {} into {}. Better: {better}",
        name(verdict.before),
        name(verdict.after)
    )
}
