//! One go at a training: generation after generation, with measurements and checkpoints between.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use pardal_core::{Control, Error, ErrorKind, Result};
use pardal_learn::{Generation, Trainer};
use pardal_report::learning::{Milestone, Strength};
use serde::{Deserialize, Serialize};

use super::Length;
use super::folder::TrainingFolder;

/// The network is measured each time its episodes have grown by this factor.
const BETWEEN_MILESTONES: f64 = 1.5;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(10);

/// Measures the network in a file's content.
type Measure<'a> = dyn FnMut(&[u8]) -> Result<Strength> + Send + 'a;

/// What a checkpoint keeps beside the trainer's own state.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    /// The game's label, if the checkpoint says.
    pub game: Option<String>,
    seconds: f64,
    cpu_seconds: f64,
    pub curve: Vec<Milestone>,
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
            Length::Minutes(limit) => {
                [self.history.seconds.min(60.0 * limit), 60.0 * limit].map(|time| time as u64)
            }
        }
    }

    fn is_finished(&self) -> bool {
        let episodes = self.trainer.last().episodes;
        match self.length {
            Length::Episodes(limit) => episodes >= limit,
            Length::Minutes(limit) => episodes > 0 && self.history.seconds >= 60.0 * limit,
        }
    }

    /// Trains to the end, and gives all measurements.
    pub(super) fn train(
        mut self,
        folder: &TrainingFolder,
        game: &str,
        measure: &mut Measure<'_>,
        control: &Control,
    ) -> Result<Vec<Milestone>> {
        let episodes = self.trainer.last().episodes;
        // No later command could make it again, if a clock ended its training.
        if episodes > 0 && !self.history.is_halfway && !self.is_finished() {
            folder.keep(episodes, self.network()?, control)?;
        }
        let (limit, unit) = match self.length {
            Length::Episodes(limit) => (limit, "episodes"),
            Length::Minutes(_) => (u64::MAX, "seconds"),
        };
        let task = control.count(unit, self.progress()[1]);
        let (started, earlier, mut saved) = (Instant::now(), self.history.seconds, Instant::now());
        loop {
            task.set(self.progress()[0], self.progress()[1]);
            if !self.is_finished() {
                let cpu = ProcessTime::now();
                if self.trainer.step(limit, control)?.is_none() {
                    return Err(self.stop(folder, game, control)?);
                }
                self.history.cpu_seconds += cpu.elapsed().as_secs_f64();
                self.history.seconds = earlier + started.elapsed().as_secs_f64();
            }
            let (episodes, is_finished) = (self.trainer.last().episodes, self.is_finished());
            let measured = self.history.curve.last().map_or(0, |last| last.episodes);
            let is_due = episodes as f64 >= BETWEEN_MILESTONES * measured as f64;
            if is_due || (is_finished && episodes > measured) {
                let milestone = match measure(&self.network()?) {
                    Err(error) if error.kind() == ErrorKind::Stopped => {
                        return Err(self.stop(folder, game, control)?);
                    }
                    strength => self.milestone(strength?),
                };
                if !is_finished {
                    control.say(&milestone);
                }
                self.history.curve.push(milestone);
            }
            if is_finished || is_due || saved.elapsed() >= BETWEEN_CHECKPOINTS {
                self.save(folder, game, control)?;
                saved = Instant::now();
            }
            if is_finished {
                task.set(self.progress()[0], self.progress()[1]);
                return Ok(self.history.curve);
            }
        }
    }

    /// Keeps what there is, and gives the error that says so.
    fn stop(&mut self, folder: &TrainingFolder, game: &str, control: &Control) -> Result<Error> {
        Ok(Error::stopped(match self.trainer.last().episodes {
            0 => "nothing was learned yet".to_owned(),
            episodes => {
                self.save(folder, game, control)?;
                format!("what {episodes} episodes taught is kept; the same command goes on")
            }
        }))
    }

    fn milestone(&self, strength: Strength) -> Milestone {
        let Generation {
            episodes,
            positions,
            policy_loss,
            value_loss,
            ..
        } = self.trainer.last();
        Milestone {
            episodes,
            positions,
            cpu_seconds: self.history.cpu_seconds,
            policy_loss,
            value_loss,
            strength,
        }
    }

    fn network(&self) -> Result<Vec<u8>> {
        let network = self.trainer.network();
        Ok(network
            .map_err(|error| Error::failure(format!("training went astray: {error}")))?
            .to_bytes())
    }

    fn save(&mut self, folder: &TrainingFolder, game: &str, control: &Control) -> Result<()> {
        self.history.is_halfway = !self.is_finished();
        self.history.game = Some(game.to_owned());
        let note = serde_json::to_string(&self.history).expect("a history is plain data");
        let curve = &self.history.curve[..];
        let is_new = std::mem::replace(&mut self.drawn, curve.len()) != curve.len();
        let curve = is_new.then_some((game, curve));
        folder.save(
            self.trainer.checkpoint(&note),
            self.network()?,
            curve,
            control,
        )
    }
}
