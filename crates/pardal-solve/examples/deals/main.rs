//! Solves the deals of 8×8 that settle the games with picks, and writes them as tables. It uses
//! none of the stored results.
//!
//! ```sh
//! cargo run --release -p pardal-solve --example deals -- FOLDER [six|teams]
//! ```
//!
//! It can be stopped at any moment, and goes on from the rows in the folder.

mod deal;
mod forecast;
mod picks;
mod six;
mod table;
mod teams;

use std::path::Path;
use std::process::ExitCode;

use pardal_core::{Oracle, SolverSettings};
use pardal_pentomino::Pentomino;
use pardal_solve::PentominoSolver;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Part = fn(&Path) -> Result<()>;

fn solve(words: &[String]) -> Result<()> {
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let (folder, parts): (_, &[Part]) = match words[..] {
        [folder] if !folder.starts_with('-') => (folder, &[six::solve, teams::solve]),
        [folder, "six"] => (folder, &[six::solve]),
        [folder, "teams"] => (folder, &[teams::solve]),
        _ => return Err("give a folder, and `six` or `teams` for only that part".into()),
    };
    std::fs::create_dir_all(folder).map_err(|error| format!("cannot make {folder}: {error}"))?;
    parts.iter().try_for_each(|part| part(Path::new(folder)))
}

fn main() -> ExitCode {
    match solve(&Vec::from_iter(std::env::args().skip(1))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A solver that does not take the stored results at their word.
fn fresh_solver(game: &Pentomino) -> Result<PentominoSolver> {
    let solver = PentominoSolver::new(game);
    solver.adjust(&SolverSettings {
        fresh: true,
        checkpoint: None,
    })?;
    Ok(solver)
}
