//! `pardal replay`

mod record;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use pardal_core::Spec;
use pardal_lab::{Recording, Replaying};

use super::args::FromPlyArgs;
use super::play::offer_review;
use super::{Console, Failure};

/// Show one game board by board: a row of a run, or any list of moves
#[derive(Args)]
#[command(group = ArgGroup::new("source").args(["folder", "game"]).required(true))]
#[command(override_usage = "pardal replay [OPTIONS] <DIR> --row <N>
       pardal replay [OPTIONS] --game <SPEC> --moves <MOVES>")]
#[command(after_help = "Examples:
  pardal replay runs/baseline --row 7
  pardal replay runs/baseline --row 7 --blunders --draw game.pdf
  pardal replay --game leopards --moves \"b0 a1 b0xa2 a1 a2xb0 c1\" --blunders")]
pub(super) struct Replay {
    /// The run's folder
    #[arg(value_name = "DIR", requires = "row")]
    folder: Option<PathBuf>,

    /// The game's row in games.csv; the row below the header is 1
    #[arg(long, value_name = "N", conflicts_with = "game")]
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

    /// Draw the game as a sheet of boards, in a .svg, .png or .pdf file
    #[arg(long, value_name = "FILE")]
    draw: Vec<PathBuf>,

    #[command(flatten)]
    from_ply: FromPlyArgs,
}

impl Replay {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let recording = match self.folder.zip(self.row) {
            Some((folder, row)) => Recording::Row(folder, row),
            None => Recording::Moves(
                Spec::parse(&self.game.unwrap_or_default())?,
                self.moves.unwrap_or_default(),
            ),
        };
        let request = Replaying {
            recording,
            blunders: self.blunders,
            from_ply: self.from_ply.plies,
            draw: self.draw,
        };
        let replayed = pardal_lab::replay(request, console.catalogue, console.control)?;
        record::show(&replayed, console.out)?;
        let review = match (replayed.review, replayed.logged) {
            (None, None) => offer_review(
                &replayed.game,
                &replayed.board,
                "add --blunders",
                console.control,
            )?,
            // The moves do not tell why a game was forfeited.
            (Some(review), logged) if logged.is_none() || replayed.board.outcome().is_some() => {
                Ok(review)
            }
            _ => return Ok(()),
        };
        match review {
            Ok(review) => Ok(writeln!(
                console.out,
                "Review: {}",
                review.conclusion(None)
            )?),
            Err(why_not) => Ok(writeln!(console.out, "{why_not}")?),
        }
    }
}
