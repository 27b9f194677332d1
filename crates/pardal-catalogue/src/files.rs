//! Games from files.

use std::sync::Arc;

use pardal_core::{GameHandle, Manual, Result, Spec};
use pardal_files::GameText;
use pardal_leopards::GameFile;
use pardal_placement::{PlacementFile, PlacementSolver};
use pardal_solve::HuntOracle;

/// A game file of either kind.
#[derive(Clone)]
pub(crate) enum File {
    Hunt(Box<GameFile>),
    Placement(Box<PlacementFile>),
}

impl File {
    pub fn read(spec: &Spec) -> Result<File> {
        let (text, path) = (pardal_files::spec_text(spec)?, spec.name());
        Ok(
            match GameText::parse(&text, path)?
                .keys
                .needed("kind")?
                .choice(&["hunt", "placement"])?
            {
                "hunt" => File::Hunt(Box::new(GameFile::parse(&text, path)?)),
                _ => File::Placement(Box::new(PlacementFile::parse(&text, path)?)),
            },
        )
    }

    pub fn shipped() -> impl Iterator<Item = (Manual, File)> {
        let hunts = GameFile::shipped()
            .iter()
            .map(|(manual, file)| (*manual, File::Hunt(Box::new(file.clone()))));
        hunts.chain(
            PlacementFile::shipped()
                .iter()
                .map(|(manual, file)| (*manual, File::Placement(Box::new(file.clone())))),
        )
    }

    pub fn source(&self) -> &GameText {
        match self {
            File::Hunt(file) => file.source(),
            File::Placement(file) => file.source(),
        }
    }

    /// Its game, with the options of `spec`.
    pub fn game(&self, spec: &Spec) -> Result<GameHandle> {
        let label = spec.with_name(&self.source().name).to_string();
        let (json, handle) = match self {
            File::Hunt(file) => {
                let game = file.game(spec)?;
                let oracle = Arc::new(HuntOracle::of_file(&game, &label));
                (
                    file.to_json(&game),
                    GameHandle::new(&game.identity(), game, Some(oracle)),
                )
            }
            File::Placement(file) => {
                let game = file.game(spec)?;
                let oracle = Arc::new(PlacementSolver::new(&game));
                (
                    file.to_json(&game),
                    GameHandle::new(&game.identity(), game, Some(oracle)),
                )
            }
        };
        Ok(handle
            .with_label(&label)
            .with_file(self.source().about.clone(), json))
    }
}
