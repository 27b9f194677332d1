//! The folder of a grading.

use std::path::{Path, PathBuf};

use pardal_core::{Error, Seed, Side};
use pardal_files::Delivery;

use super::figures::KINDS;
use super::marks::{COMPARISONS_FILE, GRADES_FILE};
use super::{Exam, Marks};
use crate::accuracy::tables::as_text;
use crate::output::{figure_files, stems};
use crate::paper;
use crate::table::Table;

const ANSWERS_FILE: &str = "grade-positions.csv";
const CSV_FILES: [&str; 3] = [GRADES_FILE, ANSWERS_FILE, COMPARISONS_FILE];

/// Longer tables of comparisons are left to the files.
const MOST_SHOWN: usize = 12;

impl Exam {
    /// `runs/grade-DIGEST`, which is the same just for the same positions and agents.
    pub fn default_folder(exams: &[Exam]) -> PathBuf {
        Path::new("runs").join(owner(exams))
    }

    /// Fails if [`write`](Exam::write) would refuse `folder`. It needs no answers, so call it
    /// before the agents are asked.
    pub fn check_folder(exams: &[Exam], folder: &Path) -> Result<(), Error> {
        let mut delivery = delivery(exams, folder);
        let files = CSV_FILES
            .map(str::to_owned)
            .into_iter()
            .chain(figure_names(exams));
        files.for_each(|file| delivery.announce(file));
        delivery.check()
    }

    /// Writes the CSV files, and each game's charts and tables, into `folder`. It gives the tables as
    /// text, and any warnings. It refuses to replace another grading, or a user's file, and sets aside
    /// other answers by agents of the same names.
    pub fn write(exams: &[Exam], folder: &Path) -> Result<(String, Vec<String>), Error> {
        let (marks, mut delivery) = (Marks::of(exams), delivery(exams, folder));
        let games = marks.figures();
        for (index, name) in [GRADES_FILE, COMPARISONS_FILE].into_iter().enumerate() {
            delivery.write(
                name,
                Table::csv(games.iter().map(|game| &game.tables[index])),
            );
        }
        delivery.write(
            ANSWERS_FILE,
            Table::csv(&Vec::from_iter(exams.iter().map(Exam::table_of_answers))),
        );
        games.iter().for_each(|game| game.save(&mut delivery));
        figure_names(exams).for_each(|file| delivery.remove(file));
        if !delivery.changes_nothing_in(ANSWERS_FILE) {
            delivery.supersede(&CSV_FILES);
        }
        let mut warnings = Vec::from_iter(delivery.deliver()?);
        warnings.extend(paper::redraw(folder, &paper::Subject::Grading, |layout| {
            paper::of_grading(folder, &marks, layout)
        }));
        let shown = games.iter().flat_map(|game| {
            &game.tables[..1 + usize::from((1..=MOST_SHOWN).contains(&game.tables[1].rows()))]
        });
        Ok((as_text(shown), warnings))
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
            .column("kept", "", |row| row.kept.map(u64::from))
            .finish("", "", "")
    }
}

/// All the charts and tables that a grading may have.
fn figure_names(exams: &[Exam]) -> impl Iterator<Item = String> {
    let stems = stems(exams.iter().map(|exam| exam.label.as_str())).into_iter();
    stems
        .flat_map(|stem| KINDS.map(|kind| figure_files(&format!("{stem}-{kind}"))))
        .flatten()
}

fn delivery<'a>(exams: &[Exam], folder: &'a Path) -> Delivery<'a> {
    Delivery::new(folder, owner(exams))
}

/// Names a grading by the positions themselves, so that it is never taken for one that drew others
/// from the same seed.
fn owner(exams: &[Exam]) -> String {
    let mut parts = Vec::new();
    for exam in exams {
        let sizes = [exam.questions.len(), exam.sheets.len()];
        parts.push(format!("{} {} {sizes:?}", exam.seed, exam.from_ply));
        parts.extend([exam.label.clone(), exam.game.identity().to_owned()]);
        parts.extend((exam.questions.iter()).map(|question| question.board.to_string()));
        for sheet in &exam.sheets {
            parts.extend([sheet.label.clone(), sheet.definition.clone()]);
        }
    }
    let [digest] = Seed::new(0, &Vec::from_iter(parts.iter().map(String::as_str))).words(0);
    format!("grade-{:08x}", digest >> 32)
}
