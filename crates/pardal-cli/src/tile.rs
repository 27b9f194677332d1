//! `pardal tile`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use pardal_lab::{Tiled, Tiling};
use pardal_tiling::Puzzle;

use super::args::ThreadArgs;
use super::{Console, Failure, terminal};

/// Cover a shape with the twelve pentominoes, or with other pieces
#[derive(Args)]
#[command(after_help = "Examples:
  pardal tile 6x10
  pardal tile 8x8-corners --count
  pardal tile 12x5 --seed 7 --draw solution.png
  pardal tile 8x8-centre --all --draw sheet.svg
  pardal tile begun.txt --hint
  pardal tile 8x8 --pieces pentominoes,O4 --count
  pardal tile 9x7 --spare

A shape file has a row a line: # for a cell to cover, . or a space for none, and a letter
for a piece already placed. It has up to 256 cells within 200 columns and 200 rows. Other symbols,
spaced cells and a title are understood too, and a note says how.")]
pub(super) struct Tile {
    /// A rectangle as columns x rows, 8x8-corners, 8x8-centre, a shape file, or a placement game's .toml file
    #[arg(value_name = "SHAPE|FILE")]
    shape: PathBuf,

    /// Names of pieces and sets, or a .toml file that has them [default: pentominoes]
    #[arg(long, value_name = "NAMES|FILE")]
    pieces: Option<String>,

    /// Lay all the pieces on a larger shape, and leave cells empty
    #[arg(long)]
    spare: bool,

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

    /// Draw the result in a .svg, .png or .pdf file; several solutions make a contact sheet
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
            pieces,
            spare,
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
            pieces,
            spare,
            count,
            hint,
            all,
            limit,
            seed,
            total,
            draw,
        };
        let tiled = pardal_lab::tile(&request, &self.threads.over(control))?;
        let (out, Tiled { puzzle, counts, .. }) = (&mut BufWriter::new(out), &tiled);
        let is_solvable = counts.is_some_and(|own| own.total > 0)
            || tiled.hint.as_ref().is_some_and(Option::is_some)
            || tiled.chosen.as_ref().is_some_and(|own| !own.is_empty());
        if !is_solvable {
            let news = match puzzle.placed().len() {
                _ if request.spare => "No solution: the pieces do not all fit.",
                0 => "No solution: the pieces cannot cover this shape.",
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
                let share = hint.solutions.zip(*counts).map(|(left, all)| {
                    format!(" Solutions that have it there: {left} of {}.", all.total)
                });
                let piece = &puzzle.kit().pieces()[hint.placed.0].name;
                control.say(format_args!(
                    "Place the {piece} as shown.{}",
                    share.unwrap_or_default()
                ));
                show([&hint.puzzle], out)?;
            }
            (Some(None), _) if is_solvable => {
                control.say("The puzzle is finished.");
                show([puzzle], out)?;
            }
            (_, Some(chosen)) if self.csv => {
                writeln!(out, "solution,rows")?;
                // No symbol of a shape needs quoting.
                for (number, solution) in chosen {
                    writeln!(out, "{number},{}", solution.to_string().replace('\n', "/"))?;
                }
            }
            (_, Some(chosen)) if chosen.len() == 1 || request.draw.is_empty() => {
                show(chosen.iter().map(|(_, solution)| solution), out)?
            }
            (None, None) => counts.iter().try_for_each(|own| {
                writeln!(out, "{} distinct, {} total", own.distinct, own.total)
            })?,
            _ => {}
        }
        Ok(out.flush()?)
    }
}

/// Without colour, or where letters do not tell the pieces apart, each solution is written as a shape file.
fn show<'a>(
    solutions: impl IntoIterator<Item = &'a Puzzle>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let colour = terminal::wants_colour();
    for (index, solution) in solutions.into_iter().enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        match colour && solution.kit().has_letters() {
            true => write!(out, "{gap}{}", solution.picture().to_text(true))?,
            false => writeln!(out, "{gap}{solution}")?,
        }
    }
    Ok(())
}
