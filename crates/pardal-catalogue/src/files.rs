//! Games from files.

use std::sync::Arc;

use pardal_core::{GameHandle, Spec, SpecError};
use pardal_leopards::GameFile;
use pardal_solve::HuntOracle;

/// The game of a file, with the options of `spec`.
pub(crate) fn game(file: &GameFile, spec: &Spec) -> Result<GameHandle, SpecError> {
    let game = file.game(spec)?;
    let (identity, json) = (game.identity(), file.to_json(&game));
    let label = spec.with_name(file.name()).to_string();
    let oracle = Arc::new(HuntOracle::of_file(&game, &label));
    let handle = GameHandle::new(&identity, game, Some(oracle)).with_label(&label);
    Ok(handle.with_file(file.about().map(str::to_owned), json))
}

pub(crate) fn read(spec: &Spec) -> Result<GameFile, SpecError> {
    GameFile::parse(&pardal_files::spec_text(spec)?, spec.name())
}
