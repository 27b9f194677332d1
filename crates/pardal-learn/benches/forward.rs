//! Times the network in integers beside candle's forward pass, on one position at a time.

use std::hint::black_box;
use std::time::Instant;

use candle_core::{Device, Tensor};
use candle_nn::{Linear, Module};
use pardal_core::{GameHandle, Rng};
use pardal_learn::{Layer, Network, Recipe, Thinker};
use pardal_leopards::{GameFile, Hunt};
use pardal_pentomino::{Grid, Pentomino};

const TURNS: usize = 5;
const GAMES: usize = 100;

/// The observation and then the mask, for each position of some random games.
fn positions(game: &GameHandle, rng: &mut Rng) -> Vec<Vec<f32>> {
    let (mut positions, entries) = (Vec::new(), game.observation_size());
    for mut board in std::iter::repeat_n(game.board(), GAMES) {
        while board.outcome().is_none() {
            let (mut inputs, mut legal) = (vec![0.0; entries + game.actions()], Vec::new());
            board.observe(board.turn(), &mut inputs[..entries]);
            board.legal_actions(&mut legal);
            for action in legal {
                inputs[entries + action] = 1.0;
            }
            positions.push(inputs);
            board.play_random(rng);
        }
    }
    positions
}

fn random_layers(game: &GameHandle, rng: &mut Rng) -> Vec<Layer> {
    let (widths, mut inputs) = (
        Recipe::default().layers,
        game.observation_size() + game.actions(),
    );
    let mut layer = |outputs, inputs| {
        let mut numbers = |count| {
            (0..count)
                .map(|_| 0.2 * rng.fraction() as f32 - 0.1)
                .collect()
        };
        Layer::new(numbers(outputs * inputs), numbers(outputs))
    };
    let mut layers = Vec::from_iter(
        widths
            .iter()
            .map(|&width| layer(width, std::mem::replace(&mut inputs, width))),
    );
    layers.extend([game.actions(), 1].map(|outputs| layer(outputs, inputs)));
    layers
}

/// Microseconds for each item.
fn time<T>(items: &[T], work: impl FnMut(&T)) -> f64 {
    let started = Instant::now();
    items.iter().for_each(work);
    started.elapsed().as_secs_f64() * 1e6 / items.len() as f64
}

fn compare(game: &GameHandle) -> candle_core::Result<[f64; 2]> {
    let mut rng = Rng::new(1);
    let (dense, layers) = (positions(game, &mut rng), random_layers(game, &mut rng));
    let network = Network::from_floats(game, &layers).expect("the weights are small");
    let linear = |layer: &Layer| {
        let weights = Tensor::from_slice(&layer.weights, (layer.biases.len(), ()), &Device::Cpu)?;
        Ok(Linear::new(
            weights,
            Some(Tensor::new(&layer.biases[..], &Device::Cpu)?),
        ))
    };
    let linears = layers
        .iter()
        .map(linear)
        .collect::<candle_core::Result<Vec<_>>>()?;
    let (hidden, heads) = linears.split_at(linears.len() - 2);
    let forward = |inputs: &Tensor| {
        let units = (hidden.iter())
            .try_fold(inputs.clone(), |units, layer| layer.forward(&units)?.relu())?;
        candle_core::Result::Ok([heads[0].forward(&units)?, heads[1].forward(&units)?.tanh()?])
    };

    let tensors = dense
        .iter()
        .map(|inputs| Tensor::from_slice(inputs, (1, ()), &Device::Cpu));
    let tensors = tensors.collect::<candle_core::Result<Vec<_>>>()?;
    let ones = |entries: &[f32]| {
        Vec::from_iter(
            (0..)
                .zip(entries)
                .filter(|(_, entry)| **entry > 0.0)
                .map(|(place, _)| place),
        )
    };
    let sparse = Vec::from_iter(
        dense
            .iter()
            .map(|all| [all, &all[game.observation_size()..]].map(ones)),
    );
    let (mut thinker, mut logits, mut best) = (Thinker::default(), Vec::new(), [f64::MAX; 2]);
    for _ in 0..TURNS {
        let own = time(&sparse, |[inputs, actions]| {
            thinker.clear();
            logits.clear();
            let (value, memory) = thinker.value(&network, inputs);
            thinker.logits(&network, memory, actions, &mut logits);
            black_box((value, &logits));
        });
        let peer = time(&tensors, |inputs| {
            drop(black_box(forward(inputs).expect("the shapes fit")))
        });
        best = [best[0].min(own), best[1].min(peer)];
    }
    Ok(best)
}

fn main() -> candle_core::Result<()> {
    let mut files = GameFile::shipped().iter();
    let (_, file) = files
        .find(|(_, file)| file.name() == "bagh-chal")
        .expect("it ships");
    let spec = pardal_core::Spec::parse(file.name()).expect("a name is a spec");
    let games = [
        GameHandle::new(
            "leopards-large",
            Hunt::standard(pardal_leopards::Variant::Large),
            None,
        ),
        GameHandle::new(
            "bagh-chal",
            file.game(&spec).expect("it has no options"),
            None,
        ),
        GameHandle::new(
            "pentomino",
            Pentomino::new(pardal_pentomino::Variant::Shared, Grid::STANDARD),
            None,
        ),
    ];
    // One thread, as a search has.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.map_err(candle_core::Error::wrap)?.install(|| {
        println!("| game | integers, µs | candle, µs | ratio |\n| --- | ---: | ---: | ---: |");
        for game in &games {
            let [own, peer] = compare(game)?;
            println!(
                "| `{}` | {own:.2} | {peer:.1} | {:.0}× |",
                game.identity(),
                peer / own
            );
        }
        Ok(())
    })
}
