//! What decides a training, and what does not.

use pardal_leopards::Hunt;

use super::*;
use crate::samples::hunt;

const EPISODES: u64 = 3 * LEAST_EPISODES;

fn trainer(seed: u64) -> Trainer {
    let recipe = Recipe {
        seed,
        layers: vec![8],
        simulations: 4,
    };
    Trainer::new::<Hunt>(&hunt(12), &recipe).unwrap()
}

fn finish(mut trainer: Trainer, threads: usize) -> Vec<u8> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let stop = Control::default();
    pool.unwrap()
        .install(|| while trainer.step(EPISODES, &stop).unwrap().is_some() {});
    assert_eq!(trainer.last().episodes, EPISODES);
    trainer.network().unwrap().to_bytes()
}

#[test]
fn a_seed_gives_one_network_on_any_threads_and_after_any_stop() {
    let whole = finish(trainer(1), 1);
    assert!(finish(trainer(1), 3) == whole);
    assert!(finish(trainer(2), 1) != whole);

    let (mut stopped, mut resumed, control) = (trainer(1), trainer(1), Control::default());
    stopped.step(EPISODES, &control).unwrap();
    control.stop();
    assert_eq!(stopped.step(EPISODES, &control), Ok(None));
    assert_eq!(
        resumed.restore(&stopped.checkpoint("note")).unwrap(),
        "note"
    );
    assert!(finish(resumed, 2) == whole);
}

#[test]
fn the_checkpoint_of_another_training_is_refused() {
    let checkpoint = trainer(1).checkpoint("");
    let refusal = |seed, bytes| trainer(seed).restore(bytes).unwrap_err().to_string();
    assert!(refusal(2, &checkpoint).contains("seed 1, the layers 8 and 4 simulations"));
    assert!(refusal(1, &checkpoint[..checkpoint.len() - 1]).contains("cut short"));
}

#[test]
fn weights_that_have_grown_too_large_are_drawn_in() {
    let game = hunt(12);
    let layer = |[outputs, inputs]: [usize; 2]| {
        Layer::new(vec![-40.0; outputs * inputs], vec![17.0; outputs])
    };
    let mut layers = Vec::from_iter(
        network::shapes(&game, &[1000, 3])
            .unwrap()
            .into_iter()
            .map(layer),
    );
    assert!(Network::from_floats(&game, &layers).is_err());
    network::restrain(&mut layers);
    let drawn_in = Network::from_floats(&game, &layers).unwrap().to_floats();
    assert!((drawn_in[1].weights[0] + 0.249).abs() < 1e-3);
    assert!((drawn_in[2].weights[0] + 15.99).abs() < 1e-3);
}
