//! The lab's other operations. Each takes the arguments of its Python function, and gives plain values.

use std::path::PathBuf;

use pardal::pardal_learn::Recipe;
use pardal_core::{Side, Spec};
use pardal_lab::{
    Calibration, Grading, Length, Output, Recording, Replaying, Sampling, SolvedPosition, Tiling,
    Training,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::agent::Agent;
use crate::errors::OrRaise;
use crate::game::Game;
use crate::guest::guarded;
use crate::request::Request;
use crate::state::State;

#[pyfunction]
pub(crate) fn grade(mut request: Request<'_>) -> PyResult<()> {
    let grading = Grading {
        games: request.games("games")?,
        agents: request.agents("agents")?,
        cpu_ms: request.list("cpu_ms")?,
        positions: request.get("positions")?,
        position_file: request.get("position_file")?,
        part: request.parsed("part")?,
        play_on: request.get("play_on")?,
        seed: request.get("seed")?,
        from_ply: request.first_plies()?,
        out: Output::Folder(request.get("out")?),
    };
    request.run(&["moves"], |catalogue, control| {
        pardal_lab::grade(grading, catalogue, control).map(drop)
    })
}

#[pyfunction]
pub(crate) fn calibrate(mut request: Request<'_>) -> PyResult<Vec<(String, f64, String)>> {
    let mut agents = Vec::new();
    for given in request.list::<Bound<'_, PyAny>>("agents")? {
        if let Ok(agent) = given.cast::<Agent>() {
            agents.push(agent.get().spec.clone());
        } else {
            let sweep = Spec::parse_sweep(&given.extract::<PathBuf>()?.to_string_lossy());
            agents.extend(sweep.or_raise()?.into_iter().map(|point| point.spec));
        }
    }
    let (game, ms) = (request.game()?, request.list("ms")?);
    request.run(&["budgets"], |catalogue, control| {
        let calibration = Calibration { game, agents, ms };
        pardal_lab::calibrate(&calibration, catalogue, control)?
            .map(|found| found.map(|own| (own.agent.to_string(), own.ms, own.spec.to_string())))
            .collect()
    })
}

/// Gives the rows, with the header first.
#[pyfunction]
pub(crate) fn positions(mut request: Request<'_>) -> PyResult<Vec<Vec<String>>> {
    let sampling = Sampling {
        game: request.game()?,
        count: request.get("count")?,
        agent: request.agent("agent")?,
        part: request.parsed("part")?,
        seed: request.get("seed")?,
        from_ply: request.first_plies()?,
    };
    request.run(&["positions"], |catalogue, control| {
        let mut rows = vec![SolvedPosition::COLUMNS.map(String::from).into()];
        for batch in pardal_lab::positions(sampling, catalogue, control)? {
            rows.extend(batch?.iter().map(|position| position.cells().into()));
        }
        Ok(rows)
    })
}

/// Gives the fields of `pardal.Replay`.
#[pyfunction]
pub(crate) fn replay(mut request: Request<'_>) -> PyResult<Bound<'_, PyDict>> {
    let (py, fields) = (request.py(), PyDict::new(request.py()));
    let replaying = Replaying {
        recording: match request.get("folder")? {
            Some(folder) => Recording::Row(folder, request.get("row")?),
            None => Recording::Moves(request.game()?, request.get("moves")?),
        },
        blunders: request.get("blunders")?,
        draw: request.list("draw")?,
        from_ply: request.first_plies()?,
    };
    let replayed = request.run(&[], |catalogue, control| {
        pardal_lab::replay(replaying, catalogue, control)
    })?;
    if let Some(reason) = replayed.game.absence() {
        return Err(PyValueError::new_err(format!(
            "{reason}; the run's table `games` has the moves"
        )));
    }
    let (game, board) = (Py::new(py, Game::of(replayed.game)?)?, replayed.board);
    let states = (0..=board.plies()).map(|plies| State::new(game.clone_ref(py), board.at(plies)));
    let (states, outcome) = guarded(&game.get().handle, || {
        (Vec::from_iter(states), board.outcome())
    })?;
    fields.set_item("states", states)?;
    let mut result = outcome.map(|own| (own.winner, own.ending.name().to_owned()));
    if let Some(logged) = replayed.logged {
        fields.set_item("first", &logged.agents[0])?;
        fields.set_item("second", &logged.agents[1])?;
        result = Some(logged.result);
    }
    if let Some((winner, ending)) = result {
        fields.set_item("winner", Side::winner_name(winner))?;
        fields.set_item("ending", ending)?;
    }
    if let Some(review) = replayed.review {
        let blunders = review.blunders.iter().map(|own| {
            let [before, after] = own.values.map(|value| Side::winner_name(value.winner));
            (
                own.ply,
                own.side.name(),
                &own.played,
                &own.better,
                before,
                after,
            )
        });
        fields.set_item("blunders", Vec::from_iter(blunders))?;
        fields.set_item("conclusion", review.conclusion(None))?;
    }
    Ok(fields)
}

/// Gives JSON.
#[pyfunction]
pub(crate) fn tile(request: Request<'_>) -> PyResult<String> {
    let tiling = Tiling {
        shape: request.get("shape")?,
        pieces: request
            .get::<Option<PathBuf>>("pieces")?
            .map(|own| own.to_string_lossy().into_owned()),
        spare: request.get("spare")?,
        count: request.get("count")?,
        hint: request.get("hint")?,
        all: request.get("all")?,
        limit: request.get("limit")?,
        seed: request.get("seed")?,
        total: request.get("total")?,
        draw: request.list("draw")?,
    };
    request.run(&[], move |_, control| {
        Ok(pardal_lab::tile(&tiling, control)?.to_json().to_string())
    })
}

/// Gives the network's file.
#[pyfunction]
pub(crate) fn train(mut request: Request<'_>) -> PyResult<PathBuf> {
    let usual = Recipe::default();
    let training = Training {
        game: request.game()?,
        length: Length::of(request.get("episodes")?, request.get("minutes")?).or_raise()?,
        recipe: Recipe {
            seed: request.get("seed")?,
            layers: request.get::<Option<_>>("layers")?.unwrap_or(usual.layers),
            simulations: (request.get::<Option<_>>("simulations")?).unwrap_or(usual.simulations),
        },
        no_grading: !request.get::<bool>("grading")?,
        out: request.get("out")?,
    };
    request.run(&["episodes", "seconds"], move |catalogue, control| {
        Ok(pardal_lab::train(&training, catalogue, control)?.network)
    })
}
