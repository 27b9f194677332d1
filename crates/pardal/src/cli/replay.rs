//! `pardal replay`

mod record;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgGroup, Args, value_parser};
use pardal_core::{GameHandle, Spec, Supervisor};
use pardal_play::Review;
use pardal_report::accuracy::first_reviewed_ply;
use pardal_tournament::{Experiment, Folder, Row};

use super::Failure;
use super::from_ply::FromPlyArgs;
use super::review::Reviewer;
use crate::Catalogue;
use record::Record;

/// Show one game board by board: a row of a run, or any list of moves
#[derive(Args)]
#[command(group = ArgGroup::new("source").args(["folder", "game"]).required(true))]
#[command(override_usage = "pardal replay [OPTIONS] <DIR> --row <N>
       pardal replay [OPTIONS] --game <SPEC> --moves <MOVES>")]
#[command(after_help = "Examples:
  pardal replay runs/baseline --row 7
  pardal replay runs/baseline --row 7 --blunders
  pardal replay --game leopards --moves \"b0 a1 b0xa2 a1 a2xb0 c1\" --blunders")]
pub(super) struct Replay {
    /// The run's folder
    #[arg(value_name = "DIR", requires = "row")]
    folder: Option<PathBuf>,

    /// The game's row in games.csv; the row below the header is 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), conflicts_with = "game")]
    row: Option<u64>,

    /// The game of --moves, such as leopards or pentomino:board=6x6
    #[arg(long, value_name = "SPEC", requires = "moves")]
    game: Option<String>,

    /// The moves of a game with no run behind it, finished or not; they may be annotated
    #[arg(long, conflicts_with = "folder")]
    moves: Option<String>,

    /// Mark each move that worsened the solved value, and show a better one
    #[arg(long)]
    blunders: bool,

    #[command(flatten)]
    from_ply: FromPlyArgs,
}

impl Replay {
    pub(super) fn run(
        self,
        catalogue: &Catalogue,
        builds: Arc<dyn Supervisor>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        match (&self.folder, self.row, &self.game, &self.moves) {
            (Some(folder), Some(row), ..) => self.find_row(catalogue, folder, row, out),
            (.., Some(game), Some(moves)) => {
                let reviewer = Reviewer::new(catalogue, builds, &Spec::parse(game)?)?;
                self.show_moves(reviewer, moves, out)
            }
            _ => unreachable!("the flags come in these two pairs"),
        }
    }

    fn marks_blunders(&self) -> bool {
        self.blunders || self.from_ply.is_given()
    }

    fn find_row(
        &self,
        catalogue: &Catalogue,
        folder: &Path,
        number: u64,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let folder = Folder::open(folder)?;
        let games = folder.known_games(catalogue)?;
        let mut log = games.map_or_else(|| folder.log(), |games| folder.checked_log(&games))?;
        let mut rows = 0;
        while let Some(row) = log.next_row()? {
            if row.number == number {
                return self.show_row(catalogue, folder.experiment(), &row, out);
            }
            rows = row.number;
        }
        Err(Failure::bad_input(format!(
            "there is no row {number}: games.csv has {rows}"
        )))
    }

    fn show_row(
        &self,
        catalogue: &Catalogue,
        experiment: &Experiment,
        row: &Row<'_>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let entry = &experiment.games()[row.game];
        let game = catalogue.game(&entry.spec)?;
        let mut board = game.board();
        let mut moves = row.moves.split_whitespace();
        moves
            .try_for_each(|text| board.play(text))
            .map_err(|source| {
                let row = row.number;
                pardal_report::Error::Move { row, source }
            })?;
        let from_ply = match self.marks_blunders() {
            true => self.first_graded(&entry.label, &game)?,
            false => None,
        };
        let review = from_ply.map(|ply| ply.max(row.opening_plies + 1));
        let review = (review.map(|ply| Review::new(&game, &board, Some(ply)))).transpose()?;
        let record = Record::of_row(&game, &board, experiment, row);
        record.show(review.as_ref(), out)?;
        // The moves do not tell why a game was forfeited.
        if let Some(review) = review.filter(|_| board.outcome().is_some()) {
            writeln!(out, "Review: {}", review.conclusion(None))?;
        }
        Ok(())
    }

    fn show_moves(
        &self,
        mut reviewer: Reviewer,
        moves: &str,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let game = reviewer.game.clone();
        let mut board = game.board();
        board.play_all(moves)?;
        let review = if self.marks_blunders() {
            let from_ply = match self.from_ply.is_given() {
                true => self.first_graded(game.label(), &game)?,
                false => None,
            };
            Ok(reviewer.review(&board, from_ply)?)
        } else {
            reviewer.offer(&board, "add --blunders")
        };
        let marked = review.as_ref().ok().filter(|_| self.marks_blunders());
        Record::of_moves(&game, &board).show(marked, out)?;
        match review {
            Ok(review) => writeln!(out, "Review: {}", review.conclusion(None))?,
            Err(why_not) => writeln!(out, "{why_not}")?,
        }
        Ok(())
    }

    /// One game can afford earlier plies than a whole run.
    fn first_graded(&self, label: &str, game: &GameHandle) -> Result<Option<u32>, Failure> {
        let quick = first_reviewed_ply(game);
        Ok(self
            .from_ply
            .choose(&[label], std::slice::from_ref(game), quick)?[0])
    }
}
