//! The folder of a grading.

use std::path::{Path, PathBuf};

use pardal_core::{Error, Seed, Side};
use pardal_files::Delivery;

use super::Exam;
use crate::accuracy::charts::rate_chart;
use crate::accuracy::tables::{DEFINITION, as_text, with_blunders};
use crate::output::{Figures, NamedChart, figure_files, stems};
use crate::table::{Table, counted};

const GRADES_FILE: &str = "grade.csv";
const ANSWERS_FILE: &str = "grade-positions.csv";

impl Exam {
    /// `runs/grade-DIGEST`, which is the same just for the same positions and agents.
    pub fn default_folder(exams: &[Exam]) -> PathBuf {
        Path::new("runs").join(owner(exams))
    }

    /// Fails if [`write`](Exam::write) would refuse `folder`. It needs no answers, so call it
    /// before the agents are asked.
    pub fn check_folder(exams: &[Exam], folder: &Path) -> Result<(), Error> {
        let mut delivery = delivery(exams, folder);
        delivery.announce(GRADES_FILE);
        delivery.announce(ANSWERS_FILE);
        let files = names(exams).flat_map(|name| figure_files(&name));
        files.for_each(|file| delivery.announce(file));
        delivery.check()
    }

    /// Writes `grade.csv`, `grade-positions.csv`, and each game's chart and table into `folder`,
    /// and gives the tables as text, with a warning if files were set aside. It refuses to replace
    /// another grading, or a user's file, and sets aside other answers by agents of the same names.
    pub fn write(exams: &[Exam], folder: &Path) -> Result<(String, Option<String>), Error> {
        let mut figures = Figures::default();
        for (exam, name) in exams.iter().zip(names(exams)) {
            exam.add_figures(name, &mut figures);
        }
        let answers: Vec<Table> = exams.iter().map(Exam::table_of_answers).collect();
        let mut delivery = delivery(exams, folder);
        delivery.write(GRADES_FILE, Table::csv(&figures.tables));
        delivery.write(ANSWERS_FILE, Table::csv(&answers));
        figures.save(&mut delivery);
        if !delivery.changes_nothing_in(ANSWERS_FILE) {
            delivery.supersede(&[GRADES_FILE, ANSWERS_FILE]);
        }
        Ok((as_text(&figures.tables), delivery.deliver()?))
    }

    fn add_figures(&self, name: String, figures: &mut Figures) {
        let grades = self.grades();
        let title = format!(
            "{}: blunders on the same {}",
            self.label,
            counted(self.questions.len() as u64, "position")
        );
        let note = format!(
            "{DEFINITION} Each position is a decision from its own random game, at ply {} or later (seed {}). \
             Intervals are Wilson's, at 95%.",
            self.from_ply, self.seed
        );
        let rates = grades.iter().map(|row| (&row.subject, row.blunders));
        figures.charts.push(NamedChart {
            name: name.clone(),
            chart: rate_chart(&title, "Blunder rate (lower is better)", rates).note(&note),
        });
        let table = Table::of(&grades).subjects("As", |row| &row.subject);
        figures.tables.push(
            with_blunders(table, |row| row.blunders)
                .column("from_ply", "", |row| u64::from(row.from_ply))
                .finish(name, title, note),
        );
    }

    fn table_of_answers(&self) -> Table {
        Table::of(&self.answers())
            .column("game", "", |row| row.game.as_str())
            .column("position", "", |row| row.position)
            .column("side", "", |row| row.side.name())
            .column("winner", "", |row| Side::winner_name(row.winner))
            .column("agent", "", |row| row.agent.as_str())
            .column("move", "", |row| row.played.as_str())
            .column("blunder", "", |row| u64::from(row.is_blunder))
            .column("moves", "", |row| row.moves.as_str())
            .finish("", "", "")
    }
}

/// The stem of each game's chart and table.
fn names(exams: &[Exam]) -> impl Iterator<Item = String> {
    let stems = stems(exams.iter().map(|exam| exam.label.as_str()));
    stems.into_iter().map(|stem| format!("{stem}-grade"))
}

fn delivery<'a>(exams: &[Exam], folder: &'a Path) -> Delivery<'a> {
    Delivery::new(folder, owner(exams))
}

/// Names a grading by the positions themselves, so that it is never taken for one that drew others
/// from the same seed.
fn owner(exams: &[Exam]) -> String {
    let mut parts = Vec::new();
    for exam in exams {
        let sizes = [exam.questions.len(), exam.papers.len()];
        parts.push(format!("{} {} {sizes:?}", exam.seed, exam.from_ply));
        parts.extend([exam.label.clone(), exam.game.identity().to_owned()]);
        parts.extend((exam.questions.iter()).map(|question| question.board.to_string()));
        for paper in &exam.papers {
            parts.extend([paper.label.clone(), paper.definition.clone()]);
        }
    }
    let [digest] = Seed::new(0, &Vec::from_iter(parts.iter().map(String::as_str))).words(0);
    format!("grade-{:08x}", digest >> 32)
}
