//! Grades agents on one common set of solved positions.

mod entrant;

use std::path::PathBuf;

use entrant::Entrant;
use pardal_catalogue::Catalogue;
use pardal_core::{Board, Control, Error, GameHandle, Result, Side, Spec};
use pardal_report::accuracy::{Exam, Marks, Question};
use pardal_tournament::{AgentItem, Experiment, GameItem, Usage};

use crate::candidate::Candidate;
use crate::from_ply::{FromPly, from_plies};
use crate::part::{Part, Sieve};
use crate::{entrants, parallel, position_file, questions, within};

const USUAL_POSITIONS: u64 = 1000;
const MAX_POSITIONS: u64 = 100_000;

/// Agents to grade.
#[derive(Clone, Debug)]
pub struct Grading {
    /// The games.
    pub games: Vec<GameItem>,
    /// The agents.
    pub agents: Vec<AgentItem>,
    /// The processor times of a move, in milliseconds, for agents without a budget.
    pub cpu_ms: Vec<f64>,
    /// How many positions each game has; by default 1,000, or all of a file.
    pub positions: Option<u64>,
    /// A file to take them from, in place of random games.
    pub position_file: Option<PathBuf>,
    /// The part of all boards to keep to.
    pub part: Option<Part>,
    /// From how many of them each agent plays on against `perfect`; by default 200.
    pub play_on: u64,
    /// The seed of the positions, and of the agents' random choices; by default 1.
    pub seed: u64,
    /// Where positions begin; by default at the first ply that is cheap to solve, or anywhere in a file.
    pub from_ply: Vec<FromPly>,
    /// Where the files go; by default nowhere.
    pub out: Output,
}

impl Default for Grading {
    fn default() -> Grading {
        Grading {
            games: Vec::new(),
            agents: Vec::new(),
            cpu_ms: Vec::new(),
            positions: None,
            position_file: None,
            part: None,
            play_on: 200,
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

/// Asks each agent for its move in each position, and has it play on from some.
pub fn grade(request: Grading, catalogue: &Catalogue, control: &Control) -> Result<Graded> {
    request
        .positions
        .map(|count| within("positions", count, 1..=MAX_POSITIONS))
        .transpose()?;
    let play_on = within("play_on", request.play_on, 0..=MAX_POSITIONS)? as usize;
    let mut experiment = entrants::read(
        request.games.clone(),
        request.agents.clone(),
        request.cpu_ms.clone(),
    )?;
    let games = entrants::games(&experiment, catalogue)?;
    experiment.enter_at_each_time(&games, catalogue, control)?;
    // Every agent is checked before the first position is solved.
    let entrants = games.iter().enumerate().map(|(index, game)| {
        let agents = 0..experiment.agents().len();
        agents
            .map(|agent| Entrant::new(&experiment, [index, agent], game, catalogue))
            .collect()
    });
    let entrants: Vec<Vec<Entrant>> = entrants.collect::<Result<_>>()?;
    let (mut exams, mut entered) = (Vec::new(), Vec::new());
    for (exam, entrants) in request
        .exams(&experiment, &games, control)?
        .into_iter()
        .zip(entrants)
    {
        let Some(mut exam) = exam else { continue };
        exam.sheets = entrants.iter().map(Entrant::sheet).collect();
        exams.push(exam);
        entered.push(entrants);
    }
    let folder = match request.out {
        Output::Nowhere => None,
        Output::Usual => Some(Exam::default_folder(&exams)),
        Output::Folder(folder) => Some(folder),
    };
    folder
        .iter()
        .try_for_each(|folder| Exam::check_folder(&exams, folder))?;
    let earlier = folder.as_ref().and_then(|folder| Marks::read(folder).ok()?);
    for (exam, entrants) in exams.iter_mut().zip(&mut entered) {
        for (sheet, entrant) in entrants.iter_mut().enumerate() {
            exam.sheets[sheet].budget =
                entrant.take_budget(exam, earlier.as_ref(), catalogue, control)?;
        }
    }
    sit(&mut exams, &entered, play_on, catalogue, control)?;
    for (sheet, agent) in experiment.agents().iter().enumerate() {
        let cost = |exam: &Exam| {
            exam.sheets[sheet]
                .answers
                .iter()
                .map(|own| own.cost)
                .sum::<Usage>()
                .ms()
        };
        let taken = exams
            .iter()
            .filter_map(|exam| Some((&exam.label[..], cost(exam)?)));
        control.warn_all(
            agent
                .cpu_ms
                .and_then(|ms| pardal_report::unequal_cost(&agent.label, ms, taken)),
        );
    }
    let write = |folder: PathBuf| {
        let (tables, warnings) = Exam::write(&exams, &folder)?;
        control.warn_all(warnings);
        Ok((folder, tables))
    };
    let written: Result<_> = folder.map(write).transpose();
    Ok(Graded {
        written: written?,
        exams,
    })
}

impl Grading {
    /// For each game, its positions if it is solved.
    fn exams(
        &self,
        experiment: &Experiment,
        games: &[GameHandle],
        control: &Control,
    ) -> Result<Vec<Option<Exam>>> {
        let labels = Vec::from_iter(experiment.games().iter().map(|game| &game.label[..]));
        let read = |game| {
            self.position_file
                .as_ref()
                .map(|path| position_file::read(path, game))
                .transpose()
        };
        let files = games.iter().map(read).collect::<Result<Vec<_>>>()?;
        let earliest = files
            .iter()
            .flatten()
            .flatten()
            .map(|board| (None, board.depth() as u32 + 1))
            .min();
        let asked = Vec::from_iter(earliest.into_iter().chain(self.from_ply.clone()));
        let exam = |(index, (from_ply, file)): (usize, (Option<u32>, Option<Vec<Board>>))| {
            let (label, game) = (labels[index], &games[index]);
            let Some(from_ply) = from_ply else {
                return Ok(None);
            };
            let Some(mut boards) = file else {
                let count = self.positions.unwrap_or(USUAL_POSITIONS) as usize;
                return questions::draw(
                    label, game, count, self.seed, from_ply, self.part, control,
                )
                .map(Some);
            };
            let sieve = Sieve::new(game, self.part);
            boards.retain(|board| board.depth() + 1 >= from_ply as usize && sieve.admits(board));
            if boards.is_empty() {
                return Err(Error::input(format!(
                    "in {label}, none of the positions is of that part, and late enough"
                )));
            }
            if self.positions.is_none() && boards.len() as u64 > MAX_POSITIONS {
                let reason = format!(
                    "at most {MAX_POSITIONS} positions are graded; take the first of the file with `positions`"
                );
                return Err(Error::input(reason).field("positions"));
            }
            questions::choose(
                label,
                game,
                boards,
                self.positions.unwrap_or(MAX_POSITIONS) as usize,
                self.seed,
                control,
            )
            .map(Some)
        };
        from_plies(&labels, games, &asked, control)?
            .into_iter()
            .zip(files)
            .enumerate()
            .map(exam)
            .collect()
    }
}

/// Fills in the sheets.
fn sit(
    exams: &mut [Exam],
    entered: &[Vec<Entrant>],
    play_on: usize,
    catalogue: &Catalogue,
    control: &Control,
) -> Result<()> {
    let in_all = |count: &dyn Fn(&Exam) -> usize| {
        exams
            .iter()
            .map(|exam| (count(exam) * exam.sheets.len()) as u64)
            .sum()
    };
    let [moves, games] = [
        in_all(&|exam| exam.questions.len()),
        in_all(&|exam| exam.questions.len().min(play_on)),
    ];
    let task = control.count("moves", moves);
    for (exam, entrants) in exams.iter_mut().zip(entered) {
        for (sheet, entrant) in entrants.iter().enumerate() {
            let answers =
                entrant
                    .candidate(exam)
                    .answers(0..exam.questions.len(), Some(&task), control)?;
            exam.sheets[sheet].answers = answers;
        }
    }
    drop(task);
    let task = control.count("games", games);
    for (exam, entrants) in exams.iter_mut().zip(entered).filter(|_| play_on > 0) {
        let (chosen, perfect) = (
            to_play_on(exam, play_on),
            catalogue.agent(&exam.game, &Spec::parse("perfect")?)?,
        );
        for (sheet, entrant) in entrants.iter().enumerate() {
            let (own, perfect) = (
                entrant.candidate(exam),
                Candidate::new(exam, "perfect", &perfect),
            );
            let kept = parallel(chosen.len(), control, &|index, control| {
                own.keeps(chosen[index], &perfect, control)
                    .inspect(|_| task.advance(1))
            })?;
            for (&index, kept) in chosen.iter().zip(kept) {
                exam.sheets[sheet].answers[index].kept = Some(kept);
            }
        }
    }
    Ok(())
}

/// The indices of `count` positions, half for each side as far as it has that many.
fn to_play_on(exam: &Exam, count: usize) -> Vec<usize> {
    let mut seen = Side::BOTH.map(|_| 0);
    let place = |(index, question): (usize, &Question)| {
        let side = question.board.turn().side().index();
        seen[side] += 1;
        (seen[side], side, index)
    };
    let mut places = Vec::from_iter(exam.questions.iter().enumerate().map(place));
    places.sort_unstable();
    places
        .into_iter()
        .take(count)
        .map(|(.., index)| index)
        .collect()
}
