use pardal_core::{AgentHandle, AnyCatalogue, GameHandle, Spec, SpecError};
use pardal_leopards::{Hunt, Variant};

use super::*;
use crate::{AgentItem, Experiment};

struct OneGame;

impl AnyCatalogue for OneGame {
    fn game(&self, _: &Spec) -> Result<GameHandle, SpecError> {
        Ok(GameHandle::new(
            "hunt",
            Hunt::standard(Variant::Small),
            None,
        ))
    }

    fn agent(&self, _: &GameHandle, _: &Spec) -> Result<AgentHandle, SpecError> {
        Err(SpecError::new("there is none"))
    }
}

#[test]
fn threads_wait_for_a_slow_log_and_then_go_on() {
    const ROWS: u64 = 1_000_000;
    let control = Control::default().with_threads(2);
    let agent = AgentItem::command("Idle", ["idle"]);
    let experiment = Experiment::builder().game("hunt").agent(agent).rounds(ROWS);
    let lineup = Arc::new(Lineup::new(experiment.build().unwrap(), &OneGame, &control).unwrap());
    // A row that is skipped holds as much memory as one that is played.
    let mut engine = Engine::start(&lineup, 0..ROWS, &control, Box::new(|_| true), false).unwrap();
    let mut rows = 0;
    while rows < ROWS {
        let held = loop {
            let queue = engine.shared.queue.lock();
            if queue.held_bytes > MAX_HELD_BYTES || queue.workers == 0 {
                break queue.held_bytes;
            }
            drop(queue);
            std::thread::yield_now();
        };
        let one_batch = Batch::new(0..MAX_BATCH_ROWS).bytes() * 2;
        assert!(held <= MAX_HELD_BYTES + 2 * one_batch, "games pile up");
        let batches = engine
            .poll(&control.count("games", 0), String::new())
            .unwrap()
            .unwrap();
        rows = batches.last().map_or(rows, |last| last.rows.end);
    }
}
