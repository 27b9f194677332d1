//! The commands that make a run's page again.

use std::path::Path;

use pardal_files::shell_word;
use serde::Serialize;

use crate::accuracy::Published;
use crate::run::Run;

#[derive(Serialize)]
pub(super) struct Steps {
    /// Whether outside programs played.
    has_programs: bool,
    /// Whether Python objects did, which no command can start.
    has_objects: bool,
    /// Whether a game is from Python, which no command can play.
    has_guests: bool,
    is_imported: bool,
    /// The arguments that grade the same plies, if the run was analysed.
    analyse: Option<Vec<String>>,
}

pub(super) fn steps(run: &Run, accuracy: Option<&Published>) -> Steps {
    let arguments = |accuracy: &Published| {
        let games = run.games.iter().zip(&accuracy.from_plies);
        let unusual = games.filter_map(|(game, &from_ply)| {
            let usual = game
                .handle
                .reach()
                .ok()?
                .cheap
                .max(game.entry.openings.plies)
                + 1;
            let asked = format!(
                "{}={}",
                game.entry.label,
                from_ply.filter(|&ply| ply != usual)?
            );
            Some(shell_word(Path::new(&asked)))
        });
        unusual.map(|asked| format!("--from-ply {asked}")).collect()
    };
    let programs = || (run.experiment.agents().iter()).flat_map(|agent| agent.programs());
    Steps {
        has_programs: programs().next().is_some(),
        has_objects: programs().any(|program| program.is_python_object()),
        has_guests: run.handles.iter().any(|game| game.home().is_some()),
        is_imported: run.experiment.is_imported(),
        analyse: accuracy.map(arguments),
    }
}
