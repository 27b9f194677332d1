//! The answers of several agents in the same solved positions.

mod figures;
mod files;
mod marks;

pub use marks::Marks;
use pardal_core::{Board, GameHandle, Value};
use pardal_stats::{holm, paired_rates};
use pardal_tournament::Usage;

use super::{Grade, GradeComparison, Rate, Reply};
use crate::Subject;
use crate::results::SIDES;

/// A set of one game's positions, in each of which some move keeps the solved value and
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
    pub sheets: Vec<Sheet>,
}

/// A position of an exam.
pub struct Question {
    /// The position.
    pub board: Board,
    /// Its solved value.
    pub value: Value,
}

/// One agent's part in an exam.
#[derive(Default)]
pub struct Sheet {
    /// What files call the agent.
    pub label: String,
    /// All that tells it from any other.
    pub definition: String,
    /// The sweep that it is of, or nothing.
    pub sweep: String,
    /// The count that `cpu-ms` gave it.
    pub budget: Option<u64>,
    /// One for each question; none before it has been asked.
    pub answers: Vec<Answer>,
}

/// What an agent made of a question.
pub struct Answer {
    /// Its move.
    pub played: String,
    /// Whether that worsened the solved value.
    pub is_blunder: bool,
    /// What the move cost.
    pub cost: Usage,
    /// If it played on against `perfect`: whether it kept the value to the end.
    pub kept: Option<bool>,
}

type Measure = fn(&Answer) -> Option<bool>;

const MEASURES: [(&str, Measure); 2] = [
    ("blunders", |own| Some(own.is_blunder)),
    ("kept", |own| own.kept),
];

impl Exam {
    /// The marks of each agent on each side and on both, as in `grade.csv`.
    pub fn grades(&self) -> Vec<Grade> {
        let mut grades = Vec::new();
        for sheet in &self.sheets {
            for side in SIDES {
                let all = self.questions.iter().zip(&sheet.answers);
                let asked = all.filter(|(question, _)| {
                    side.is_none_or(|side| question.board.turn().side() == side)
                });
                let [blunders, kept] = MEASURES.map(|(_, measure)| {
                    let marks =
                        Vec::from_iter(asked.clone().filter_map(|(_, answer)| measure(answer)));
                    Rate::independent(
                        marks.iter().filter(|&&mark| mark).count() as u64,
                        marks.len() as u64,
                    )
                });
                let cost: Usage = asked.map(|(_, answer)| answer.cost).sum();
                grades.push(Grade {
                    subject: Subject::new(&self.label, &self.game, &sheet.label, side),
                    blunders,
                    from_ply: self.from_ply,
                    kept,
                    cpu_ms: cost.ms(),
                    nodes: (cost.moves > 0).then(|| cost.nodes as f64 / cost.moves as f64),
                    budget: sheet.budget,
                    sweep: sheet.sweep.clone(),
                });
            }
        }
        grades
    }

    /// Every two agents by each measure, as in `grade-comparisons.csv`.
    pub fn comparisons(&self) -> Vec<GradeComparison> {
        let pairs = self.sheets.iter().enumerate().flat_map(|(index, one)| {
            self.sheets[index + 1..]
                .iter()
                .map(move |other| [one, other])
        });
        let by = |(name, measure): (&str, Measure)| {
            let compare = |[one, other]: [&Sheet; 2]| {
                let marks = one
                    .answers
                    .iter()
                    .zip(&other.answers)
                    .filter_map(|(one, other)| measure(one).zip(measure(other)));
                let alone = [(true, false), (false, true)]
                    .map(|kind| marks.clone().filter(|&own| own == kind).count() as u64);
                let (difference, p_value) = paired_rates(alone, marks.count() as u64)?;
                Some(GradeComparison {
                    game: self.label.clone(),
                    agent: one.label.clone(),
                    opponent: other.label.clone(),
                    measure: name.to_owned(),
                    difference,
                    p_value,
                    holm_p_value: 1.0,
                })
            };
            let mut rows = Vec::from_iter(pairs.clone().filter_map(compare));
            let corrected = holm(&Vec::from_iter(rows.iter().map(|row| row.p_value)));
            (rows.iter_mut().zip(corrected)).for_each(|(row, p_value)| row.holm_p_value = p_value);
            rows
        };
        MEASURES.into_iter().flat_map(by).collect()
    }

    /// Each agent's move in each position, as in `grade-positions.csv`.
    pub fn answers(&self) -> Vec<Reply> {
        let mut answers = Vec::new();
        for (index, question) in self.questions.iter().enumerate() {
            answers.extend(self.sheets.iter().filter_map(|sheet| {
                let answer = sheet.answers.get(index)?;
                Some(Reply {
                    game: self.label.clone(),
                    position: index as u64 + 1,
                    moves: question.board.to_string(),
                    side: question.board.turn().side(),
                    winner: question.value.winner,
                    agent: sheet.label.clone(),
                    played: answer.played.clone(),
                    is_blunder: answer.is_blunder,
                    kept: answer.kept,
                })
            }));
        }
        answers
    }
}
