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
    Trainer::new::<Hunt>(&hunt(4), &recipe).unwrap()
}

fn finish(mut trainer: Trainer, threads: usize) -> Vec<u8> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let stop = AtomicBool::new(false);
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

    let (mut stopped, mut resumed) = (trainer(1), trainer(1));
    stopped.step(EPISODES, &AtomicBool::new(false)).unwrap();
    assert_eq!(stopped.step(EPISODES, &AtomicBool::new(true)), Ok(None));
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
    assert!(refusal(2, &checkpoint).contains("the seed 1"));
    assert!(refusal(1, &checkpoint[..checkpoint.len() - 1]).contains("cut short"));
}
