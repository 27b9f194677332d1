//! Grades agents on one common set of solved positions.

use std::path::PathBuf;

use pardal_catalogue::Catalogue;
use pardal_core::{Control, Result};
use pardal_report::accuracy::{Exam, Paper};
use pardal_tournament::{AgentItem, GameItem};

use crate::from_ply::{FromPly, from_plies};
use crate::{entrants, questions, within};

const MAX_POSITIONS: u64 = 100_000;

/// Agents to grade.
#[derive(Clone, Debug)]
pub struct Grading {
    /// The games.
    pub games: Vec<GameItem>,
    /// The agents.
    pub agents: Vec<AgentItem>,
    /// How many positions each game has; by default 1,000.
    pub positions: u64,
    /// The seed of the positions, and of the agents' random choices; by default 1.
    pub seed: u64,
    /// Where positions begin; by default at the first ply that is cheap to solve.
    pub from_ply: Vec<FromPly>,
    /// Where the files go; by default nowhere.
    pub out: Output,
}

impl Default for Grading {
    fn default() -> Grading {
        Grading {
            games: Vec::new(),
            agents: Vec::new(),
            positions: 1000,
            seed: 1,
            from_ply: Vec::new(),
            out: Output::Nowhere,
        }
    }
}

/// Where an operation writes.
#[derive(Clone, Debug)]
pub enum Output {
    /// It gives only values.
    Nowhere,
    /// In a folder in `runs` that is named for the request.
    Usual,
    /// In this folder.
    Folder(PathBuf),
}

/// What grading found.
pub struct Graded {
    /// One for each game that is solved.
    pub exams: Vec<Exam>,
    /// The folder that was written, and its tables as text.
    pub written: Option<(PathBuf, String)>,
}

/// Asks each agent for its move in each position.
pub fn grade(request: Grading, catalogue: &Catalogue, control: &Control) -> Result<Graded> {
    let count = within("positions", request.positions, 1..=MAX_POSITIONS)? as usize;
    let experiment = entrants::read(request.games, request.agents)?;
    let (games, entries) = (
        entrants::games(&experiment, catalogue)?,
        experiment.agents(),
    );
    // Every agent is checked before the first position is solved.
    let agents = entries
        .iter()
        .map(|entry| entry.handles(0, &games, catalogue));
    let agents = agents.collect::<Result<Vec<_>, _>>()?;
    let labels = Vec::from_iter(experiment.games().iter().map(|game| &game.label[..]));
    let (mut exams, mut graded) = (Vec::new(), Vec::new());
    for (game, from_ply) in from_plies(&labels, &games, &request.from_ply, control)?
        .into_iter()
        .enumerate()
    {
        let Some(from_ply) = from_ply else { continue };
        let mut exam = questions::draw(
            labels[game],
            &games[game],
            count,
            request.seed,
            from_ply,
            control,
        )?;
        exam.papers
            .extend(entries.iter().zip(&agents).map(|(entry, handles)| {
                let command =
                    Vec::from_iter(entry.programs().flat_map(|program| program.command.clone()));
                let definition = format!("{}\n{}", handles[game].identity(), command.join("\n"));
                Paper {
                    label: entry.label.clone(),
                    definition,
                    answers: Vec::new(),
                }
            }));
        exams.push(exam);
        graded.push(game);
    }
    let folder = match request.out {
        Output::Nowhere => None,
        Output::Usual => Some(Exam::default_folder(&exams)),
        Output::Folder(folder) => Some(folder),
    };
    folder
        .iter()
        .try_for_each(|folder| Exam::check_folder(&exams, folder))?;
    let moves: usize = exams
        .iter()
        .map(|exam| exam.questions.len() * agents.len())
        .sum();
    let task = control.count("moves", moves as u64);
    for (exam, game) in exams.iter_mut().zip(graded) {
        for (paper, handles) in agents.iter().enumerate() {
            exam.papers[paper].answers = questions::ask(
                exam,
                &entries[paper].label,
                &handles[game],
                Some(&task),
                control,
            )?;
        }
    }
    let write = |folder: PathBuf| {
        let (tables, warning) = Exam::write(&exams, &folder)?;
        control.warn_all(warning);
        Ok((folder, tables))
    };
    let written: Result<_> = folder.map(write).transpose();
    Ok(Graded {
        written: written?,
        exams,
    })
}
