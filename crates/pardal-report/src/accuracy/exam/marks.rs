//! The numbers of a grading, as its CSV files hold them.

use std::path::Path;

use pardal_core::{Result, Side};
use pardal_files::CsvFile;
use pardal_stats::Estimate;

use super::Exam;
use crate::Subject;
use crate::accuracy::{Grade, GradeComparison, Rate};
use crate::results::SIDES;

pub(super) const GRADES_FILE: &str = "grade.csv";
pub(super) const COMPARISONS_FILE: &str = "grade-comparisons.csv";

/// What a grading found in all its games.
#[derive(Clone, Debug)]
pub struct Marks {
    /// The rows of `grade.csv`.
    pub grades: Vec<Grade>,
    /// The rows of `grade-comparisons.csv`.
    pub comparisons: Vec<GradeComparison>,
}

impl Marks {
    pub(super) fn of(exams: &[Exam]) -> Marks {
        Marks {
            grades: exams.iter().flat_map(Exam::grades).collect(),
            comparisons: exams.iter().flat_map(Exam::comparisons).collect(),
        }
    }

    /// Those in `folder`, if it is a grading's.
    pub fn read(folder: &Path) -> Result<Option<Marks>> {
        let [grades, comparisons] = [GRADES_FILE, COMPARISONS_FILE]
            .map(|name| Some(folder.join(name)).filter(|path| path.exists()));
        let Some(grades) = grades else {
            return Ok(None);
        };
        Ok(Some(Marks {
            grades: read_grades(&grades)?,
            comparisons: comparisons.map_or(Ok(Vec::new()), |path| read_comparisons(&path))?,
        }))
    }
}

fn read_grades(path: &Path) -> Result<Vec<Grade>> {
    let columns = &[
        "game",
        "agent",
        "side",
        "role",
        "blunders",
        "decisions",
        "from_ply",
        "kept",
        "played_on",
        "cpu_ms",
        "nodes",
        "budget",
        "sweep",
    ];
    let (mut file, mut rows) = (CsvFile::open(path, columns, 7)?, Vec::new());
    while file.advance()? {
        let count = |column| {
            (!file.text(column).is_empty())
                .then(|| file.whole::<u64>(column))
                .transpose()
        };
        let rate =
            |column| match [count(column)?, count(column + 1)?].map(Option::unwrap_or_default) {
                [part, whole] if part <= whole => Ok(Rate::independent(part, whole)),
                _ => Err(file.bad_cell(column, &format!("at most `{}`", columns[column + 1]))),
            };
        let side = SIDES.into_iter().find(|side| {
            side.map_or("both", Side::name)
                .eq_ignore_ascii_case(file.text(2))
        });
        let [game, agent, role, sweep] = [0, 1, 3, 12].map(|column| file.text(column).to_owned());
        rows.push(Grade {
            subject: Subject {
                game,
                agent,
                role,
                side: side.ok_or_else(|| file.bad_cell(2, "first, second or both"))?,
            },
            blunders: rate(4)?,
            from_ply: file.whole(6)?,
            kept: rate(7)?,
            cpu_ms: file.real(9)?,
            nodes: file.real(10)?,
            budget: file.real(11)?.map(|count| count as u64),
            sweep,
        });
    }
    Ok(rows)
}

fn read_comparisons(path: &Path) -> Result<Vec<GradeComparison>> {
    let columns = &[
        "game",
        "agent",
        "opponent",
        "measure",
        "difference",
        "low",
        "high",
        "p_value",
        "holm_p_value",
    ];
    let (mut file, mut rows) = (CsvFile::open(path, columns, columns.len())?, Vec::new());
    while file.advance()? {
        let number = |column| {
            file.real(column)?
                .ok_or_else(|| file.bad_cell(column, "a number"))
        };
        let [game, agent, opponent, measure] =
            [0, 1, 2, 3].map(|column| file.text(column).to_owned());
        rows.push(GradeComparison {
            game,
            agent,
            opponent,
            measure: measure.to_lowercase(),
            difference: Estimate {
                value: number(4)?,
                low: number(5)?,
                high: number(6)?,
            },
            p_value: number(7)?,
            holm_p_value: number(8)?,
        });
    }
    Ok(rows)
}
