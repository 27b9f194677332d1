//! Shares out a stage's classes among the threads, and reports its progress.

use pardal_core::{Control, Task, memory, together};
use parking_lot::Mutex;

use super::column::Column;
use super::fault::Fault;
use super::plan::{Plan, Stage};
use super::prospect::{Prospect, Shares};
use super::space::Layer;
use super::store::{Recorder, Store};
use super::subsets::Ranks;

/// A thread takes this share of the classes at a time.
const BATCHES: usize = 512;

/// The progress of a build is counted in so many parts.
pub(super) const PARTS: u64 = 1000;

/// One stage being solved.
pub(super) struct Work<'a> {
    pub(super) plan: &'a Plan,
    pub(super) stage: &'a Stage,
    pub(super) store: &'a Store,
    pub(super) recorder: &'a Recorder<'a>,
    pub(super) threads: usize,
    pub(super) control: &'a Control,
    pub(super) task: &'a Task,
    /// The share of the whole build that is done, and that this stage is.
    pub(super) done: Mutex<f64>,
    pub(super) share: f64,
}

/// A solved layer with the many on turn, ready for looking up.
pub(super) struct Solved {
    pub(super) layer: Layer,
    pub(super) ranks: Ranks,
    /// By class and rank.
    pub(super) prospects: Vec<Vec<Prospect>>,
}

impl Work<'_> {
    /// Does a job for each class's item, which makes up `share` of the stage.
    pub(super) fn each<T: Send>(
        &self,
        items: &mut [T],
        share: f64,
        job: impl Fn(usize, &mut T) -> Result<(), Fault> + Sync,
    ) -> Result<(), Fault> {
        let (size, step) = (
            items.len().div_ceil(BATCHES),
            self.share * share / items.len() as f64,
        );
        let threads = self.threads.min(items.len());
        let batches = Mutex::new(Some(items.chunks_mut(size).enumerate()));
        let take = || batches.lock().as_mut()?.next();
        let work = || {
            while let Some((batch, items)) = take() {
                self.control.check()?;
                let claim = memory::claim(items.len() * self.stage.cost.class_memory as usize);
                let mut classes = (batch * size..).zip(items.iter_mut());
                let result = (claim.map_err(Fault::from))
                    .and_then(|_held| classes.try_for_each(|(class, item)| job(class, item)));
                result.inspect_err(|_| *batches.lock() = None)?;
                let mut done = self.done.lock();
                *done += step * items.len() as f64;
                self.task.set((done.min(1.0) * PARTS as f64) as u64, PARTS);
            }
            Ok(())
        };
        together(threads, work)
    }

    /// The same, for jobs that each make their class's item.
    pub(super) fn map<T: Default + Send>(
        &self,
        layer: Layer,
        share: f64,
        job: impl Fn(usize) -> Result<T, Fault> + Sync,
    ) -> Result<Vec<T>, Fault> {
        let classes = self.plan.space.classes(layer).iter();
        let mut items = Vec::from_iter(classes.map(|_| T::default()));
        self.each(&mut items, share, |class, item| {
            job(class).map(|made| *item = made)
        })?;
        Ok(items)
    }

    pub(super) fn read(&self, layer: Layer, class: usize) -> Result<Column, Fault> {
        self.store.column(self.plan, layer, class)
    }

    pub(super) fn load(&self, layers: &[Layer]) -> Result<Vec<Solved>, Fault> {
        let space = &self.plan.space;
        let load = |&layer: &Layer| {
            let read = |class| Ok(self.read(layer, class)?.into_prospects(space.width(layer)));
            Ok(Solved {
                layer,
                ranks: Ranks::new(space.axes(layer), space.size(layer)),
                prospects: self.map(layer, 0.0, read)?,
            })
        };
        layers.iter().map(load).collect()
    }

    /// Counts and keeps one class of the stage's layer `place` with the many on turn.
    #[inline(always)]
    pub(super) fn keep(&self, place: usize, class: usize, column: Column) -> Result<(), Fault> {
        let shares = column.shares(self.plan.space.width(self.stage.many[place]));
        self.count(self.stage.few.len() + place, class, shares);
        self.recorder.put(place, class, column)
    }

    /// Counts one class of the stage's layer `row`. Those with the few on turn come first.
    pub(super) fn count(&self, row: usize, class: usize, shares: Shares) {
        let weight = self.plan.space.classes(self.stage.few[0])[class].weight;
        let total = &mut self.recorder.summary.lock().shares[row];
        (0..3).for_each(|index| total[index] += weight * shares[index]);
    }
}
