//! One go at a training: generation after generation, with measurements and checkpoints between.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use pardal_learn::Trainer;
use pardal_report::learning::{Milestone, Strength, TrainingFolder};
use serde::{Deserialize, Serialize};

use crate::cli::progress::Progress;
use crate::cli::{Failure, interrupt, terminal};

/// The network is measured each time its episodes have grown by this factor.
const BETWEEN_MILESTONES: f64 = 1.5;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(10);

/// How long the whole training is, its earlier sittings included.
#[derive(Clone, Copy)]
pub(super) enum Length {
    Episodes(u64),
    Seconds(f64),
}

/// What a checkpoint keeps beside the trainer's own state.
#[derive(Default, Serialize, Deserialize)]
struct History {
    seconds: f64,
    cpu_seconds: f64,
    curve: Vec<Milestone>,
    /// A checkpoint that does not say may be a finished training's.
    #[serde(default)]
    is_halfway: bool,
}

pub(super) struct Sitting {
    trainer: Trainer,
    length: Length,
    history: History,
    /// How many milestones this sitting has put in the charts.
    drawn: usize,
}

impl Sitting {
    pub(super) fn new(
        mut trainer: Trainer,
        length: Length,
        checkpoint: Option<Vec<u8>>,
    ) -> Result<Sitting, String> {
        let mut history = History::default();
        if let Some(checkpoint) = checkpoint {
            let note = trainer
                .restore(&checkpoint)
                .map_err(|error| error.to_string())?;
            history =
                serde_json::from_str(&note).map_err(|error| format!("it is damaged ({error})"))?;
        }
        let done = trainer.last().episodes;
        if matches!(length, Length::Episodes(limit) if limit < done) {
            return Err(format!("it has learned from {done} episodes already"));
        }
        Ok(Sitting {
            trainer,
            length,
            history,
            drawn: 0,
        })
    }

    /// What is done and what is wanted, in episodes or in seconds.
    fn progress(&self) -> [u64; 2] {
        match self.length {
            Length::Episodes(limit) => [self.trainer.last().episodes, limit],
            Length::Seconds(limit) => {
                [self.history.seconds.min(limit), limit].map(|time| time as u64)
            }
        }
    }

    fn is_finished(&self) -> bool {
        let episodes = self.trainer.last().episodes;
        match self.length {
            Length::Episodes(limit) => episodes >= limit,
            Length::Seconds(limit) => episodes > 0 && self.history.seconds >= limit,
        }
    }

    /// Trains to the end, and gives the last measurement.
    pub(super) fn train(
        &mut self,
        folder: &TrainingFolder,
        game: &str,
        mut measure: impl FnMut(&[u8]) -> Result<Strength, pardal_report::Error>,
    ) -> Result<Milestone, Failure> {
        let (limit, unit) = match self.length {
            Length::Episodes(limit) => (limit, "episodes"),
            Length::Seconds(_) => (u64::MAX, "seconds"),
        };
        self.keep_finished_network(folder)?;
        let (progress, interrupt) = (Progress::new(unit), interrupt::defer());
        let (started, earlier, mut saved) = (Instant::now(), self.history.seconds, Instant::now());
        loop {
            let [done, wanted] = self.progress();
            progress.set(done, wanted);
            if !self.is_finished() {
                let cpu = ProcessTime::now();
                let stepped = self
                    .trainer
                    .step(limit, interrupt.flag())
                    .map_err(Failure::other)?;
                if stepped.is_none() && self.trainer.last().episodes == 0 {
                    return Err(Failure::Interrupted("nothing was learned yet".to_owned()));
                }
                if stepped.is_none() {
                    self.save(folder, game)?;
                    return Err(Failure::Interrupted(format!(
                        "what {} episodes taught is kept; the same command goes on",
                        self.trainer.last().episodes
                    )));
                }
                self.history.cpu_seconds += cpu.elapsed().as_secs_f64();
                self.history.seconds = earlier + started.elapsed().as_secs_f64();
            }
            let (episodes, is_finished) = (self.trainer.last().episodes, self.is_finished());
            let measured = self.history.curve.last().map_or(0, |last| last.episodes);
            let is_due = episodes as f64 >= BETWEEN_MILESTONES * measured as f64;
            if is_due || (is_finished && episodes > measured) {
                let milestone = self.milestone(measure(&self.network()?)?);
                if !is_finished {
                    progress.around(|| terminal::say(&milestone));
                }
                self.history.curve.push(milestone);
            }
            if is_finished || is_due || saved.elapsed() >= BETWEEN_CHECKPOINTS {
                self.save(folder, game)?;
                saved = Instant::now();
            }
            if let Some(last) = self.history.curve.last().filter(|_| is_finished) {
                return Ok(last.clone());
            }
        }
    }

    /// No later command could make it again, if a clock ended its training.
    fn keep_finished_network(&self, folder: &TrainingFolder) -> Result<(), Failure> {
        let episodes = self.trainer.last().episodes;
        if episodes > 0 && !self.history.is_halfway && !self.is_finished() {
            let (path, warning) = folder.keep(episodes, self.network()?)?;
            warning.into_iter().for_each(terminal::warn);
            terminal::say(format!("The network so far is kept as {}.", path.display()));
        }
        Ok(())
    }

    fn milestone(&self, strength: Strength) -> Milestone {
        let (last, mut milestone) = (self.trainer.last(), Milestone::default());
        (milestone.episodes, milestone.positions) = (last.episodes, last.positions);
        (milestone.policy_loss, milestone.value_loss) = (last.policy_loss, last.value_loss);
        (milestone.cpu_seconds, milestone.strength) = (self.history.cpu_seconds, strength);
        milestone
    }

    fn network(&self) -> Result<Vec<u8>, Failure> {
        let network = self.trainer.network();
        let network =
            network.map_err(|error| Failure::other(format!("training went astray: {error}")))?;
        Ok(network.to_bytes())
    }

    fn save(&mut self, folder: &TrainingFolder, game: &str) -> Result<(), Failure> {
        self.history.is_halfway = !self.is_finished();
        let note = serde_json::to_string(&self.history).expect("a history is plain data");
        let curve = &self.history.curve[..];
        let is_new = std::mem::replace(&mut self.drawn, curve.len()) != curve.len();
        let curve = is_new.then_some((game, curve));
        let warning = folder.save(self.trainer.checkpoint(&note), self.network()?, curve)?;
        warning.into_iter().for_each(terminal::warn);
        Ok(())
    }
}
