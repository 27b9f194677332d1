//! Where solved stages are kept: in memory, or in a file.

mod file;

pub(super) use file::{Heading, TableFile};
use parking_lot::Mutex;

use super::column::Column;
use super::fault::Fault;
use super::plan::Plan;
use super::prospect::{Prospect, Shares};
use super::space::Layer;

/// What is known of a whole stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Summary {
    /// For its layers with the few on turn, and then for those with the many.
    pub(super) shares: Vec<Shares>,
    /// The longest distance, in a stage after the drops.
    pub(super) longest: u64,
}

/// The first stages of a plan.
#[derive(Default)]
pub(super) struct Store {
    pub(super) summaries: Vec<Summary>,
    /// Without a file, each stage's columns, by layer and then by class.
    columns: Vec<Vec<Column>>,
    file: Option<TableFile>,
}

/// Takes in the results of the next stage, from any thread.
pub(super) struct Recorder<'a> {
    pub(super) summary: Mutex<Summary>,
    classes: usize,
    columns: Mutex<Vec<Column>>,
    file: Option<file::Appender<'a>>,
}

/// A stage that [`Store::add`] can take.
pub(super) struct Recorded {
    summary: Summary,
    columns: Vec<Column>,
    end: u64,
}

impl Store {
    /// The stages that are whole in this file.
    pub(super) fn of_file(mut file: TableFile, plan: &Plan) -> Store {
        Store {
            summaries: file.scan(plan),
            columns: Vec::new(),
            file: Some(file),
        }
    }

    /// Reads every stage through, and forgets the first that is damaged and all after it.
    pub(super) fn check(&mut self, plan: &Plan) -> Result<(), Fault> {
        for (index, stage) in plan.stages[..self.summaries.len()].iter().enumerate() {
            let mut layers = stage.many.iter();
            let read = layers.try_for_each(|&layer| {
                let mut classes = 0..plan.space.classes(layer).len();
                classes.try_for_each(|class| self.column(plan, layer, class).map(drop))
            });
            if let (Err(Fault::Damaged), Some(file)) = (&read, &mut self.file) {
                self.summaries.truncate(index);
                file.forget_from(index);
                return Ok(());
            }
            read?;
        }
        Ok(())
    }

    pub(super) fn column(&self, plan: &Plan, layer: Layer, class: usize) -> Result<Column, Fault> {
        match &self.file {
            Some(file) => file.read(plan, layer, class, None),
            None => Ok(self.in_memory(plan, layer, class).clone()),
        }
    }

    pub(super) fn prospect(
        &self,
        plan: &Plan,
        layer: Layer,
        class: usize,
        rank: usize,
    ) -> Result<Prospect, Fault> {
        let Some(file) = &self.file else {
            return Ok(self.in_memory(plan, layer, class).get(rank));
        };
        let size = Column::positions_per_block(plan.stages[plan.home(layer).0].method);
        Ok(file
            .read(plan, layer, class, Some(rank / size))?
            .get(rank % size))
    }

    fn in_memory(&self, plan: &Plan, layer: Layer, class: usize) -> &Column {
        let (stage, place) = plan.home(layer);
        &self.columns[stage][place * plan.space.classes(layer).len() + class]
    }

    pub(super) fn recorder<'a>(&'a self, plan: &'a Plan) -> Result<Recorder<'a>, Fault> {
        let stage = &plan.stages[self.summaries.len()];
        let classes = plan.space.classes(stage.few[0]).len();
        let columns = if self.file.is_none() {
            stage.many.len() * classes
        } else {
            0
        };
        Ok(Recorder {
            summary: Mutex::new(Summary {
                shares: vec![[0; 3]; stage.few.len() + stage.many.len()],
                longest: 0,
            }),
            classes,
            columns: Mutex::new(vec![Column::new(stage.method); columns]),
            file: self
                .file
                .as_ref()
                .map(|file| file.appender(plan))
                .transpose()?,
        })
    }

    pub(super) fn add(&mut self, stage: Recorded) {
        self.summaries.push(stage.summary);
        match &mut self.file {
            Some(file) => file.add(stage.end),
            None => self.columns.push(stage.columns),
        }
    }
}

impl Recorder<'_> {
    pub(super) fn put(&self, place: usize, class: usize, column: Column) -> Result<(), Fault> {
        match &self.file {
            Some(file) => file.put(place, class, &column)?,
            None => self.columns.lock()[place * self.classes + class] = column,
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Recorded, Fault> {
        let summary = self.summary.lock().clone();
        let end = self.file.map(|file| file.finish(&summary)).transpose()?;
        Ok(Recorded {
            summary,
            columns: std::mem::take(&mut self.columns.lock()),
            end: end.unwrap_or(0),
        })
    }
}
