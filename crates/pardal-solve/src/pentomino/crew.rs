//! Engines at work on several threads.

use pardal_core::together;
use pardal_pentomino::Pentomino;
use parking_lot::Mutex;

use super::engine::Engine;

/// Lends engines, and keeps them between jobs for their memory and experience.
pub(super) struct Crew {
    game: Pentomino,
    idle: Mutex<Vec<Engine>>,
}

impl Crew {
    pub(super) fn new(game: &Pentomino) -> Crew {
        Crew {
            game: game.clone(),
            idle: Mutex::default(),
        }
    }

    /// Runs `job` on the calling thread.
    pub(super) fn alone<T>(&self, job: impl FnOnce(&mut Engine) -> T) -> T {
        let idle = self.idle.lock().pop();
        let mut engine = idle.unwrap_or_else(|| Engine::new(&self.game));
        let result = job(&mut engine);
        self.idle.lock().push(engine);
        result
    }

    /// Runs `job` on up to so many threads, each with an engine.
    pub(super) fn together<E: Send>(
        &self,
        threads: usize,
        job: impl Fn(&mut Engine) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        together(threads, || self.alone(&job))
    }
}
