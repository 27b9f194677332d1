//! The answers of several agents in the same solved positions.

mod files;

use pardal_core::{Board, GameHandle, Value};
use pardal_stats::wilson;

use super::{Grade, Rate, Reply};
use crate::Subject;
use crate::results::SIDES;

/// A seeded set of one game's positions, in each of which some move keeps the solved value and
/// some move worsens it, with the agents' answers.
pub struct Exam {
    /// What files call the game.
    pub label: String,
    /// The game.
    pub game: GameHandle,
    /// The seed of the positions, and of the agents' random choices.
    pub seed: u64,
    /// The first ply from which positions were drawn.
    pub from_ply: u32,
    /// The positions.
    pub questions: Vec<Question>,
    /// One for each agent.
    pub papers: Vec<Paper>,
}

/// A position of an exam.
pub struct Question {
    /// The position.
    pub board: Board,
    /// Its solved value.
    pub value: Value,
}

/// One agent's part in an exam.
pub struct Paper {
    /// What files call the agent.
    pub label: String,
    /// All that tells it from any other.
    pub definition: String,
    /// For each question, its move and whether that is a blunder; none before it has been asked.
    pub answers: Vec<(String, bool)>,
}

impl Exam {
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
    pub fn answers(&self) -> Vec<Reply> {
        let mut answers = Vec::new();
        for (index, question) in self.questions.iter().enumerate() {
            answers.extend(self.papers.iter().filter_map(|paper| {
                let (played, is_blunder) = paper.answers.get(index)?.clone();
                Some(Reply {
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
