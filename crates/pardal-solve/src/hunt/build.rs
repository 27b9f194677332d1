//! Solves stages one after another, each by its method.

use std::ops::Range;

use pardal_core::{Control, memory};
use parking_lot::Mutex;

use super::fault::Fault;
use super::plan::{Method, Plan};
use super::store::Store;
use super::work::{PARTS, Work};
use super::{cube, forward, sliding};

/// A stage shorter than this is not worth a second thread.
const SHARED_SECONDS: f64 = 0.01;

/// Adds these stages to a store that has all before them. After each, `check` may end the work.
pub(super) fn build(
    plan: &Plan,
    stages: Range<usize>,
    store: &mut Store,
    control: &Control,
    check: impl Fn(&Store) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (whole, mut done) = (plan.cost(stages.clone()).seconds, 0.0);
    let task = control.count("parts of the table", PARTS);
    for stage in &plan.stages[stages] {
        // The lists that a stage makes first, for all its classes, are no larger than one of them.
        drop(memory::claim(stage.cost.class_memory as usize)?);
        let (seconds, recorder) = (stage.cost.seconds, store.recorder(plan)?);
        let work = Work {
            plan,
            stage,
            store,
            recorder: &recorder,
            threads: if seconds < SHARED_SECONDS {
                1
            } else {
                control.threads()
            },
            control,
            task: &task,
            done: Mutex::new(done / whole),
            share: seconds / whole,
        };
        match stage.method {
            Method::Sliding => sliding::solve(&work),
            Method::Forward => forward::solve(&work),
            Method::Cubes => cube::solve(&work),
        }?;
        let recorded = recorder.finish()?;
        store.add(recorded);
        check(store)?;
        done += seconds;
    }
    Ok(())
}
