//! Sets of solved positions in which a blunder is possible.

use std::collections::{HashSet, VecDeque};

use pardal_core::{Board, Control, Error, GameHandle, Result, Rng, Seed, Side};
use pardal_report::accuracy::{Exam, Question};

use crate::parallel;
use crate::part::{Part, Sieve};
use crate::threads::in_pool;

/// How many random games are tried at a time. The set does not depend on it.
const BATCH: usize = 64;

/// A side is given up after this many random games in a row bring nothing new.
const PATIENCE: u64 = 2000;

/// An exam of up to `count` positions, half for each side as far as the game has that many. So that
/// they are independent, each comes from a random game of its own, and no board comes again at
/// another ply.
pub(crate) fn draw(
    label: &str,
    game: &GameHandle,
    count: usize,
    seed: u64,
    from_ply: u32,
    part: Option<Part>,
    control: &Control,
) -> Result<Exam> {
    let sieve = Sieve::new(game, part);
    let (task, mut questions) = (control.count("positions", count as u64), Vec::new());
    let mut sources = Side::BOTH.map(|side| Source {
        streams: Seed::new(seed, &["positions", game.identity(), side.name()]),
        games: 0,
        waiting: VecDeque::new(),
        seen: HashSet::new(),
        fruitless: 0,
    });
    in_pool(control, || {
        for (side, up_to) in [
            (Side::First, count.div_ceil(2)),
            (Side::Second, count),
            (Side::First, count),
        ] {
            let find =
                |rng, control: &Control| question(game, side, from_ply, &sieve, rng, control);
            while questions.len() < up_to
                && let Some(found) = sources[side.index()].next(&find, control)?
            {
                questions.push(found);
                task.advance(1);
            }
        }
        Ok(())
    })?;
    match questions.len() {
        0 => {
            return Err(Error::input(format!(
                "random games of {label} met no position from ply {from_ply} on in which a blunder is possible"
            )));
        }
        found if found < count => control.warn(format!(
            "random games of {label} met only {found} positions in which a blunder is possible"
        )),
        _ => {}
    }
    Ok(Exam {
        label: label.to_owned(),
        game: game.clone(),
        seed,
        from_ply,
        questions,
        sheets: Vec::new(),
    })
}

/// The questions of one side.
struct Source {
    streams: Seed,
    games: u64,
    waiting: VecDeque<Option<Question>>,
    seen: HashSet<u128>,
    fruitless: u64,
}

impl Source {
    fn next(
        &mut self,
        find: &(dyn Fn(Rng, &Control) -> Result<Option<Question>> + Sync),
        control: &Control,
    ) -> Result<Option<Question>> {
        while self.fruitless < PATIENCE {
            match self.waiting.pop_front() {
                Some(Some(new)) if self.seen.insert(new.board.key_within(0)) => {
                    self.fruitless = 0;
                    return Ok(Some(new));
                }
                Some(_) => self.fruitless += 1,
                None => {
                    let one = |index, control: &Control| {
                        find(self.streams.rng(self.games + index as u64), control)
                    };
                    self.waiting = parallel(BATCH, control, &one)?.into();
                    self.games += BATCH as u64;
                }
            }
        }
        Ok(None)
    }
}

/// One of the decisions that `side` meets in a random game, each as likely as any other.
fn question(
    game: &GameHandle,
    side: Side,
    from_ply: u32,
    sieve: &Sieve,
    mut rng: Rng,
    control: &Control,
) -> Result<Option<Question>> {
    let (mut played, mut turns) = (game.board(), Vec::new());
    while played.outcome().is_none() {
        if played.turn().side() == side && played.plies() + 1 >= from_ply as usize {
            turns.push(played.plies());
        }
        played.play_random(&mut rng);
    }
    rng.shuffle(&mut turns);
    let boards = turns.into_iter().map(|plies| played.at(plies));
    boards
        .filter(|board| sieve.admits(board))
        .find_map(|board| decision(board, control).transpose())
        .transpose()
}

/// An exam of the first `count` different boards on which a blunder is possible.
pub(crate) fn choose(
    label: &str,
    game: &GameHandle,
    mut boards: Vec<Board>,
    count: usize,
    seed: u64,
    control: &Control,
) -> Result<Exam> {
    let (given, mut seen, mut questions) = (boards.len(), HashSet::new(), Vec::new());
    boards.retain(|board| board.outcome().is_none() && seen.insert(board.key_within(0)));
    let task = control.count("positions", boards.len().min(count) as u64);
    let mut left = &boards[..];
    while !left.is_empty() && questions.len() < count {
        let batch;
        (batch, left) = left.split_at(left.len().min(count - questions.len()));
        let found = parallel(batch.len(), control, &|index, control| {
            decision(batch[index].clone(), control)
                .inspect(|own| task.advance(own.is_some().into()))
        })?;
        questions.extend(found.into_iter().flatten());
    }
    let from_ply = questions
        .iter()
        .map(|own| own.board.depth() as u32 + 1)
        .min();
    let from_ply = from_ply.ok_or_else(|| {
        Error::input(format!(
            "in {label}, a blunder is possible in none of the positions"
        ))
    })?;
    if questions.len() < count.min(given) {
        control.warn(format!("in {label}, {} of the {given} positions are graded; the others repeat a board, or allow no blunder", questions.len()));
    }
    Ok(Exam {
        label: label.to_owned(),
        game: game.clone(),
        seed,
        from_ply,
        questions,
        sheets: Vec::new(),
    })
}

fn decision(board: Board, control: &Control) -> Result<Option<Question>> {
    let value = board.value(control)?;
    Ok(board
        .is_decision(value, control)?
        .then_some(Question { board, value }))
}
