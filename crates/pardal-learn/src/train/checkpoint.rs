//! All that a training needs to go on, as a safetensors file.

use pardal_core::Result;
use serde::{Deserialize, Serialize};

use super::{Generation, Recipe, Trainer};
use crate::network::file;
use crate::{Layer, refuse};

const FORMAT: u32 = 1;
const PREFIXES: [&str; 2] = ["now.", "before."];

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    game: String,
    recipe: Recipe,
    last: Generation,
    note: String,
}

impl Trainer {
    /// A file from which [`restore`](Trainer::restore) goes on exactly as this trainer would. It
    /// keeps the caller's `note` too, so that the two cannot fall out of step.
    pub fn checkpoint(&self, note: &str) -> Vec<u8> {
        let header = Header {
            format: FORMAT,
            game: self.game.identity().to_owned(),
            recipe: self.recipe.clone(),
            last: self.last,
            note: note.to_owned(),
        };
        file::write(
            &header,
            &[(PREFIXES[0], &self.weights), (PREFIXES[1], &self.players)],
        )
    }

    /// The identity of a checkpoint's game, and its note.
    pub fn describe(checkpoint: &[u8]) -> Result<[String; 2]> {
        file::open::<Header>(checkpoint).map(|(_, header)| [header.game, header.note])
    }

    /// Takes up a checkpoint of the same game and recipe, and gives its note.
    pub fn restore(&mut self, checkpoint: &[u8]) -> Result<String> {
        let (tensors, header) = file::open::<Header>(checkpoint)?;
        let Recipe {
            seed,
            layers,
            simulations,
        } = &header.recipe;
        if header.format != FORMAT {
            return refuse("it needs a later release of Pardal");
        }
        if header.game != self.game.identity() {
            return refuse(format!(
                "it is of `{}`, not of `{}`",
                pardal_core::words::excerpt(&header.game),
                self.game.identity()
            ));
        }
        if header.recipe != self.recipe {
            let layers = Vec::from_iter(layers.iter().map(usize::to_string)).join(",");
            return refuse(format!(
                "it is of a training with the seed {seed}, the layers {layers} and {simulations} simulations"
            ));
        }
        let [weights, players] = PREFIXES.map(|prefix| file::read_layers(&tensors, prefix));
        let (weights, players) = (weights?, players?);
        let sizes = |layers: &[Layer]| {
            Vec::from_iter(
                layers
                    .iter()
                    .map(|layer| [layer.weights.len(), layer.biases.len()]),
            )
        };
        if [sizes(&weights), sizes(&players)] != [(); 2].map(|()| sizes(&self.weights)) {
            return refuse("its layers do not have the sizes that it names");
        }
        (self.weights, self.players) = (weights, players);
        (self.last, self.waiting) = (header.last, None);
        Ok(header.note)
    }
}
