//! One hunt's tables: opened or built when they are first needed, and mended when they are damaged.

use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use pardal_core::cpu::tuned;
use pardal_core::{SolveError, Supervisor, memory};

use super::build::build;
use super::cache::Entry;
use super::fault::Fault;
use super::plan::Plan;
use super::space::Layer;
use super::store::Store;
use super::verdict::Verdict;
use super::{cost, subsets};

/// What is wanted of the tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    AfterTheDrops,
    /// Values during the drops too, under the game's move cap.
    Everything,
    /// The same with no cap.
    Counts,
}

pub(super) struct Tables {
    pub(super) plan: Plan,
    entry: Entry,
    store: RwLock<Store>,
}

impl Tables {
    /// Without a `folder`, tables that are worth storing go into the cache.
    pub(super) fn new(plan: Plan, label: &str, folder: Option<PathBuf>) -> Tables {
        Tables {
            entry: Entry::new(&plan, label, folder),
            plan,
            store: RwLock::default(),
        }
    }

    /// Asks a question of the tables, once they are ready for it.
    pub(super) fn ask<T>(
        &self,
        need: Need,
        supervisor: &dyn Supervisor,
        question: impl Fn(&Store) -> Result<T, Fault>,
    ) -> Result<T, SolveError> {
        let store = self.store.read().unwrap_or_else(PoisonError::into_inner);
        if let Ok(true) = self.is_ready(&store, need)
            && let Ok(answer) = question(&store)
        {
            return Ok(answer);
        }
        drop(store);
        let mut store = self.store.write().unwrap_or_else(PoisonError::into_inner);
        let mut attempt = |is_damaged| {
            let completed = self.complete(&mut store, need, supervisor, is_damaged);
            supervisor.progress(None);
            completed.and_then(|()| question(&store))
        };
        let answer = match attempt(false) {
            Err(Fault::Damaged) => attempt(true),
            answer => answer,
        };
        answer.map_err(|fault| self.explain(fault))
    }

    /// The value of a position with the many on turn.
    pub(super) fn verdict(
        &self,
        store: &Store,
        layer: Layer,
        [few, many]: [u64; 2],
    ) -> Result<Verdict, Fault> {
        let space = &self.plan.space;
        let frame = space.frame(few);
        let class = space.classes(layer)[frame.class as usize];
        let axes = tuned(
            #[inline(always)]
            |cpu| class.axes(cpu, space.turn_to(frame, many)),
        );
        store.verdict(&self.plan, layer, frame.class as usize, subsets::rank(axes))
    }

    fn stages(&self, need: Need) -> usize {
        match need {
            Need::AfterTheDrops => self.plan.sliding,
            _ => self.plan.stages.len(),
        }
    }

    /// Whether the store meets the need; a fault as soon as it shows that no more stages would.
    fn is_ready(&self, store: &Store, need: Need) -> Result<bool, Fault> {
        let (plan, solved) = (&self.plan, &store.summaries);
        // Without distances in the drops, their values hold only if every win comes within the cap.
        if need == Need::Everything && !plan.keeps_distances && solved.len() >= plan.sliding {
            let longest = solved[..plan.sliding].iter().map(|stage| stage.longest);
            let safe = u64::from(plan.drop_plies()) + longest.max().unwrap_or(0);
            if u64::from(plan.space.rules.max_plies) < safe {
                return Err(Fault::LowCap { safe });
            }
        }
        Ok(solved.len() >= self.stages(need))
    }

    /// Opens or builds the stages that are missing, and if the store `is_damaged` mends it.
    fn complete(
        &self,
        store: &mut Store,
        need: Need,
        supervisor: &dyn Supervisor,
        is_damaged: bool,
    ) -> Result<(), Fault> {
        let (plan, is_ready) = (&self.plan, |store: &Store| self.is_ready(store, need));
        if !is_damaged && is_ready(store)? {
            return Ok(());
        }
        let lock = match plan.is_stored {
            true => (self.entry).open(plan, store, supervisor, is_damaged, is_ready)?,
            false => None,
        };
        if is_ready(store)? {
            return Ok(());
        }
        let built = self.build(store, need, supervisor);
        // A build that never began leaves nothing for `cache` to list.
        let is_called_off = matches!(built, Err(Fault::Stopped | Fault::NoMemory(_)));
        if let Some(lock) = lock.filter(|_| is_called_off && store.summaries.is_empty()) {
            *store = Store::default();
            self.entry.remove(lock)?;
        }
        built
    }

    /// Adds the stages that are missing, if their estimate fits the memory that is free.
    fn build(
        &self,
        store: &mut Store,
        need: Need,
        supervisor: &dyn Supervisor,
    ) -> Result<(), Fault> {
        let (plan, left) = (&self.plan, store.summaries.len()..self.stages(need));
        drop(memory::claim(plan.cost(left.clone()).memory as usize)?);
        let cores = || std::thread::available_parallelism().ok();
        let threads = supervisor.threads().or_else(cores).map_or(1, usize::from);
        if plan.is_stored {
            let cost = cost::in_a_sentence(plan, self.entry.label(), left.clone(), threads);
            let path = self.entry.path()?;
            supervisor.notice(&format!("{cost} The table is kept as {}.", path.display()));
        }
        let check = |store: &Store| self.is_ready(store, need).map(drop);
        build(plan, left, store, supervisor, threads, check)
    }

    fn explain(&self, fault: Fault) -> SolveError {
        let (label, cap) = (self.entry.label(), self.plan.space.rules.max_plies);
        let reason = match fault {
            Fault::Stopped => return SolveError::Stopped,
            Fault::LowCap { safe } => {
                return SolveError::Refused(format!(
                    "in `{label}`, the cap of {cap} plies could change a value during the drops, where \
                     the solver keeps no distances; with `max-plies={safe}` or more it cannot"
                ));
            }
            Fault::NoMemory(error) => {
                return SolveError::Failed(format!("the solver of {label} is {error}"));
            }
            Fault::Damaged => "it does not read back as it was written".to_owned(),
            Fault::Io(error) => error.to_string(),
        };
        let place = self
            .entry
            .path()
            .map(|path| format!(" in {}", path.display()));
        SolveError::Failed(format!(
            "cannot keep the table of {label}{}: {reason}. The same command goes on from what is \
             stored, and PARDAL_CACHE chooses another folder",
            place.unwrap_or_default()
        ))
    }
}
