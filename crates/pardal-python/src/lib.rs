//! The compiled part of the Python package `pardal`. Its doc comments are Python's docstrings, and
//! `python/pardal/_native.pyi` has its types.

#![cfg(feature = "python")]

mod agent;
mod batch;
mod call;
mod errors;
mod game;
mod guest;
mod guided;
mod kept_spec;
mod network;
mod object;
mod operations;
mod request;
mod runs;
mod solution;
mod state;
mod visa;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::LazyLock;

use pardal::Catalogue;
use pyo3::prelude::*;

static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| Catalogue::standard().hosting::<guest::Guest>());

/// Runs the command line, and gives its exit code.
#[pyfunction]
fn command_line(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| pardal::cli::run(&CATALOGUE, arguments));
    let number = (0..=u8::MAX).find(|&number| ExitCode::from(number) == code);
    number.unwrap_or(1)
}

/// The compiled part of `pardal`.
#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        agent::Agent,
        batch::{Batch, Step},
        command_line,
        errors::{IllegalMove, SolveError},
        game::Game,
        guided::{guided_move, self_play},
        network::write_network,
        operations::{calibrate, grade, positions, replay, tile, train},
        runs::{
            analyse, charts, check_folder, figures, merge, report, run, sprt, tables, tune, verify,
        },
        solution::Solution,
        state::State,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
