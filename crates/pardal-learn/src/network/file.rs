//! Networks as safetensors files.

use std::collections::HashMap;

use pardal_core::{Error, GameHandle, Result};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{Layer, Network, layer_name};
use crate::refuse;

const FORMAT: u32 = 1;

/// All our metadata is JSON under this one key, since the library writes several in any order.
const KEY: &str = "pardal";

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    game: String,
    #[serde(default)]
    label: Option<String>,
    /// A file that does not say is symmetric.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetric: Option<bool>,
    /// Only a checkpoint has one.
    #[serde(default, skip_serializing)]
    recipe: Option<IgnoredAny>,
}

impl Network {
    /// Reads a file, and refuses it unless it is for `game`.
    pub fn from_bytes(bytes: &[u8], game: &GameHandle) -> Result<Network> {
        let (tensors, header) = open::<Header>(bytes)?;
        if header.format != FORMAT {
            let format = header.format;
            return refuse(format!(
                "it has format {format}, which needs a later release of Pardal"
            ));
        }
        if header.recipe.is_some() {
            return refuse("it is the checkpoint of a training, whose network is net.safetensors");
        }
        if header.game != game.identity() {
            let label = header.label.filter(|label| label != game.label());
            let (own, other) = match label {
                Some(label) => (label, game.label()),
                None => (header.game, game.identity()),
            };
            let own = pardal_core::words::excerpt(&own);
            return refuse(format!("it is a network for `{own}`, not for `{other}`"));
        }
        Ok(Network {
            is_symmetric: header.symmetric.unwrap_or(true),
            ..Network::new(game, read_layers(&tensors, "")?)?
        })
    }

    /// The file's content.
    pub fn to_bytes(&self) -> Vec<u8> {
        let [game, label] = self.game.clone();
        let header = Header {
            format: FORMAT,
            game,
            label: Some(label),
            symmetric: (!self.is_symmetric).then_some(false),
            recipe: None,
        };
        write(&header, &[("", &self.layers)])
    }
}

/// A kind of number that files hold, little-endian.
pub(crate) trait Number: Copy {
    const DTYPE: Dtype;
    fn write(self, bytes: &mut Vec<u8>);
    fn read(bytes: &[u8]) -> Vec<Self>;
}

macro_rules! number {
    ($kind:ty, $dtype:ident) => {
        impl Number for $kind {
            const DTYPE: Dtype = Dtype::$dtype;

            fn write(self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            fn read(bytes: &[u8]) -> Vec<Self> {
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&one| Self::from_le_bytes(one))
                    .collect()
            }
        }
    };
}

number!(i16, I16);
number!(f32, F32);

pub(super) fn bytes<T: Number>(numbers: &[T]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size_of_val(numbers));
    numbers.iter().for_each(|number| number.write(&mut bytes));
    bytes
}

pub(crate) fn open<H: DeserializeOwned>(bytes: &[u8]) -> Result<(SafeTensors<'_>, H)> {
    let damaged = |error| {
        Error::input(format!(
            "it is cut short, or is no safetensors file ({error})"
        ))
    };
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    let Some(header) = metadata.metadata().as_ref().and_then(|keys| keys.get(KEY)) else {
        return refuse(format!(
            "its metadata has no `{KEY}` key to name its game; in Python, `pardal.save_network` writes one"
        ));
    };
    let header = serde_json::from_str(header);
    let header =
        header.map_err(|error| Error::input(format!("its `{KEY}` metadata is wrong: {error}")))?;
    Ok((SafeTensors::deserialize(bytes).map_err(damaged)?, header))
}

/// The layers whose tensors' names start with `prefix`.
pub(crate) fn read_layers<T: Number>(
    tensors: &SafeTensors<'_>,
    prefix: &str,
) -> Result<Vec<Layer<T>>> {
    let names = tensors.names().into_iter();
    let count = names
        .filter(|name| name.starts_with(prefix))
        .count()
        .div_ceil(2)
        .max(3);
    let tensor = |name: String, rank: usize| {
        let Ok(found) = tensors.tensor(&name) else {
            return refuse(format!("it has no tensor `{name}`"));
        };
        let (dtype, shape) = (found.dtype(), found.shape());
        if dtype != T::DTYPE || shape.len() != rank {
            let wanted = T::DTYPE;
            return refuse(format!(
                "`{name}` is {dtype} with the shape {shape:?}, and should be {wanted} of rank {rank}"
            ));
        }
        Ok((shape[0], T::read(found.data())))
    };
    let layer = |index| {
        let name = format!("{prefix}{}", layer_name(index, count));
        let (rows, weights) = tensor(format!("{name}.weight"), 2)?;
        let (outputs, biases) = tensor(format!("{name}.bias"), 1)?;
        match rows == outputs {
            true => Ok(Layer::new(weights, biases)),
            false => refuse(format!(
                "`{name}` has {rows} rows of weights for {outputs} biases"
            )),
        }
    };
    (0..count).map(layer).collect()
}

/// A file of several networks' layers, each under a prefix.
pub(crate) fn write<T: Number>(
    header: &impl Serialize,
    networks: &[(&str, &[Layer<T>])],
) -> Vec<u8> {
    let mut tensors = Vec::new();
    for (prefix, layers) in networks {
        for (index, layer) in layers.iter().enumerate() {
            let name = format!("{prefix}{}", layer_name(index, layers.len()));
            let shape = vec![layer.outputs(), layer.inputs()];
            tensors.push((
                format!("{name}.bias"),
                shape[..1].to_vec(),
                bytes(&layer.biases),
            ));
            tensors.push((format!("{name}.weight"), shape, bytes(&layer.weights)));
        }
    }
    let views = tensors.iter().map(|(name, shape, bytes)| {
        let view = TensorView::new(T::DTYPE, shape.clone(), bytes);
        (name, view.expect("a layer's shape fits its numbers"))
    });
    let header = serde_json::to_string(header).expect("a header is plain data");
    let metadata = HashMap::from([(KEY.to_owned(), header)]);
    safetensors::serialize(views, Some(metadata)).expect("the tensors are sound")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{hunt, network};

    fn refusal(bytes: &[u8]) -> String {
        Network::from_bytes(bytes, &hunt(20))
            .err()
            .unwrap()
            .to_string()
    }

    fn file(format: u32, change: impl FnOnce(&mut Vec<Layer<i16>>)) -> Vec<u8> {
        let mut layers = network(&hunt(20), 1).layers.clone();
        change(&mut layers);
        let game = hunt(20).identity().to_owned();
        write(
            &Header {
                format,
                game,
                label: None,
                symmetric: None,
                recipe: None,
            },
            &[("", &layers)],
        )
    }

    #[test]
    fn the_identity_is_that_of_the_weights() {
        let [one, other] = [1, 2].map(|seed| network(&hunt(20), seed));
        for bytes in [one.to_bytes(), file(1, |_| {})] {
            let read = Network::from_bytes(&bytes, &hunt(20)).unwrap();
            assert_eq!(
                (read.identity(), read.to_floats()),
                (one.identity(), one.to_floats())
            );
        }
        assert_ne!(one.identity(), other.identity());
    }

    #[test]
    fn a_file_that_is_cut_short_anywhere_is_refused() {
        let bytes = file(1, |_| {});
        for length in 0..bytes.len() {
            assert!(refusal(&bytes[..length]).contains("cut short"), "{length}");
        }
        assert!(refusal(&[0xff; 64]).contains("no safetensors file"));
    }

    #[test]
    fn a_wrong_game_format_or_size_is_named() {
        let wide = |outputs, inputs| Layer::new(vec![0; outputs * inputs], vec![0; outputs]);
        for (bytes, words) in [
            (
                network(&hunt(22), 1).to_bytes(),
                "for `hunt:max-plies=22`, not for",
            ),
            (file(2, |_| {}), "format 2"),
            (
                file(1, |layers| layers[0] = wide(12, 5)),
                "`hidden.0` has 60 weights",
            ),
            (
                file(1, |layers| layers[2] = wide(3, 9)),
                "`policy` has 27 weights",
            ),
            (
                file(1, |layers| layers[1] = wide(2000, 12)),
                "1024 units, not 2000",
            ),
            (
                file(1, |layers| layers.extend(vec![wide(1, 1); 9])),
                "8 hidden layers, not 11",
            ),
            (
                file(1, |layers| layers.truncate(2)),
                "no tensor `hidden.0.weight`",
            ),
        ] {
            assert!(refusal(&bytes).contains(words), "{}", refusal(&bytes));
        }
    }

    #[test]
    fn weights_that_the_integers_cannot_hold_are_refused() {
        let game = hunt(20);
        let refusal = |width, weight| {
            let layer = |[outputs, inputs]: [usize; 2]| {
                Layer::new(vec![weight; outputs * inputs], vec![0.0; outputs])
            };
            let layers = crate::network::shapes(&game, &[width])
                .unwrap()
                .into_iter()
                .map(layer);
            Network::from_floats(&game, &Vec::from_iter(layers))
                .err()
                .unwrap()
                .to_string()
        };
        assert!(refusal(4, 17.0).contains("the weight 17"));
        assert!(refusal(4, f32::NAN).contains("the weight NaN"));
        assert!(refusal(20, 15.0).contains("`policy` add up to more than 250"));
    }
}
