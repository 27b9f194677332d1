//! Goes through all of a game's positions, depth first, and keeps the value of each.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use pardal_core::{Control, Error, Game, Result, Rng, Side, Value, memory, plain};

use super::Listing;

/// A win for `first` in so many plies is `LONGEST - plies`, one for `second` the opposite, and a draw 0.
type Score = i16;

const LONGEST: Score = 30_000;

/// Stands for the value of a position on the line in hand.
const OPEN: Score = Score::MIN;

/// A doubted game is held against its table in so many random games.
const CHECKED_GAMES: u64 = 2000;

/// By names as bytes, which need no padding.
type Map<T> = HashMap<[u8; 16], T, BuildHasherDefault<Mixer>>;

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.as_chunks().0 {
            self.0 = Rng::new(self.0 ^ u64::from_le_bytes(*word)).word();
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Default)]
pub(super) struct Table {
    /// Of the unfinished positions.
    scores: Map<Score>,
    /// Of all positions, in a doubted game.
    manners: Map<u64>,
}

/// A position on the line in hand.
struct Frame<P> {
    position: P,
    name: u128,
    board: u128,
    /// Where its moves begin in the list of all, and those that are still to be tried.
    first: usize,
    left: Range<usize>,
    sign: Score,
    /// For the side on turn.
    best: Score,
}

fn finished(winner: Option<Side>) -> Score {
    winner.map_or(0, |winner| [LONGEST, -LONGEST][winner.index()])
}

impl<G: Game> Listing<G> {
    pub(super) fn walk(&self, control: &Control) -> Result<Table> {
        let (game, task) = (&self.game, control.wait("Listing the positions"));
        let (mut table, mut boards) = (Table::default(), HashSet::new());
        let (mut line, mut moves) = (Vec::<Frame<G::Position>>::new(), Vec::new());
        let mut position = game.start();
        loop {
            control.check()?;
            let likeness = self.likeness.map(|of| of(game, &position));
            if let Some(own) = likeness {
                memory::reserve_entries(&mut table.manners, 1)?;
                if *table
                    .manners
                    .entry(own.name.to_le_bytes())
                    .or_insert(own.manner)
                    != own.manner
                {
                    return Err(self.hides_something());
                }
                if boards.contains(&own.board) {
                    return Err(self.refusal("the text of a position comes again later in a game, so its history may matter"));
                }
            }
            let mut score = game
                .outcome(&position)
                .map(|outcome| finished(outcome.winner));
            if score.is_none() {
                let name = likeness.map_or_else(|| game.key(&position, u32::MAX), |own| own.name);
                score = table.scores.get(&name.to_le_bytes()).copied();
                if score == Some(OPEN) || line.len() + 1 == LONGEST as usize {
                    return Err(self.endless());
                }
                if score.is_none() {
                    if table.scores.len() == self.limit {
                        return Err(self.too_large());
                    }
                    if table.scores.len().is_multiple_of(1 << 14) {
                        task.note(format!("({} so far)", table.scores.len()));
                    }
                    memory::reserve_entries(&mut table.scores, 1)?;
                    table.scores.insert(name.to_le_bytes(), OPEN);
                    boards.extend(likeness.map(|own| own.board));
                    let (first, board) = (moves.len(), likeness.map_or(0, |own| own.board));
                    game.moves(&position, &mut moves);
                    let sign = [1, -1][game.turn(&position).side().index()];
                    line.push(Frame {
                        position,
                        name,
                        board,
                        first,
                        left: first..moves.len(),
                        sign,
                        best: -LONGEST,
                    });
                }
            }
            position = loop {
                let Some(frame) = line.last_mut() else {
                    return Ok(table);
                };
                if let Some(score) = score {
                    frame.best = frame.best.max(frame.sign * (score - score.signum()));
                }
                if let Some(index) = frame.left.next() {
                    break plain::after(game, &frame.position, moves[index]);
                }
                score = Some(frame.sign * frame.best);
                table
                    .scores
                    .insert(frame.name.to_le_bytes(), frame.sign * frame.best);
                boards.remove(&frame.board);
                moves.truncate(frame.first);
                line.pop();
            };
        }
    }

    pub(super) fn look_up(&self, table: &Table, position: &G::Position) -> Result<Value> {
        let likeness = self.likeness.map(|of| of(&self.game, position));
        if likeness
            .is_some_and(|own| table.manners.get(&own.name.to_le_bytes()) != Some(&own.manner))
        {
            return Err(self.hides_something());
        }
        let score = match self.game.outcome(position) {
            Some(outcome) => finished(outcome.winner),
            None => *table
                .scores
                .get(&self.name(position).to_le_bytes())
                .ok_or_else(|| self.hides_something())?,
        };
        let win = |winner| Value::win(winner, Some((LONGEST - score.abs()) as u32));
        Ok(match score {
            0 => Value::DRAW,
            1.. => win(Side::First),
            _ => win(Side::Second),
        })
    }

    /// The walk goes on from only one of the positions with a name. These games go on from others.
    pub(super) fn check_random_games(&self, table: &Table, control: &Control) -> Result<()> {
        let mut rng = Rng::new(1);
        for _ in (0..CHECKED_GAMES).take_while(|_| self.likeness.is_some()) {
            control.check()?;
            self.random_game(&mut rng, |position, _| {
                self.look_up(table, position).map(drop)
            })?;
        }
        Ok(())
    }

    /// Visits each position of one with its ply, and gives its length.
    pub(super) fn random_game(
        &self,
        rng: &mut Rng,
        mut visit: impl FnMut(&G::Position, usize) -> Result<()>,
    ) -> Result<usize> {
        let mut position = self.game.start();
        for ply in 0..LONGEST as usize {
            visit(&position, ply)?;
            if self.game.outcome(&position).is_some() {
                return Ok(ply);
            }
            position = plain::after(&self.game, &position, self.game.random_move(&position, rng));
        }
        Err(self.endless())
    }

    fn endless(&self) -> Error {
        self.refusal(&format!(
            "a position can come again, or a game can last {LONGEST} plies"
        ))
    }

    fn hides_something(&self) -> Error {
        self.refusal("two positions that look the same go on differently")
    }

    fn refusal(&self, reason: &str) -> Error {
        Error::unsolvable(format!(
            "`{}` cannot be solved by listing its positions: {reason}",
            self.label
        ))
    }
}
