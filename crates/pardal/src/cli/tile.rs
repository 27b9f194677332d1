//! `pardal tile`

mod show;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use pardal_core::{Seed, unknown};
use pardal_tiling::{Puzzle, Solutions};
use serde_json::json;

use super::args::ThreadArgs;
use super::{Failure, terminal};
use show::Numbered;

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
    #[arg(long, conflicts_with_all = ["all", "hint", "seed", "limit", "total", "csv", "draw"])]
    count: bool,

    /// Show every distinct solution
    #[arg(long)]
    all: bool,

    /// Show this many solutions: the first, or with --seed a random choice
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    limit: Option<u32>,

    /// Choose the solution at random, by this seed
    #[arg(long)]
    seed: Option<u64>,

    /// Tell apart solutions that a turn or flip maps onto each other
    #[arg(long)]
    total: bool,

    /// Place one more piece, where the most solutions have it
    #[arg(long, conflicts_with_all = ["all", "seed", "limit", "total", "csv"])]
    hint: bool,

    /// Draw the result in a .svg or .png file; several solutions make a contact sheet
    #[arg(long, value_name = "FILE", value_parser = show::picture_path)]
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
    pub(super) fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        let puzzle = open(&self.shape)?;
        let solutions = self.threads.install(|| puzzle.solve())?;
        let (distinct, total, symmetries) = (
            solutions.distinct(),
            solutions.total(),
            solutions.symmetries(),
        );
        let mut facts = json!({ "distinct": distinct, "total": total, "symmetries": symmetries });
        let out = &mut BufWriter::new(out);
        if total == 0 {
            let news = match puzzle.pieces_left().count() {
                12 => "No solution: the twelve pieces cannot cover this shape.",
                _ => "No solution: the other pieces cannot cover what the placed ones leave.",
            };
            match self.json || self.csv {
                true => terminal::say(news),
                false => writeln!(out, "{news}")?,
            }
        }
        if self.hint {
            facts["hint"] = self.give_hint(&puzzle, &solutions, out)?;
        } else if !self.count {
            facts["solutions"] = self.show(&solutions, out)?;
        } else if !self.json {
            writeln!(out, "{distinct} distinct, {total} total")?;
        }
        if self.json {
            writeln!(out, "{facts}")?;
        }
        Ok(out.flush()?)
    }

    /// Shows the solutions asked for, and gives them as JSON if that is wanted.
    fn show(
        &self,
        solutions: &Solutions,
        out: &mut dyn Write,
    ) -> Result<serde_json::Value, Failure> {
        let list = if self.total {
            solutions.list_total()
        } else {
            solutions.list_distinct()
        };
        let among = list.len();
        let mut chosen: Vec<Numbered> = (1..).zip(list).collect();
        if let Some(seed) = self.seed {
            Seed::new(seed, &["tile"]).rng(0).shuffle(&mut chosen);
        }
        let default_limit = if self.all { among } else { 1 };
        chosen.truncate(self.limit.map_or(default_limit, |limit| limit as usize));

        let kind = if self.total { "" } else { "distinct " };
        let share = match chosen.len() {
            shown if shown == among => "the".to_owned(),
            shown => format!("{shown} of the"),
        };
        let name = self.shape.file_name().unwrap_or_default().display();
        let title = format!("{name}: {share} {among} {kind}solutions");
        show::draw(&chosen, &title, &self.draw)?;
        if self.json {
            return Ok(chosen
                .iter()
                .map(|(_, solution)| show::rows(solution))
                .collect());
        }
        if self.csv {
            show::csv(&chosen, out)?;
        } else if chosen.len() == 1 || self.draw.is_empty() {
            show::text(&chosen, out)?;
        }
        Ok(().into())
    }

    /// Shows the puzzle with one more piece, and gives the hint as JSON.
    fn give_hint(
        &self,
        puzzle: &Puzzle,
        solutions: &Solutions,
        out: &mut dyn Write,
    ) -> Result<serde_json::Value, Failure> {
        let Some(hint) = solutions.hint() else {
            if solutions.total() > 0 {
                terminal::say("The puzzle is finished: every piece is placed.");
                if !self.json {
                    show::text(&[(1, puzzle.clone())], out)?;
                }
            }
            return Ok(().into());
        };
        let shown = [(1, hint.puzzle)];
        show::draw(&shown, "", &self.draw)?;
        if !self.json {
            // The words go to standard error, so that the output is the next shape file.
            let (piece, left, total) = (hint.piece, hint.solutions, solutions.total());
            terminal::say(format_args!(
                "Place the {piece} as shown. Solutions that have it there: {left} of {total}."
            ));
            show::text(&shown, out)?;
        }
        Ok(
            json!({ "piece": hint.piece.letter(), "total": hint.solutions, "rows": show::rows(&shown[0].1) }),
        )
    }
}

fn open(shape: &Path) -> Result<Puzzle, Failure> {
    let name = shape.to_string_lossy();
    let puzzle = match Puzzle::named(&name) {
        Some(named) => named,
        None if shape.exists() => {
            Puzzle::read_loosely(&pardal_tournament::read_text(shape)?).map(|(puzzle, notes)| {
                for note in notes {
                    terminal::say(format_args!("note: {name}: {note}"));
                }
                puzzle
            })
        }
        None if shape.extension().is_some() || shape.components().count() > 1 => {
            return Err(Failure::bad_input(format!("there is no file {name}")));
        }
        None => {
            let unknown = unknown("shape or file", &name, Puzzle::NAMES.iter().copied());
            return Err(Failure::bad_input(unknown));
        }
    };
    puzzle.map_err(|error| Failure::bad_input(format!("{name}: {error}")))
}
