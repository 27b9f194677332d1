//! One hunt's tables: opened or built when they are first needed, and mended when they are damaged.

use std::path::PathBuf;
use std::time::Duration;

use pardal_core::cpu::tuned;
use pardal_core::{Control, Error, memory};
use parking_lot::RwLock;

use super::build::build;
use super::cache::Entry;
use super::fault::Fault;
use super::plan::Plan;
use super::prospect::Prospect;
use super::space::Layer;
use super::store::Store;
use super::{cost, subsets};

/// How often one who waits for another's build looks whether it is stopped.
pub(super) const POLL: Duration = Duration::from_millis(100);

fn wait_for<T>(take: impl Fn() -> Option<T>, control: &Control) -> Result<T, Error> {
    loop {
        match take() {
            Some(taken) => return Ok(taken),
            None => control.check()?,
        }
    }
}

/// What is wanted of the tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    AfterTheDrops,
    /// Values during the drops too, under the game's move cap. The drops may last until this ply, which from a
    /// setup can be later than from the start.
    Everything(u32),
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
        control: &Control,
        question: impl Fn(&Store) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let store = wait_for(|| self.store.try_read_for(POLL), control)?;
        if let Ok(true) = self.is_ready(&store, need)
            && let Ok(answer) = question(&store)
        {
            return Ok(answer);
        }
        drop(store);
        let mut store = wait_for(|| self.store.try_write_for(POLL), control)?;
        let mut attempt = |is_damaged| {
            self.complete(&mut store, need, control, is_damaged)?;
            question(&store)
        };
        let answer = match attempt(false) {
            Err(Fault::Damaged) => attempt(true),
            answer => answer,
        };
        answer.map_err(|fault| self.explain(fault))
    }

    /// The value of a position with the many on turn.
    pub(super) fn prospect(
        &self,
        store: &Store,
        layer: Layer,
        [few, many]: [u64; 2],
    ) -> Result<Prospect, Fault> {
        let space = &self.plan.space;
        let frame = space.frame(few);
        let class = space.classes(layer)[frame.class as usize];
        let axes = tuned(
            #[inline(always)]
            |cpu| class.axes(cpu, space.turn_to(frame, many)),
        );
        store.prospect(&self.plan, layer, frame.class as usize, subsets::rank(axes))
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
        if let Need::Everything(end) = need
            && !plan.keeps_distances
            && solved.len() >= plan.sliding
        {
            let longest = solved[..plan.sliding].iter().map(|stage| stage.longest);
            let safe = u64::from(plan.drop_plies().max(end)) + longest.max().unwrap_or(0);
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
        control: &Control,
        is_damaged: bool,
    ) -> Result<(), Fault> {
        let (plan, is_ready) = (&self.plan, |store: &Store| self.is_ready(store, need));
        if !is_damaged && is_ready(store)? {
            return Ok(());
        }
        let lock = match plan.is_stored {
            true => (self.entry).open(plan, store, control, is_damaged, is_ready)?,
            false => None,
        };
        if is_ready(store)? {
            return Ok(());
        }
        let built = self.build(store, need, control);
        // A build that never began leaves nothing for `cache` to list.
        let is_called_off = matches!(built, Err(Fault::CalledOff(_) | Fault::NoMemory(_)));
        if let Some(lock) = lock.filter(|_| is_called_off && store.summaries.is_empty()) {
            *store = Store::default();
            self.entry.remove(lock)?;
        }
        built
    }

    /// Adds the stages that are missing, if their estimate fits the memory that is free.
    fn build(&self, store: &mut Store, need: Need, control: &Control) -> Result<(), Fault> {
        let (plan, left) = (&self.plan, store.summaries.len()..self.stages(need));
        drop(memory::claim(plan.cost(left.clone()).memory as usize)?);
        if plan.is_stored {
            let cost =
                cost::in_a_sentence(plan, self.entry.label(), left.clone(), control.threads());
            let path = self.entry.path()?;
            control.announce(format!("{cost} The table is kept as {}.", path.display()))?;
        }
        let check = |store: &Store| self.is_ready(store, need).map(drop);
        build(plan, left, store, control, check)
    }

    fn explain(&self, fault: Fault) -> Error {
        let (label, cap) = (self.entry.label(), self.plan.space.rules.max_plies);
        let reason = match fault {
            Fault::CalledOff(error) => return error,
            Fault::LowCap { safe } => {
                return Error::unsolvable(format!(
                    "in `{label}`, the cap of {cap} plies could change a value during the drops, where \
                     the solver keeps no distances; with `max-plies={safe}` or more it cannot"
                ));
            }
            Fault::NoMemory(error) => {
                return Error::failure(format!("the solver of {label} is {error}"));
            }
            Fault::Damaged => "it does not read back as it was written".to_owned(),
            Fault::Io(error) => error.to_string(),
        };
        let place = self
            .entry
            .path()
            .map(|path| format!(" in {}", path.display()));
        Error::failure(format!(
            "cannot keep the table of {label}{}: {reason}. The same command goes on from what is \
             stored, and PARDAL_CACHE chooses another folder",
            place.unwrap_or_default()
        ))
    }
}
