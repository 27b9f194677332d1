//! Draws a seeded set of solved positions in which a blunder is possible, and asks agents for their
//! moves in them.

use std::collections::{HashSet, VecDeque};

use pardal_core::{
    AgentHandle, Control, Error, Forfeit, GameHandle, Player, Result, Rng, Seed, Side, Task,
};
use pardal_report::accuracy::{Exam, Question};
use parking_lot::Mutex;

use crate::parallel;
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
    control: &Control,
) -> Result<Exam> {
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
            let find = |rng, control: &Control| question(game, side, from_ply, rng, control);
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
        papers: Vec::new(),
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
    for board in turns.into_iter().map(|plies| played.at(plies)) {
        let value = board.value(control)?;
        if board.is_decision(value, control)? {
            return Ok(Some(Question { board, value }));
        }
    }
    Ok(None)
}

/// The agent's move in each of the exam's positions, and whether it is a blunder.
pub(crate) fn ask(
    exam: &Exam,
    label: &str,
    agent: &AgentHandle,
    task: Option<&Task>,
    control: &Control,
) -> Result<Vec<(String, bool)>> {
    let streams = Seed::new(
        exam.seed,
        &["grade", exam.game.identity(), agent.identity()],
    );
    let idle = Mutex::new(Vec::<Player>::new());
    parallel(exam.questions.len(), control, &|number, control| {
        let Question { board, value } = &exam.questions[number];
        let (mut after, seat, [seed]) = (board.clone(), board.turn(), streams.words(number as u64));
        let played = Forfeit::on_panic(|| {
            let player = idle.lock().pop();
            let mut player = player.unwrap_or_else(|| agent.player_under(control));
            player.begin(board, seat, seed);
            player.play(&mut after).map(|_| idle.lock().push(player))
        });
        // A search that was cut short is no answer.
        control.check()?;
        played.map_err(|forfeit| {
            Error::failure(format!(
                "`{label}` gave no move in `{}` after the moves \"{board}\": {forfeit}",
                exam.label
            ))
        })?;
        task.inspect(|task| task.advance(1));
        Ok((
            after.last_move().unwrap_or_default(),
            after.value(control)?.winner != value.winner,
        ))
    })
}
