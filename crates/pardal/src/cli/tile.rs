//! `pardal tile`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use pardal_lab::{Tiled, Tiling};
use pardal_tiling::Puzzle;

use super::args::ThreadArgs;
use super::{Console, Failure, terminal};

/// Cover a shape with the twelve pentominoes
#[derive(Args)]
#[command(after_help = "Examples:
  pardal tile 6x10
  pardal tile 8x8-corners --count
  pardal tile 12x5 --seed 7 --draw solution.png
  pardal tile 8x8-centre --all --draw sheet.svg
  pardal tile begun.txt --hint

A shape file has a row a line: # for a cell to cover, . or a space for none, and a letter
for a piece already placed. It has 60 cells within 200 columns and 200 rows. Other symbols,
spaced cells and a title are understood too, and a note says how.")]
pub(super) struct Tile {
    /// 6x10, 5x12, 4x15, 3x20 (columns x rows, either way round), 8x8-corners, 8x8-centre, or a file
    #[arg(value_name = "SHAPE|FILE")]
    shape: PathBuf,

    /// Count the solutions
    #[arg(long, conflicts_with = "csv")]
    count: bool,

    /// Show every distinct solution
    #[arg(long)]
    all: bool,

    /// Show this many solutions: the first, or with --seed a random choice
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Choose the solution at random, by this seed
    #[arg(long)]
    seed: Option<u64>,

    /// Tell apart solutions that a turn or flip maps onto each other
    #[arg(long)]
    total: bool,

    /// Place one more piece, where the most solutions have it
    #[arg(long, conflicts_with = "csv")]
    hint: bool,

    /// Draw the result in a .svg or .png file; several solutions make a contact sheet
    #[arg(long, value_name = "FILE")]
    draw: Vec<PathBuf>,

    /// Print CSV, a row for each solution
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Tile {
    pub(super) fn run(self, Console { control, out, .. }: Console<'_>) -> Result<(), Failure> {
        let Tile {
            shape,
            count,
            all,
            limit,
            seed,
            total,
            hint,
            draw,
            ..
        } = self;
        let request = Tiling {
            shape,
            count,
            hint,
            all,
            limit,
            seed,
            total,
            draw,
        };
        let tiled = pardal_lab::tile(&request, &self.threads.over(control))?;
        let (
            out,
            Tiled {
                puzzle, solutions, ..
            },
        ) = (&mut BufWriter::new(out), &tiled);
        let total = solutions.total();
        if total == 0 {
            let news = match puzzle.pieces_left().count() {
                12 => "No solution: the twelve pieces cannot cover this shape.",
                _ => "No solution: the other pieces cannot cover what the placed ones leave.",
            };
            match self.json || self.csv {
                true => control.say(news),
                false => writeln!(out, "{news}")?,
            }
        }
        match (&tiled.hint, &tiled.chosen) {
            _ if self.json => writeln!(out, "{}", tiled.to_json())?,
            (Some(Some(hint)), _) => {
                // The words go to standard error, so that the output is the next shape file.
                let (piece, left) = (hint.piece, hint.solutions);
                control.say(format_args!(
                    "Place the {piece} as shown. Solutions that have it there: {left} of {total}."
                ));
                show([&hint.puzzle], out)?;
            }
            (Some(None), _) if total > 0 => {
                control.say("The puzzle is finished: every piece is placed.");
                show([puzzle], out)?;
            }
            (_, Some(chosen)) if self.csv => {
                writeln!(out, "solution,rows")?;
                // Letters, dots and slashes need no quoting.
                for (number, solution) in chosen {
                    writeln!(out, "{number},{}", solution.to_string().replace('\n', "/"))?;
                }
            }
            (_, Some(chosen)) if chosen.len() == 1 || request.draw.is_empty() => {
                show(chosen.iter().map(|(_, solution)| solution), out)?
            }
            (None, None) => writeln!(out, "{} distinct, {total} total", solutions.distinct())?,
            _ => {}
        }
        Ok(out.flush()?)
    }
}

/// Without colour, each solution is written as a shape file.
fn show<'a>(
    solutions: impl IntoIterator<Item = &'a Puzzle>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let colour = terminal::wants_colour();
    for (index, solution) in solutions.into_iter().enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        match colour {
            true => write!(out, "{gap}{}", solution.picture().to_text(true))?,
            false => writeln!(out, "{gap}{solution}")?,
        }
    }
    Ok(())
}
