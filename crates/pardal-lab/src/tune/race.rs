//! The race in one game. Each match is a run in a folder of its own, and so can be continued.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pardal_catalogue::Catalogue;
use pardal_core::{Control, Error, ErrorKind, Result, Seed, Side, Task};
use pardal_report::Report;
use pardal_stats::{ClusteredRatio, Estimate, weighted_mean};
use pardal_tournament::{AgentEntry, Experiment, Folder, Tournament};

/// All entries play so many rounds, and those that are left then play as many again.
const FIRST_ROUNDS: u64 = 16;

/// Half of the entries go on, but so many may if none of them is clearly worse.
const FINALISTS: usize = 4;

pub(super) struct Race<'a> {
    experiment: &'a Experiment,
    game: usize,
    rival: &'a AgentEntry,
    folder: &'a Path,
    catalogue: &'a Catalogue,
    control: &'a Control,
    /// The first match, whose budget the rival keeps in all the others.
    first: Option<Folder>,
    /// By entry: its rounds so far, and its score in them.
    scores: BTreeMap<usize, (u64, Estimate)>,
}

/// For each stage, the rounds that an entry has played after it, and the most entries in it.
fn stages(experiment: &Experiment) -> impl Iterator<Item = (u64, usize)> {
    let most = experiment.rounds();
    let first = Some((FIRST_ROUNDS.min(most), experiment.agents().len()))
        .filter(|&(_, entries)| entries > 1);
    std::iter::successors(first, move |&(rounds, entries)| {
        (rounds < most).then(|| {
            (
                most.min(2 * rounds),
                entries.div_ceil(2).max(FINALISTS).min(entries),
            )
        })
    })
}

impl<'a> Race<'a> {
    pub(super) fn new(
        experiment: &'a Experiment,
        game: usize,
        rival: &'a AgentEntry,
        folder: &'a Path,
        catalogue: &'a Catalogue,
        control: &'a Control,
    ) -> Race<'a> {
        Race {
            experiment,
            game,
            rival,
            folder,
            catalogue,
            control,
            first: None,
            scores: BTreeMap::new(),
        }
    }

    /// Those of one game, with its final.
    pub(super) fn most_rounds(experiment: &Experiment) -> u64 {
        let add = |(sum, before), (rounds, entries): (u64, usize)| {
            (sum + (rounds - before) * entries as u64, rounds)
        };
        stages(experiment).fold((experiment.rounds(), 0), add).0
    }

    /// Gives the winner, and its score in the final.
    pub(super) fn run(&mut self, task: &Task) -> Result<(usize, Estimate)> {
        let (mut left, mut before) = (Vec::from_iter(0..self.experiment.agents().len()), 0);
        for (rounds, places) in stages(self.experiment) {
            left.truncate(places);
            for place in 0..places {
                if let Some(&agent) = left.get(place).filter(|_| left.len() > 1) {
                    let run =
                        self.play(agent, self.experiment.seed(), rounds, self.first.clone())?;
                    self.scores.insert(agent, (rounds, score(&run, rounds)?));
                    self.first.get_or_insert(run);
                }
                task.advance(rounds - before);
            }
            let score = |agent: &usize| self.scores[agent].1;
            left.sort_by(|one, other| score(other).value.total_cmp(&score(one).value));
            let best = score(&left[0]);
            left.retain(|agent| !is_clearly_behind(score(agent), best));
            before = rounds;
        }
        // Its budgets are measured anew, since the race favours an entry whose own came out high.
        let [seed] = Seed::new(self.experiment.seed(), &["final"]).words(0);
        let run = self.play(left[0], seed >> 32, self.experiment.rounds(), None)?;
        task.advance(self.experiment.rounds());
        let report = Report::read(&run, &run.games(self.catalogue)?)?;
        let label = &self.experiment.games()[self.game].label;
        self.control.warn_all(
            report
                .warnings
                .iter()
                .map(|text| format!("in the final of {label}: {text}")),
        );
        let both_sides = report
            .standings
            .iter()
            .find(|row| row.subject.side.is_none());
        Ok((
            left[0],
            both_sides
                .and_then(|row| row.score)
                .expect("the final was played"),
        ))
    }

    /// Each entry with its rounds and its score, the one that came furthest first.
    pub(super) fn standings(&self) -> impl Iterator<Item = (usize, u64, f64)> + use<> {
        let mut rows = Vec::from_iter(
            self.scores
                .iter()
                .map(|(&agent, &(rounds, score))| (agent, rounds, score.value)),
        );
        rows.sort_by(|one, other| other.1.cmp(&one.1).then(other.2.total_cmp(&one.2)));
        rows.into_iter()
    }

    /// Plays at least so many rounds. Budgets are those of its own folder, or else those of `like`.
    fn play(&self, agent: usize, seed: u64, rounds: u64, like: Option<Folder>) -> Result<Folder> {
        let duel = |rounds| {
            self.experiment
                .duel([self.game, agent], self.rival, seed, rounds)
        };
        let path: PathBuf = self
            .folder
            .join("matches")
            .join(duel(rounds).digest(self.catalogue)?);
        let earlier = Folder::open(&path).ok();
        let duel = duel(
            earlier
                .as_ref()
                .map_or(rounds, |run| rounds.max(run.experiment().rounds())),
        );
        let played = duel
            .with_budgets(
                &Vec::from_iter(earlier.into_iter().chain(like)),
                false,
                self.catalogue,
                self.control,
            )
            .and_then(|duel| {
                Tournament::prepare(duel, self.catalogue, self.control)?.run(&path, self.control)
            });
        match played {
            Ok(finished) => Ok(finished.folder().clone()),
            Err(error) if error.kind() == ErrorKind::Stopped => Err(Error::stopped(format!(
                "the games so far are in {}; the same command goes on",
                self.folder.display()
            ))),
            Err(error) => Err(error),
        }
    }
}

/// The first agent's score in the first so many rounds, so that a race which is continued drops the same entries.
fn score(run: &Folder, rounds: u64) -> Result<Estimate> {
    let (mut log, mut points) = (run.log()?, vec![0.0; rounds as usize]);
    while let Some(row) = log.next_row()?.filter(|row| row.round <= rounds) {
        points[row.round as usize - 1] += row
            .winner
            .map_or(0.5, |side: Side| f64::from(row.agent(side) == 0));
    }
    let mut score = ClusteredRatio::default();
    points.into_iter().for_each(|points| score.add(points, 2.0));
    Ok(score.estimate().expect("there is a round"))
}

fn is_clearly_behind(score: Estimate, best: Estimate) -> bool {
    let opposite = Estimate {
        value: -best.value,
        low: -best.high,
        high: -best.low,
    };
    weighted_mean(&[(1.0, score), (1.0, opposite)]).is_some_and(|gap| gap.high < 0.0)
}
