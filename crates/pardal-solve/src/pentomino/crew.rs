//! Engines at work on several threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pardal_pentomino::Pentomino;

use super::engine::Engine;

/// Locks a mutex. A thread that panicked while holding it is about to end the whole solve.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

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
        let idle = lock(&self.idle).pop();
        let mut engine = idle.unwrap_or_else(|| Engine::new(&self.game));
        let result = job(&mut engine);
        lock(&self.idle).push(engine);
        result
    }

    /// Runs `job` on the calling thread and on as many of `threads - 1` more as can be started.
    pub(super) fn together<E: Send>(
        &self,
        threads: usize,
        job: impl Fn(&mut Engine) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        std::thread::scope(|scope| {
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, || self.alone(&job));
            let others: Vec<_> = (1..threads).map(start).map_while(Result::ok).collect();
            self.alone(&job)?;
            others.into_iter().try_for_each(|thread| {
                let ended = thread.join();
                ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}
