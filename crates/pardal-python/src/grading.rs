//! What `pardal.grade` calls.

use std::path::PathBuf;

use pardal::Roster;
use pardal_report::accuracy::{Exam, choose_from_plies};
use pyo3::prelude::*;

use crate::entrants::{Entrants, Request};
use crate::errors::{OrRaise, within};

/// Grades agents on common positions, and writes the files of `pardal grade`.
#[pyfunction]
pub(crate) fn grade(
    py: Python<'_>,
    request: Request<'_>,
    positions: i128,
    from_ply: Option<i128>,
    out: PathBuf,
) -> PyResult<()> {
    let positions = within("positions", positions, [1, Exam::MAX_POSITIONS.into()])? as usize;
    let from_ply = from_ply.map(|ply| within("from_ply", ply, [1, u32::MAX.into()]));
    let asked = Vec::from_iter(from_ply.transpose()?.map(|ply| (None, ply as u32)));
    let (flags, objects, job) = request.split()?;
    job.run(py, move |job| {
        let (entrants, seed) = (Entrants::new(objects, job), flags.seed.unwrap_or(1));
        let roster = Roster::new(flags.games, flags.agents, &entrants).or_raise()?;
        let (labels, games) = (roster.game_labels(), roster.games());
        let from_plies =
            choose_from_plies(&labels, games, &asked, |text| job.warn(text)).or_raise()?;
        let (pool, mut exams) = (job.pool().or_raise()?, Vec::new());
        for (game, from_ply) in from_plies.into_iter().enumerate() {
            if let Some(from_ply) = from_ply {
                let found = |_| job.unwind_if_stopped();
                let exam = pool.install(|| roster.exam(game, positions, seed, from_ply, found));
                exam.shortfall()
                    .or_raise()?
                    .into_iter()
                    .for_each(|text| job.warn(text));
                exams.push(exam);
            }
        }
        Exam::check_folder(&exams, &out).or_raise()?;
        let moves = |exam: &Exam| (roster.agent_count() * exam.positions()) as u64;
        let (mut before, total) = (0, exams.iter().map(moves).sum());
        for exam in &mut exams {
            let answered = |done| {
                // A stopped search answers early, and that answer must not be written.
                job.unwind_if_stopped();
                job.set_progress(before + done, total);
            };
            pool.install(|| exam.sit(answered)).or_raise()?;
            before += moves(exam);
        }
        let (_, warning) = Exam::write(&exams, &out).or_raise()?;
        warning.into_iter().for_each(|text| job.warn(text));
        Ok(())
    })
}
