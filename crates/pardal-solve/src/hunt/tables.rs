//! One hunt's tables: opened or built when they are first needed, and mended when they are damaged.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use pardal_core::cpu::tuned;
use pardal_core::{Seed, SolveError, Supervisor};

use super::plan::{Method, Plan, Stage, in_words};
use super::space::Layer;
use super::store::{Heading, Store, Summary, TableFile};
use super::verdict::Verdict;
use super::work::{Fault, Work};
use super::{cache, cube, forward, sliding, subsets};

/// A stage shorter than this is not worth a second thread.
const SHARED_SECONDS: f64 = 0.01;

const LOCK_POLL: Duration = Duration::from_millis(100);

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
    heading: Heading,
    /// The folder, if it is not the cache.
    folder: Option<PathBuf>,
    store: RwLock<Store>,
}

impl Tables {
    pub(super) fn new(plan: Plan, label: &str, folder: Option<PathBuf>) -> Tables {
        let rules = &plan.space.rules;
        let parties =
            [&rules.few, &rules.many].map(|party| (&party.slides, party.goal, party.pieces()));
        let capturing = (
            &rules.jumps,
            rules.chains,
            rules.must_capture,
            rules.captures_to_win,
        );
        let mut parts = vec![format!("{} {parties:?} {capturing:?}", rules.points.len())];
        let layout = |stage: &Stage| format!("{:?} {:?} {:?}", stage.method, stage.few, stage.many);
        parts.extend(plan.stages.iter().map(layout));
        let [digest] = Seed::new(0, &Vec::from_iter(parts.iter().map(String::as_str))).words(0);
        Tables {
            plan,
            heading: Heading {
                digest,
                label: label.to_owned(),
            },
            folder,
            store: RwLock::default(),
        }
    }

    fn stages(&self, need: Need) -> usize {
        match need {
            Need::AfterTheDrops => self.plan.sliding,
            _ => self.plan.stages.len(),
        }
    }

    /// Asks a question of the tables, once they are ready for it.
    pub(super) fn ask<T>(
        &self,
        need: Need,
        supervisor: &dyn Supervisor,
        question: impl Fn(&Store) -> Result<T, Fault>,
    ) -> Result<T, SolveError> {
        let answer = |store: &Store| match store.summaries.len() >= self.stages(need) {
            true => self
                .check_cap(store, need)
                .map(|()| question(store).map(Some)),
            false => Ok(Ok(None)),
        };
        if let Ok(Some(found)) = answer(&self.store.read().unwrap_or_else(PoisonError::into_inner))?
        {
            return Ok(found);
        }
        let mut store = self.store.write().unwrap_or_else(PoisonError::into_inner);
        let mut is_mended = false;
        loop {
            let fault = match answer(&store)? {
                Ok(Some(found)) => return Ok(found),
                Ok(None) => self.complete(&mut store, need, supervisor, false)?.err(),
                Err(fault) => Some(fault),
            };
            match fault {
                None => {}
                Some(Fault::Damaged) if !std::mem::replace(&mut is_mended, true) => {
                    let mended = self.complete(&mut store, need, supervisor, true)?;
                    mended.map_err(|fault| self.explain(fault))?;
                }
                Some(fault) => return Err(self.explain(fault)),
            }
        }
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

    /// Without distances in the drops, their values hold only if every win comes within the cap.
    fn check_cap(&self, store: &Store, need: Need) -> Result<(), SolveError> {
        let (plan, cap) = (&self.plan, self.plan.space.rules.max_plies);
        if need != Need::Everything || plan.keeps_distances || store.summaries.len() < plan.sliding
        {
            return Ok(());
        }
        let longest = store
            .summaries
            .iter()
            .map(|Summary { longest, .. }| *longest)
            .max();
        let safe = u64::from(plan.drop_plies()) + longest.unwrap_or(0);
        if u64::from(cap) >= safe {
            return Ok(());
        }
        Err(SolveError::Refused(format!(
            "in `{}`, the cap of {cap} plies could change a value during the drops, where the solver \
             keeps no distances; with `max-plies={safe}` or more it cannot",
            self.heading.label
        )))
    }

    fn path(&self) -> std::io::Result<PathBuf> {
        let folder = self.folder.clone().map_or_else(cache::folder, Ok)?;
        Ok(cache::table_path(&folder, self.heading.digest))
    }

    /// Opens or builds the stages that are missing. With `mend`, those that are damaged are too.
    fn complete(
        &self,
        store: &mut Store,
        need: Need,
        supervisor: &dyn Supervisor,
        mend: bool,
    ) -> Result<Result<(), Fault>, SolveError> {
        let _lock = match self.plan.is_stored {
            true => match self.open(store, need, supervisor, mend) {
                Err(fault) => return Ok(Err(fault)),
                Ok(lock) => lock,
            },
            false => None,
        };
        self.check_cap(store, need)?;
        let left =
            &self.plan.stages[store.summaries.len().min(self.stages(need))..self.stages(need)];
        let seconds: f64 = left.iter().map(|stage| stage.seconds).sum();
        let cores = || std::thread::available_parallelism().ok();
        let threads = supervisor.threads().or_else(cores).map_or(1, usize::from);
        if self.plan.is_stored && !left.is_empty() {
            supervisor.notice(&self.cost(left, threads));
        }
        let (mut done, mut result) = (0.0, Ok(Ok(())));
        for stage in left {
            let share = stage.seconds / seconds;
            let threads = if stage.seconds < SHARED_SECONDS {
                1
            } else {
                threads
            };
            let built = self.build(store, stage, supervisor, threads, [done, share]);
            result = self.check_cap(store, need).map(|()| built);
            done += share;
            if !matches!(result, Ok(Ok(()))) {
                break;
            }
        }
        supervisor.progress(None);
        result
    }

    /// Takes up what the file holds. If that is not enough, it also gives the lock for adding to it.
    fn open(
        &self,
        store: &mut Store,
        need: Need,
        supervisor: &dyn Supervisor,
        mend: bool,
    ) -> Result<Option<File>, Fault> {
        let (path, label) = (self.path()?, &self.heading.label);
        let read = |file| Store::of_file(TableFile::new(file, self.heading.clone()), &self.plan);
        if !mend && let Ok(file) = File::open(&path) {
            *store = read(file);
            if store.summaries.len() >= self.stages(need) {
                return Ok(None);
            }
        }
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut lock = cache::try_lock(&path)?;
        if lock.is_none() {
            supervisor.notice(&format!(
                "Waiting for another process, which is solving {label}."
            ));
        }
        while lock.is_none() {
            if supervisor.is_stopped() {
                return Err(Fault::Stopped);
            }
            std::thread::sleep(LOCK_POLL);
            lock = cache::try_lock(&path)?;
        }
        let file = cache::open_to_write(&path)?;
        let is_foreign = file.metadata()?.len() > 0
            && Heading::read(&file).is_none_or(|heading| heading.digest != self.heading.digest);
        if mend || is_foreign {
            supervisor.notice(&format!(
                "The table {} is damaged or is not that of {label}, so it is built again.",
                path.display()
            ));
        }
        *store = read(file);
        if mend {
            store.check(&self.plan)?;
        }
        Ok(lock)
    }

    fn build(
        &self,
        store: &mut Store,
        stage: &Stage,
        supervisor: &dyn Supervisor,
        threads: usize,
        [done, share]: [f64; 2],
    ) -> Result<(), Fault> {
        let recorder = store.recorder(&self.plan)?;
        let work = Work {
            plan: &self.plan,
            stage,
            store,
            recorder: &recorder,
            threads,
            supervisor,
            done: Mutex::new(done),
            share,
        };
        match stage.method {
            Method::Sliding => sliding::solve(&work),
            Method::Forward => forward::solve(&work),
            Method::Cubes => cube::solve(&work),
        }?;
        let recorded = recorder.finish()?;
        store.add(recorded);
        Ok(())
    }

    fn cost(&self, left: &[Stage], threads: usize) -> String {
        let sum = |part: fn(&Stage) -> f64| left.iter().map(part).sum::<f64>();
        let classes = self.plan.space.classes(left[0].few[0]).len();
        let time = match sum(|stage| stage.seconds) / threads.min(classes) as f64 {
            seconds if seconds < 100.0 => format!("{:.0} s", seconds.ceil()),
            seconds => format!("{:.0} minutes", seconds / 60.0),
        };
        let memory = left.iter().map(|stage| stage.memory).fold(0.0, f64::max);
        let [memory, disk] =
            [memory, sum(|stage| stage.bytes)].map(|bytes| (bytes / 1e8).ceil() / 10.0);
        let is_resumed = !std::ptr::eq(&left[0], &self.plan.stages[0]);
        format!(
            "{} {} ({} arrangements) will take about {time}, {memory:.1} GB of memory and at most \
             {disk:.1} GB of disk. The table is kept as {}.",
            if is_resumed {
                "Solving the rest of"
            } else {
                "Solving"
            },
            self.heading.label,
            in_words(self.plan.arrangements),
            self.path().unwrap_or_default().display(),
        )
    }

    fn explain(&self, fault: Fault) -> SolveError {
        let (path, label) = (self.path().unwrap_or_default(), &self.heading.label);
        let reason = match fault {
            Fault::Stopped => return SolveError::Stopped,
            Fault::Damaged => "it does not read back as it was written".to_owned(),
            Fault::Io(error) => error.to_string(),
        };
        SolveError::Failed(format!(
            "cannot keep the table of {label} in {}: {reason}. The same command goes on from what \
             is stored, and PARDAL_CACHE chooses another folder",
            path.display()
        ))
    }
}
