//! Hands on results that take work to find, as they come.

use std::ops::Range;
use std::time::{Duration, Instant};

use pardal_core::{Control, Result};

/// Batches grow while they take less than this, so that threads seldom wait and progress shows.
const BRISK: Duration = Duration::from_secs(2);

const MOST_AT_ONCE: usize = 8192;

/// Up to `total` positions. `find` gives those of a range of indices, or fewer if there are no more.
pub(crate) fn batches<T, F>(
    total: usize,
    control: &Control,
    mut find: F,
) -> impl Iterator<Item = Result<Vec<T>>> + use<T, F>
where
    F: FnMut(Range<usize>) -> Result<Vec<T>>,
{
    let (task, mut done, mut size) = (
        control.count("positions", total as u64),
        0,
        control.threads(),
    );
    std::iter::from_fn(move || {
        let (started, range) = (Instant::now(), done..total.min(done + size));
        let found = (!range.is_empty()).then(|| find(range.clone()))?;
        let count = found.as_ref().map_or(0, Vec::len);
        task.advance(count as u64);
        done = if count < range.len() {
            total
        } else {
            range.end
        };
        if started.elapsed() < BRISK {
            size = MOST_AT_ONCE.min(2 * size);
        }
        Some(found)
    })
}
