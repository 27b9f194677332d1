//! The processors and CPU paths on which times were taken.

use std::collections::BTreeSet;

use pardal_core::cpu;
use pardal_core::words::excerpt;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

const SEPARATOR: &str = " + ";
/// Stands for what a folder does not say.
const UNKNOWN: &str = "unknown";

/// The names of the processors, and those of the paths.
#[derive(Clone, Debug, Default)]
pub(crate) struct Machines([BTreeSet<String>; 2]);

impl Machines {
    pub(crate) fn this_one() -> Machines {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let processor = system.cpus().first().map_or("", |first| first.brand());
        Machines::from_cells([processor, cpu::current().name()])
    }

    pub(crate) fn from_cells(cells: [&str; 2]) -> Machines {
        let name = |name: &str| match name.trim() {
            "" => UNKNOWN.to_owned(),
            name => excerpt(name),
        };
        Machines(cells.map(|cell| cell.split(SEPARATOR).map(name).collect()))
    }

    pub(crate) fn cells(&self) -> [String; 2] {
        let cell = |names: &BTreeSet<String>| Vec::from_iter(names.clone()).join(SEPARATOR);
        self.0.each_ref().map(cell)
    }

    pub(crate) fn add_all(&mut self, other: &Machines) {
        for (own, more) in self.0.iter_mut().zip(&other.0) {
            own.extend(more.iter().cloned());
        }
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let mixed = |(kind, names): (&str, &BTreeSet<String>)| {
            let known = names.iter().filter(|&name| name != UNKNOWN);
            let known: Vec<_> = known.map(String::as_str).collect();
            (known.len() > 1).then(|| format!("{kind} ({})", known.join("; ")))
        };
        let kinds = ["processors", "CPU paths"].into_iter().zip(&self.0);
        let mixed: Vec<_> = kinds.filter_map(mixed).collect();
        (!mixed.is_empty()).then(|| {
            format!(
                "The timings come from different {}, so CPU times may not be comparable, and a \
                 budget in ms did not buy the same search in every game.",
                mixed.join(" and ")
            )
        })
    }
}
