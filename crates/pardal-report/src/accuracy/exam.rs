//! Tests several agents on the same solved positions.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use pardal_core::{AgentHandle, GameHandle, Player, Seed, Side};
use pardal_stats::wilson;
use rayon::prelude::*;

use super::charts::rate_chart;
use super::lines::{DEFINITION, Line, SIDES, as_text, leading_columns, with_blunders};
use super::positions::{self, Question};
use super::record::Rate;
use super::verdict::worsens;
use crate::Error;
use crate::output::{Figures, NamedChart, replace, stems};
use crate::table::{Table, counted};

/// A seeded set of one game's positions, in each of which some move keeps the solved value and
/// some move worsens it, with the answers of the agents that have been graded on it.
pub struct Exam {
    label: String,
    game: GameHandle,
    seed: u64,
    from_ply: u32,
    questions: Vec<Question>,
    /// Each agent's label, and its answer to each question.
    papers: Vec<(String, Vec<Answer>)>,
}

struct Answer {
    played: String,
    is_blunder: bool,
}

impl Exam {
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
        Exam {
            label: label.to_owned(),
            game: game.clone(),
            seed,
            from_ply,
            questions: positions::draw(game, count, seed, from_ply, &progress),
            papers: Vec::new(),
        }
    }

    /// The number of positions: fewer than were asked for if random games brought no more.
    pub fn positions(&self) -> usize {
        self.questions.len()
    }

    /// Asks an agent of this game for its move in each position, and fails if it gives none in
    /// one of them. `progress` is told how many positions are done.
    pub fn grade(
        &mut self,
        label: &str,
        agent: &AgentHandle,
        progress: impl Fn(u64) + Sync,
    ) -> Result<(), Error> {
        let streams = Seed::new(
            self.seed,
            &["grade", self.game.identity(), agent.identity()],
        );
        let done = AtomicU64::new(0);
        let answer = |player: &mut Player, (number, question): (usize, &Question)| {
            let (mut board, [seed]) = (question.board.clone(), streams.words(number as u64));
            let seat = board.turn();
            player.begin(&board, seat, seed);
            player.play(&mut board).map_err(|forfeit| Error::NoMove {
                agent: label.to_owned(),
                game: self.label.clone(),
                moves: question.board.to_string(),
                forfeit,
            })?;
            let is_blunder =
                (board.value()).is_none_or(|after| worsens(seat.side(), question.value, after));
            progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            Ok(Answer {
                played: board.last_move().unwrap_or_default(),
                is_blunder,
            })
        };
        let answers = self
            .questions
            .par_iter()
            .enumerate()
            .map_init(|| agent.player(), answer)
            .collect::<Result<_, Error>>()?;
        self.papers.push((label.to_owned(), answers));
        Ok(())
    }

    /// Writes `grade.csv`, `grade-positions.csv`, and each game's chart and table into `folder`,
    /// and gives the tables as text.
    pub fn write(exams: &[Exam], folder: &Path) -> Result<String, Error> {
        let mut figures = Figures::default();
        for (exam, stem) in exams
            .iter()
            .zip(stems(exams.iter().map(|exam| exam.label.as_str())))
        {
            let (name, lines) = (format!("{stem}-grade"), exam.lines());
            let title = format!(
                "{}: blunders on the same {}",
                exam.label,
                counted(exam.positions() as u64, "position")
            );
            let note = format!(
                "{DEFINITION} Each position is a decision from its own random game, at ply {} or later (seed {}). \
                 Intervals are Wilson's, at 95%.",
                exam.from_ply, exam.seed
            );
            let chart = rate_chart(&title, "Blunder rate (lower is better)", &lines, |rate| {
                *rate
            })
            .note(&note);
            figures.charts.push(NamedChart {
                name: name.clone(),
                chart,
            });
            let table = with_blunders(leading_columns(&exam.label, &lines), |rate| *rate);
            figures.tables.push(
                table
                    .column("from_ply", "", |_| u64::from(exam.from_ply))
                    .finish(name, title, note),
            );
        }
        let answers: Vec<Table> = exams.iter().map(Exam::answers).collect();
        replace(&folder.join("grade.csv"), Table::csv(&figures.tables))?;
        replace(&folder.join("grade-positions.csv"), Table::csv(&answers))?;
        figures.save(folder)?;
        Ok(as_text(&figures.tables))
    }

    fn lines(&self) -> Vec<Line<'_, Rate>> {
        let mut lines = Vec::new();
        for (agent, answers) in &self.papers {
            for side in SIDES {
                let is_asked = |question: &Question| {
                    side.is_none_or(|side| question.board.turn().side() == side)
                };
                let asked = || {
                    self.questions
                        .iter()
                        .zip(answers)
                        .filter(|(question, _)| is_asked(question))
                };
                let blunders = asked().filter(|(_, answer)| answer.is_blunder).count() as u64;
                let decisions = asked().count() as u64;
                lines.push(Line::new(
                    &self.game,
                    agent,
                    side,
                    Rate::new(blunders, decisions, wilson(blunders, decisions)),
                ));
            }
        }
        lines
    }

    /// A row for each position and agent.
    fn answers(&self) -> Table {
        let numbers = 0..self.questions.len();
        let rows: Vec<_> = numbers
            .flat_map(|at| {
                self.papers
                    .iter()
                    .map(move |(agent, answers)| (at, agent, &answers[at]))
            })
            .collect();
        let board = |at: usize| &self.questions[at].board;
        Table::of(&rows)
            .column("game", "", |_| self.label.as_str())
            .column("position", "", |row| row.0 as u64 + 1)
            .column("side", "", |row| board(row.0).turn().side().name())
            .column("winner", "", |row| {
                Side::winner_name(self.questions[row.0].value.winner)
            })
            .column("agent", "", |row| row.1.as_str())
            .column("move", "", |row| row.2.played.as_str())
            .column("blunder", "", |row| u64::from(row.2.is_blunder))
            .column("moves", "", |row| board(row.0).to_string())
            .finish("", "", "")
    }
}
