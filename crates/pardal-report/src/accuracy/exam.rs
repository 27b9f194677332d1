//! Tests several agents on the same solved positions.

mod files;

use std::sync::atomic::{AtomicU64, Ordering};

use pardal_core::{AgentHandle, GameHandle, Player, Seed, SolveError};
use pardal_stats::wilson;
use pardal_tournament::catch_panic;
use rayon::prelude::*;

use super::positions::{self, Question};
use super::verdict::worsens;
use super::{Answer, Grade, Rate};
use crate::results::SIDES;
use crate::{Error, Subject};

/// A seeded set of one game's positions, in each of which some move keeps the solved value and
/// some move worsens it, with the answers of the agents that have been graded on it.
pub struct Exam {
    label: String,
    game: GameHandle,
    seed: u64,
    from_ply: u32,
    wanted: usize,
    /// Why there are no questions, if the solver is the reason.
    refusal: Option<SolveError>,
    questions: Vec<Question>,
    papers: Vec<Paper>,
}

/// One agent's part in an exam.
struct Paper {
    label: String,
    /// All that tells the agent from any other.
    definition: String,
    /// The agent, until it has answered.
    waiting: Option<AgentHandle>,
    /// For each question, the move and whether it is a blunder.
    answers: Vec<(String, bool)>,
}

impl Exam {
    /// The most positions that the commands draw for a game.
    pub const MAX_POSITIONS: u32 = 100_000;

    /// Draws up to `count` positions, whose next move is ply `from_ply` or later, on the threads of
    /// the current `rayon` pool. `label` is what files call the game; `progress` is told how many
    /// have been found.
    pub fn new(
        label: &str,
        game: &GameHandle,
        count: usize,
        seed: u64,
        from_ply: u32,
        progress: impl Fn(u64),
    ) -> Exam {
        let refusal = game.board().prepare().err();
        Exam {
            label: label.to_owned(),
            game: game.clone(),
            seed,
            from_ply,
            wanted: count,
            questions: match refusal {
                None => positions::draw(game, count, seed, from_ply, &progress),
                Some(_) => Vec::new(),
            },
            refusal,
            papers: Vec::new(),
        }
    }

    /// The number of positions: fewer than were asked for if random games brought no more.
    pub fn positions(&self) -> usize {
        self.questions.len()
    }

    /// A warning if there are fewer positions than were asked for, and an error if there are none.
    pub fn shortfall(&self) -> Result<Option<String>, Error> {
        let (label, from_ply) = (&self.label, self.from_ply);
        if let Some(refusal) = &self.refusal {
            return Err(Error::solving(label)(refusal.clone()));
        }
        match self.positions() {
            0 => Err(Error::Refused(format!(
                "random games of {label} met no position from ply {from_ply} on in which a blunder is possible"
            ))),
            found => Ok((found < self.wanted).then(|| {
                format!("random games of {label} met only {found} positions in which a blunder is possible")
            })),
        }
    }

    /// Adds an agent of this game, for [`sit`](Exam::sit) to grade. `source` is whatever besides its
    /// identity tells it from another, such as a program's command, and is otherwise empty.
    pub fn enter(&mut self, label: &str, agent: &AgentHandle, source: &str) {
        self.papers.push(Paper {
            label: label.to_owned(),
            definition: format!("{}\n{source}", agent.identity()),
            waiting: Some(agent.clone()),
            answers: Vec::new(),
        });
    }

    /// Asks each agent that has not answered yet for its move in each position. `progress` is told
    /// how many moves are done. An agent that gives no move ends this, and leaves the exam.
    pub fn sit(&mut self, progress: impl Fn(u64) + Sync) -> Result<(), Error> {
        let done = AtomicU64::new(0);
        let step = || progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        for index in 0..self.papers.len() {
            if let Some(agent) = self.papers[index].waiting.take() {
                let answers = self.ask(&self.papers[index].label, &agent, step);
                self.papers[index].answers = answers.inspect_err(|_| {
                    self.papers.remove(index);
                })?;
            }
        }
        Ok(())
    }

    /// [Enters](Exam::enter) one agent and [grades](Exam::sit) it.
    pub fn grade(
        &mut self,
        label: &str,
        agent: &AgentHandle,
        progress: impl Fn(u64) + Sync,
    ) -> Result<(), Error> {
        self.enter(label, agent, "");
        self.sit(progress)
    }

    fn ask(
        &self,
        label: &str,
        agent: &AgentHandle,
        step: impl Fn() + Sync,
    ) -> Result<Vec<(String, bool)>, Error> {
        let streams = Seed::new(
            self.seed,
            &["grade", self.game.identity(), agent.identity()],
        );
        let answer = |player: &mut Option<Player>, (number, question): (usize, &Question)| {
            let (mut board, [seed]) = (question.board.clone(), streams.words(number as u64));
            let seat = board.turn();
            let played = catch_panic(|| {
                let player = player.get_or_insert_with(|| agent.player());
                player.begin(&board, seat, seed);
                player.play(&mut board)
            });
            played.map_err(|forfeit| Error::NoMove {
                agent: label.to_owned(),
                game: self.label.clone(),
                moves: question.board.to_string(),
                forfeit,
            })?;
            let is_blunder =
                (board.value()).is_none_or(|after| worsens(seat.side(), question.value, after));
            step();
            Ok((board.last_move().unwrap_or_default(), is_blunder))
        };
        (self.questions.par_iter().enumerate())
            .map_init(|| None, answer)
            .collect()
    }

    /// The blunders of each agent on each side and on both, as in `grade.csv`.
    pub fn grades(&self) -> Vec<Grade> {
        let mut grades = Vec::new();
        for paper in &self.papers {
            for side in SIDES {
                let asked = || {
                    let all = self.questions.iter().zip(&paper.answers);
                    all.filter(|(question, _)| {
                        side.is_none_or(|side| question.board.turn().side() == side)
                    })
                };
                let blunders = asked().filter(|(_, (_, is_blunder))| *is_blunder).count() as u64;
                let decisions = asked().count() as u64;
                grades.push(Grade {
                    subject: Subject::new(&self.label, &self.game, &paper.label, side),
                    blunders: Rate::new(blunders, decisions, wilson(blunders, decisions)),
                    from_ply: self.from_ply,
                });
            }
        }
        grades
    }

    /// Each agent's move in each position, as in `grade-positions.csv`.
    pub fn answers(&self) -> Vec<Answer> {
        let mut answers = Vec::new();
        for (index, question) in self.questions.iter().enumerate() {
            answers.extend(self.papers.iter().filter_map(|paper| {
                let (played, is_blunder) = paper.answers.get(index)?.clone();
                Some(Answer {
                    game: self.label.clone(),
                    position: index as u64 + 1,
                    moves: question.board.to_string(),
                    side: question.board.turn().side(),
                    winner: question.value.winner,
                    agent: paper.label.clone(),
                    played,
                    is_blunder,
                })
            }));
        }
        answers
    }
}
