//! Agents in any language: programs that speak JSON lines on their standard streams.

mod cpu;
mod family;
mod process;
mod protocol;

use std::sync::Arc;
use std::time::Duration;

use pardal_core::{
    AgentHandle, Board, Ending, Foreign, Forfeit, GameHandle, Origin, Outcome, Program, Seat,
    TextAgent,
};
use parking_lot::Mutex;
use process::{Fault, Process};
use serde_json::Value;

/// An outside program, and how to run it.
#[derive(Clone, Debug)]
pub struct External {
    /// The program.
    pub program: Program,
    /// Whether a fault between two games forfeits the next, as befits a check of the program.
    /// Otherwise the process is replaced.
    pub strict: bool,
}

impl External {
    /// Starts the program, and gives its agent for each of `games`, or says why it cannot start.
    ///
    /// The agents share their processes: there are as many as seats are taken at once, and they
    /// end when the agents and all their players are dropped.
    pub fn start(self, games: &[GameHandle]) -> Result<Vec<AgentHandle>, String> {
        let first = self
            .launch()
            .map_err(|forfeit| format!("`{}` {forfeit}", self.program.name))?;
        let pool = Arc::new(Pool {
            external: self,
            idle: Mutex::new(vec![first]),
        });
        let agent = |game: &GameHandle| {
            let (shared, game) = (Arc::clone(&pool), game.clone());
            AgentHandle::from_text_agent(&pool.external.program.name, move || Seated {
                pool: Arc::clone(&shared),
                game: game.clone(),
                setting: Value::Null,
                process: None,
                nodes: 0,
                cpu: Duration::ZERO,
            })
            .with_origin(Origin::Foreign(Arc::<Pool>::clone(&pool)))
        };
        Ok(games.iter().map(agent).collect())
    }

    fn launch(&self) -> Result<Process, Forfeit> {
        let cannot_start = |mut forfeit: Forfeit| {
            forfeit.reason.insert_str(0, "cannot start: ");
            forfeit
        };
        let mut process = Process::spawn(&self.program)
            .map_err(Forfeit::by_machine)
            .map_err(cannot_start)?;
        let answer = process.ask(protocol::hello(), self.program.start_limit);
        match answer.and_then(|answer| protocol::check_version(&answer)) {
            Ok(()) => {
                process.take_cpu();
                Ok(process)
            }
            Err(fault) => Err(cannot_start(process.dismiss(fault))),
        }
    }
}

struct Pool {
    external: External,
    idle: Mutex<Vec<Process>>,
}

impl Pool {
    /// A process that has agreed to start this game.
    fn engage(&self, start: Value) -> Result<Process, Forfeit> {
        let (limit, used) = (self.external.program.move_limit, self.idle.lock().pop());
        if let Some(mut process) = used {
            match process.ask(start.clone(), limit) {
                Ok(_) => return Ok(process),
                // What went wrong after one game must not decide whichever happens to come next.
                Err(_) if !self.external.strict => {}
                Err(Fault::Closed) if process.exits_cleanly() => {}
                Err(fault) => {
                    let mut forfeit = process.dismiss(fault);
                    let when = "between the last game's `end`, which takes no answer, and this \
                                one's `start`, ";
                    forfeit.reason.insert_str(0, when);
                    return Err(forfeit);
                }
            }
        }
        let mut process = self.external.launch()?;
        match process.ask(start, limit) {
            Ok(_) => Ok(process),
            Err(fault) => Err(process.dismiss(fault)),
        }
    }
}

impl Foreign for Pool {
    fn rest(&self) {
        let mut idle = std::mem::take(&mut *self.idle.lock());
        // So that all of them have their time to exit at once, not one after another.
        idle.iter_mut().for_each(Process::hang_up);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.rest();
    }
}

/// The program in one seat.
struct Seated {
    pool: Arc<Pool>,
    game: GameHandle,
    /// What every message of the present game says.
    setting: Value,
    /// The present game's process, or why it has none.
    process: Option<Result<Process, Forfeit>>,
    nodes: u64,
    cpu: Duration,
}

impl Seated {
    /// Gives the process back, also from a game that is left after one move, as in grading.
    fn release(&mut self) {
        if let Some(Ok(process)) = self.process.take() {
            self.pool.idle.lock().push(process);
        }
    }
}

impl Drop for Seated {
    fn drop(&mut self) {
        self.release();
    }
}

impl TextAgent for Seated {
    fn begin(&mut self, board: &Board, seat: Seat, seed: u64) {
        self.release();
        self.setting = protocol::setting(&self.game, seat, seed);
        self.process = Some(
            self.pool
                .engage(protocol::start(&self.setting, &self.game, board)),
        );
    }

    fn choose(&mut self, board: &Board) -> Result<String, Forfeit> {
        let not_begun = || Err(Forfeit::new("it was asked to move outside a game"));
        let mut process = self.process.take().unwrap_or_else(not_begun)?;
        let limit = self.pool.external.program.move_limit;
        let answer = process.ask(protocol::turn(&self.setting, board, limit), limit);
        match answer.and_then(|answer| protocol::read_move(&answer, board)) {
            Ok((chosen, nodes)) => {
                self.nodes = self.nodes.saturating_add(nodes);
                self.process = Some(Ok(process));
                Ok(chosen)
            }
            Err(fault) => {
                self.cpu += process.take_cpu();
                if matches!(fault, Fault::WrongAnswer(_)) {
                    let lost = Outcome::win(board.turn().side().other(), Ending::FORFEIT);
                    process.tell(&protocol::end(&self.setting, board, lost));
                }
                Err(process.dismiss(fault))
            }
        }
    }

    fn end(&mut self, board: &Board, outcome: Outcome) {
        if let Some(Ok(process)) = &mut self.process {
            self.cpu += process.take_cpu();
            process.tell(&protocol::end(&self.setting, board, outcome));
        }
        self.release();
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn outside_cpu(&self) -> Duration {
        self.cpu
            + self
                .process
                .iter()
                .flatten()
                .map(Process::untaken_cpu)
                .sum::<Duration>()
    }
}
