//! Random openings, drawn again until one leaves the game unfinished and has the wanted value.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cpu_time::ThreadTime;
use pardal_core::{Board, Control, Error, GameHandle, Result, Seed};
use parking_lot::Mutex;

use super::{PATIENCE, Wanted, describe, wanted};
use crate::OpeningValue;

/// The draws within which the first rounds must find their openings, or the request is refused.
const FIRST_DRAWS: u32 = 100_000;
/// The draws after which a later round takes the opening of a first round again. That is too
/// unlikely to be seen, but it bounds the search.
const LATER_DRAWS: u32 = 100 * FIRST_DRAWS;
/// How many rounds a thread works ahead while it waits for another's opening.
const ROUNDS_AHEAD: usize = 64;
const ROUNDS_KEPT: usize = 16 * ROUNDS_AHEAD;

type Slot = Arc<OnceLock<Result<Board>>>;

pub(crate) struct RandomOpenings {
    start: Board,
    control: Control,
    seed: Seed,
    plies: u32,
    wanted: &'static [Wanted],
    /// The openings of the first rounds: one for each of `wanted`.
    first: Vec<Board>,
    /// What each of those took to find.
    cost: Duration,
    /// Openings with a solved value are costly, so threads share them.
    shared: Mutex<BTreeMap<u64, Slot>>,
}

impl RandomOpenings {
    pub(super) fn new(
        seed: u64,
        game: &GameHandle,
        plies: u32,
        value: OpeningValue,
        control: &Control,
    ) -> Result<RandomOpenings> {
        let keys = ["opening", game.identity(), &plies.to_string(), value.name()];
        let mut openings = RandomOpenings {
            start: game.board(),
            control: control.clone(),
            seed: Seed::new(seed, &keys),
            plies,
            wanted: wanted(value),
            first: Vec::new(),
            cost: Duration::ZERO,
            shared: Mutex::default(),
        };
        let (started, rounds) = (ThreadTime::now(), openings.wanted.len() as u32);
        let patient = || started.elapsed() < PATIENCE;
        for round in 1..=u64::from(rounds) {
            let mut board = game.board();
            if !openings.search(round, &mut board, FIRST_DRAWS, patient)? {
                let effort = match patient() {
                    true => format!("{FIRST_DRAWS} tries"),
                    false => format!("{} s", PATIENCE.as_secs()),
                };
                let hint = match value {
                    OpeningValue::Any => "try a smaller `opening-plies`",
                    _ => "try another `opening-plies` (longer openings have more varied values)",
                };
                return Err(Error::input(format!(
                    "{effort} found no opening of {plies} plies that {}; {hint}",
                    describe(openings.wanted[openings.turn(round)])
                )));
            }
            openings.first.push(board);
        }
        openings.cost = started.elapsed() / rounds;
        Ok(openings)
    }

    pub(super) fn plies(&self) -> u32 {
        self.plies
    }

    pub(super) fn cost(&self) -> Duration {
        self.cost
    }

    pub(super) fn set(&self, round: u64, board: &mut Board) -> Result<()> {
        if self.wanted == [None] {
            return self.find(round, board);
        }
        let (slot, _) = self.slot(round);
        board.clone_from(
            slot.get_or_init(|| self.found(round))
                .as_ref()
                .map_err(Error::clone)?,
        );
        Ok(())
    }

    pub(super) fn prepare(&self, round: u64, later: impl Iterator<Item = u64>) {
        if self.wanted == [None] {
            return;
        }
        let fill = |round| {
            let (slot, is_new) = self.slot(round);
            if is_new {
                slot.get_or_init(|| self.found(round));
            }
            slot
        };
        let needed = fill(round);
        for round in later
            .take(ROUNDS_AHEAD)
            .take_while(|_| needed.get().is_none())
        {
            fill(round);
        }
    }

    /// Where the opening of `round` is shared, and whether no thread has asked for it before.
    fn slot(&self, round: u64) -> (Slot, bool) {
        let mut shared = self.shared.lock();
        if shared.len() > ROUNDS_KEPT {
            shared.pop_first();
        }
        let is_new = !shared.contains_key(&round);
        (Arc::clone(shared.entry(round).or_default()), is_new)
    }

    fn turn(&self, round: u64) -> usize {
        (round as usize - 1) % self.wanted.len()
    }

    fn found(&self, round: u64) -> Result<Board> {
        let mut board = self.start.clone();
        self.find(round, &mut board).map(|()| board)
    }

    fn find(&self, round: u64, board: &mut Board) -> Result<()> {
        if round as usize <= self.first.len() || !self.search(round, board, LATER_DRAWS, || true)? {
            board.clone_from(&self.first[self.turn(round)]);
        }
        Ok(())
    }

    /// Draws openings onto `board` until one fits. `patient` is asked before each is solved.
    fn search(
        &self,
        round: u64,
        board: &mut Board,
        draws: u32,
        patient: impl Fn() -> bool,
    ) -> Result<bool> {
        let (mut rng, wanted) = (self.seed.rng(round), self.wanted[self.turn(round)]);
        let mut tried = HashSet::new();
        for _ in 0..draws {
            board.clone_from(&self.start);
            if !(0..self.plies).all(|_| board.play_random(&mut rng)) || board.outcome().is_some() {
                continue;
            }
            if wanted.is_none() {
                return Ok(true);
            }
            if tried.insert(board.key()) {
                if !patient() {
                    return Ok(false);
                }
                if Some(board.value(&self.control)?.winner) == wanted {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
