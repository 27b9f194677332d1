//! A catalogue with the small hunt, and agents that show how the runner treats them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use pardal_core::{
    Agent, AgentHandle, AnyCatalogue, Control, Forfeit, Game, GameHandle, Message, Outcome, Seat,
    Spec, SpecError, Turn,
};
use pardal_leopards::{Hunt, Variant};
use pardal_tournament::{Experiment, GameCounts, Tournament};

pub const PAUSE: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct Toys {
    /// How many games any agent has begun as `first`.
    pub begun: Arc<AtomicU64>,
    /// The processor time of a thread that has just ended a game.
    pub thread_nanoseconds: Arc<AtomicU64>,
}

impl Toys {
    /// Agents move at random. Before each move `sleeper` sleeps for [`PAUSE`] and `spinner` computes
    /// for as long; `waiter:games=N` waits until N games have begun; `panicker` panics, and
    /// `starved` is failed by the machine. `dawdler` sleeps before each of the first million games.
    pub fn tournament(experiment: &str) -> Tournament {
        let experiment = Experiment::parse(&format!("games = 'hunt'\n{experiment}")).unwrap();
        Tournament::new(experiment, &Toys::default()).unwrap()
    }
}

/// Plays into a folder that is not kept.
pub fn play(tournament: &Tournament, control: &Control) -> Result<GameCounts, pardal_core::Error> {
    let folder = tempfile::tempdir().unwrap();
    Ok(tournament.run(folder.path(), control)?.counts())
}

/// What `work` warns of.
pub fn warnings(work: impl FnOnce(&Control)) -> Vec<String> {
    let (sender, heard) = std::sync::mpsc::channel();
    work(&Control::default().with_listener(move |message| {
        if let Message::Warning(text) = message {
            sender.send(text).unwrap();
        }
    }));
    heard.try_iter().collect()
}

impl AnyCatalogue for Toys {
    fn game(&self, _: &Spec) -> Result<GameHandle, SpecError> {
        Ok(GameHandle::new(
            "hunt",
            Hunt::standard(Variant::Small),
            None,
        ))
    }

    fn agent(&self, _: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        let (spec, begun) = (spec.clone(), Arc::clone(&self.begun));
        let thread_nanoseconds = Arc::clone(&self.thread_nanoseconds);
        let agent = AgentHandle::new(&spec.to_string(), move || Toy {
            spec: spec.clone(),
            begun: Arc::clone(&begun),
            thread_nanoseconds: Arc::clone(&thread_nanoseconds),
            nodes: 0,
        });
        Ok(agent.with_caution(|side, plies| Some(format!("{side} after {plies}"))))
    }
}

struct Toy {
    spec: Spec,
    begun: Arc<AtomicU64>,
    thread_nanoseconds: Arc<AtomicU64>,
    nodes: u64,
}

impl Agent<Hunt> for Toy {
    fn begin(&mut self, _: &Hunt, seat: Seat, _: u64) {
        let begun = self
            .begun
            .fetch_add(u64::from(seat.index() == 0), Ordering::Relaxed);
        if self.spec.name() == "dawdler" && begun < 1_000_000 {
            thread::sleep(PAUSE);
        }
    }

    fn choose(&mut self, turn: Turn<'_, Hunt>) -> Result<<Hunt as Game>::Move, Forfeit> {
        match self.spec.name() {
            "sleeper" => thread::sleep(PAUSE),
            "spinner" => {
                let started = ThreadTime::now();
                while started.elapsed() < PAUSE {}
            }
            "waiter" => {
                let games = self.spec.get("games").unwrap().parse().unwrap();
                let started = Instant::now();
                while self.begun.load(Ordering::Relaxed) < games {
                    assert!(
                        started.elapsed().as_secs() < 120,
                        "the other thread is idle"
                    );
                    thread::sleep(PAUSE);
                }
            }
            "panicker" => panic!("this agent panics, as the test means it to"),
            "starved" => return Err(Forfeit::by_machine("no memory is left")),
            _ => {}
        }
        self.nodes += 3;
        Ok(turn.game.random_move(turn.position, turn.rng))
    }

    fn end(&mut self, _: &Hunt, _: &[<Hunt as Game>::Move], _: Outcome) {
        let used = ThreadTime::now().as_duration().as_nanos() as u64;
        self.thread_nanoseconds.store(used, Ordering::Relaxed);
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
