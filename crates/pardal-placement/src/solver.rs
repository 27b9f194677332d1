//! The exact solver of every placement game from a file.

mod bounds;
mod facts;
mod graph;
mod history;
mod memo;
mod notes;
mod reach;
mod search;
mod small;
mod walk;

use std::collections::HashSet;
use std::sync::OnceLock;

use facts::Facts;
use notes::Notes;
use pardal_core::{Control, Game, Oracle, Reach, Result, Side, SolverSettings, Value, plain};
use parking_lot::Mutex;
use search::{Engine, Ground};
use walk::Walk;

use crate::{Move, Placing, Position, numbers};

/// The memory of all threads' tables together, and the most for one.
const MEMO_BYTES: [usize; 2] = [2 << 30, 512 << 20];

/// The values of one game's positions. Making one is free.
pub struct PlacementSolver {
    game: Placing,
    prepared: OnceLock<Prepared>,
    reach: OnceLock<Reach>,
    facts: OnceLock<Mutex<Facts>>,
    idle: Mutex<Vec<Engine>>,
}

struct Prepared {
    notes: Notes,
    symmetries: Vec<Vec<usize>>,
}

/// That `side` gets at least `result`: 1 for a win, or 0 for a draw.
#[derive(Clone, Copy)]
struct Aim {
    side: Side,
    result: i32,
}

impl Aim {
    /// What the other side reaches just when this fails.
    fn opposite(self) -> Aim {
        Aim {
            side: self.side.other(),
            result: 1 - self.result,
        }
    }
}

impl PlacementSolver {
    /// The solver of this game.
    pub fn new(game: &Placing) -> PlacementSolver {
        PlacementSolver {
            game: game.clone(),
            prepared: OnceLock::new(),
            reach: OnceLock::new(),
            facts: OnceLock::new(),
            idle: Mutex::default(),
        }
    }

    fn prepared(&self) -> &Prepared {
        let table = &self.game.table;
        self.prepared.get_or_init(|| Prepared {
            notes: Notes::new(table),
            symmetries: numbers::cell_maps(&table.rules),
        })
    }

    fn facts(&self) -> &Mutex<Facts> {
        self.facts
            .get_or_init(|| Mutex::new(Facts::shipped(&self.game.identity())))
    }

    /// The same for a position and its images.
    fn key(&self, position: &Position) -> u128 {
        let table = &self.game.table;
        let keys = self
            .prepared()
            .symmetries
            .iter()
            .map(|map| position.key(table, |cells| numbers::image(table, map, cells)));
        keys.min().expect("the identity is a symmetry")
    }

    fn with_engine<T>(
        &self,
        position: &Position,
        control: &Control,
        work: impl FnOnce(&mut Engine, Ground<'_>) -> T,
    ) -> T {
        let threads = control.threads().max(Control::default().threads());
        let idle = self.idle.lock().pop();
        let mut engine =
            idle.unwrap_or_else(|| Engine::new(MEMO_BYTES[1].min(MEMO_BYTES[0] / threads)));
        let result = work(
            &mut engine,
            Ground {
                table: &self.game.table,
                notes: &self.prepared().notes,
                position,
            },
        );
        self.idle.lock().push(engine);
        result
    }

    fn is_long(&self, position: &Position) -> bool {
        u32::from(position.plies) < self.reach().quick
    }

    /// Whether `aim` is reached, if the game is over or that is among the facts.
    fn known(&self, position: &Position, aim: Aim) -> Option<bool> {
        if let Some(outcome) = self.game.outcome(position) {
            return Some(outcome.sign(aim.side) >= aim.result);
        }
        // Facts are of the positions of long solves, and of the two plies after those.
        if u32::from(position.plies) > self.reach().quick + 1 || self.facts().lock().is_empty() {
            return None;
        }
        let key = self.key(position);
        let [least, most] = self.facts().lock().get(key);
        let [least, most] = if aim.side == Side::First {
            [least, most]
        } else {
            [-most, -least]
        };
        let result = if self.game.has_draws() { aim.result } else { 1 };
        (least >= result || most < result).then_some(least >= result)
    }

    /// Adds to the facts whether `aim` holds in the position after `line`.
    fn note(&self, position: &Position, aim: Aim, holds: bool, line: &[Move]) -> Result<()> {
        let Aim { side, result } = if holds { aim } else { aim.opposite() };
        let result = if self.game.has_draws() { result } else { 1 };
        let moves = Vec::from_iter(
            line.iter()
                .map(|&chosen| plain::move_text(&self.game, chosen)),
        )
        .join(" ");
        let key = self.key(position);
        self.facts().lock().add(
            key,
            if side == Side::First {
                [result, 1]
            } else {
                [-1, -result]
            },
            &moves,
        )
    }

    /// Searches on the calling thread, and gives `None` if `stop` ends that.
    fn holds(
        &self,
        position: &Position,
        aim: Aim,
        stop: &dyn Fn() -> bool,
        control: &Control,
    ) -> Result<Option<bool>> {
        if let Some(holds) = self.known(position, aim) {
            return Ok(Some(holds));
        }
        let is_own = position.state.turn == aim.side;
        let result = if is_own { aim } else { aim.opposite() }.result;
        let found = self.with_engine(position, control, |engine, ground| {
            engine.reaches(ground, result, &|| stop() || control.is_stopped())
        })?;
        control
            .check()
            .map(|()| found.map(|reaches| reaches == is_own))
    }

    fn holds_at_last(&self, position: &Position, aim: Aim, control: &Control) -> Result<bool> {
        self.holds(position, aim, &|| false, control)
            .map(|holds| holds.expect("only the control stops it"))
    }

    /// The legal moves that differ by more than symmetry, the most promising first.
    fn distinct_moves(&self, position: &Position, control: &Control) -> Result<Vec<Move>> {
        let (mut moves, mut seen) = (self.order(position, control)?, HashSet::new());
        moves.retain(|&chosen| seen.insert(self.key(&plain::after(&self.game, position, chosen))));
        Ok(moves)
    }

    fn order(&self, position: &Position, control: &Control) -> Result<Vec<Move>> {
        self.with_engine(position, control, |engine, ground| engine.order(ground))
    }

    /// The value, and the aim that the side on turn reaches, if any.
    fn solve(&self, position: &Position, control: &Control) -> Result<(Value, Option<Aim>)> {
        let side = position.state.turn;
        for result in [1, 0]
            .into_iter()
            .take(1 + usize::from(self.game.has_draws()))
        {
            let aim = Aim { side, result };
            let holds = match self.known(position, aim) {
                Some(holds) => holds,
                None if self.is_long(position) => {
                    Walk::run(self, position, aim, control)?.is_some()
                }
                None => self.holds_at_last(position, aim, control)?,
            };
            if holds {
                return Ok((
                    if result == 1 {
                        Value::win(side, None)
                    } else {
                        Value::DRAW
                    },
                    Some(aim),
                ));
            }
        }
        Ok((Value::win(side.other(), None), None))
    }

    /// Says so if any of these positions may take long.
    fn announce(&self, positions: &[Position], control: &Control) -> Result<()> {
        let is_open = |position: &Position| {
            let [wins, draws] = [1, 0].map(|result| {
                self.known(
                    position,
                    Aim {
                        side: position.state.turn,
                        result,
                    },
                )
            });
            wins != Some(true) && (wins.is_none() || draws.is_none())
        };
        let bearable = self.reach().bearable;
        let Some(early) = positions
            .iter()
            .find(|own| u32::from(own.plies) < bearable && is_open(own))
        else {
            return Ok(());
        };
        // One that is too large is refused here.
        self.order(early, control)?;
        control.announce(format!(
            "Before move {}, solving may take minutes, or far longer.",
            bearable + 1
        ))
    }
}

impl Oracle<Placing> for PlacementSolver {
    fn value(&self, position: &Position, control: &Control) -> Result<Value> {
        self.announce(std::slice::from_ref(position), control)?;
        Ok(self.solve(position, control)?.0)
    }

    fn each_move(
        &self,
        game: &Placing,
        position: &Position,
        control: &Control,
    ) -> Result<Vec<Value>> {
        let positions = Vec::from_iter(
            plain::moves(game, position)
                .into_iter()
                .map(|chosen| plain::after(game, position, chosen)),
        );
        self.announce(&positions, control)?;
        let task = self
            .is_long(position)
            .then(|| control.count("positions", positions.len() as u64));
        positions
            .iter()
            .map(|after| {
                self.solve(after, control)
                    .map(|(value, _)| value)
                    .inspect(|_| task.iter().for_each(|task| task.advance(1)))
            })
            .collect()
    }

    fn best(
        &self,
        game: &Placing,
        position: &Position,
        control: &Control,
    ) -> Result<(Value, Move)> {
        self.announce(std::slice::from_ref(position), control)?;
        let ((value, aim), moves) = (
            self.solve(position, control)?,
            self.order(position, control)?,
        );
        let Some(aim) = aim else {
            return Ok((value, moves[0]));
        };
        if self.is_long(position) {
            return Ok((
                value,
                Walk::run(self, position, aim, control)?.expect("some move reaches the aim"),
            ));
        }
        for chosen in moves {
            if self.holds_at_last(&plain::after(game, position, chosen), aim, control)? {
                return Ok((value, chosen));
            }
        }
        unreachable!("some move reaches the aim")
    }

    fn reach(&self) -> Reach {
        *self.reach.get_or_init(|| reach::of(&self.game))
    }

    fn adjust(&self, settings: &SolverSettings) -> Result<bool> {
        let mut facts = self.facts().lock();
        if settings.fresh {
            *facts = Facts::default();
        }
        settings
            .checkpoint
            .iter()
            .try_for_each(|path| facts.keep_in(path, &self.game.identity()))?;
        Ok(true)
    }
}
