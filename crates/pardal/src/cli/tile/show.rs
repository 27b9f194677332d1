//! Solutions as text, CSV, JSON and pictures.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pardal_draw::{Chart, Figure, Panel, Panels};
use pardal_tiling::Puzzle;

use crate::cli::{Failure, terminal};

/// A solution with its place, from 1, in the fixed order of all.
pub(super) type Numbered = (usize, Puzzle);

/// The most squares, gaps included, in the boards of one sheet: 2,500 boards of 8 by 8.
const MAX_SHEET_SQUARES: usize = 160_000;

pub(super) fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path
        .extension()
        .map(|extension| extension.to_ascii_lowercase())
    {
        Some(extension) if extension == "svg" || extension == "png" => Ok(path),
        _ => Err("the name must end in .svg or .png"),
    }
}

/// Without colour, each solution is written as a shape file.
pub(super) fn text(solutions: &[Numbered], out: &mut dyn Write) -> io::Result<()> {
    let colour = terminal::wants_colour();
    for (index, (_, solution)) in solutions.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match colour {
            true => write!(out, "{}", solution.picture().to_text(true))?,
            false => writeln!(out, "{solution}")?,
        }
    }
    Ok(())
}

pub(super) fn rows(solution: &Puzzle) -> Vec<String> {
    solution.to_string().lines().map(str::to_owned).collect()
}

/// Letters, dots and slashes need no quoting.
pub(super) fn csv(solutions: &[Numbered], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "solution,rows")?;
    solutions
        .iter()
        .try_for_each(|(number, solution)| writeln!(out, "{number},{}", rows(solution).join("/")))
}

/// Draws one solution bare, and several as a sheet with `title` and their numbers.
pub(super) fn draw(solutions: &[Numbered], title: &str, paths: &[PathBuf]) -> Result<(), Failure> {
    let chart = match solutions {
        _ if paths.is_empty() => return Ok(()),
        [] => {
            terminal::warn("there is nothing to draw");
            return Ok(());
        }
        [(_, only)] => Chart::new("", Panels::new([Panel::new(only.picture())])),
        [(_, first), ..] => {
            let most = MAX_SHEET_SQUARES / (first.columns() * first.rows());
            if solutions.len() > most {
                return Err(Failure::bad_input(format!(
                    "a sheet holds at most {most} solutions of this shape, not {}; choose some with --limit",
                    solutions.len()
                )));
            }
            let panel = |(number, solution): &Numbered| {
                Panel::new(solution.picture()).caption(number.to_string())
            };
            Chart::new(title, Panels::new(solutions.iter().map(panel)))
        }
    };
    if let Some(path) = paths.iter().find(|path| is_foreign(path)) {
        return Err(Failure::bad_input(format!(
            "{} is not a picture that Pardal drew. Nothing was replaced; choose another name, or \
             move it away",
            path.display()
        )));
    }
    let figure = chart.figure();
    for path in paths {
        let shown = path.display();
        figure
            .save(path)
            .map_err(|error| Failure::other(format!("cannot write {shown}: {error}")))?;
        terminal::say(format_args!("Drew {shown}"));
    }
    Ok(())
}

/// An empty file, as `mktemp` makes, has nothing to lose.
fn is_foreign(path: &Path) -> bool {
    let is_work = |content: Vec<u8>| !content.is_empty() && !Figure::could_have_drawn(&content);
    path.is_file() && fs::read(path).is_ok_and(is_work)
}
