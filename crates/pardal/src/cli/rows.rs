//! Writes CSV rows that take work to find, as they come.

use std::io::Write;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Failure;
use super::progress::Progress;

/// Batches grow while they take less than this, so that threads seldom wait and progress shows.
const BRISK: Duration = Duration::from_secs(2);

const MOST_AT_ONCE: usize = 8192;

/// Writes `header` and up to `total` rows, and gives their number. `find` gives the rows of a range
/// of indices, or fewer if there are no more.
pub(super) fn write<const N: usize>(
    header: [&str; N],
    total: usize,
    threads: usize,
    out: &mut dyn Write,
    mut find: impl FnMut(Range<usize>) -> Result<Vec<[String; N]>, Failure>,
) -> Result<usize, Failure> {
    let (progress, mut done, mut size) = (Progress::new("positions"), 0, threads);
    progress.set(0, total as u64);
    while done < total {
        let (started, end) = (Instant::now(), total.min(done + size));
        let rows = find(done..end)?;
        if started.elapsed() < BRISK {
            size = MOST_AT_ONCE.min(2 * size);
        }
        let mut text = csv::Writer::from_writer(Vec::new());
        let header = (done == 0 && !rows.is_empty()).then(|| header.map(str::to_owned));
        for row in header.iter().chain(&rows) {
            text.write_record(row).map_err(Failure::other)?;
        }
        let text = text.into_inner().map_err(Failure::other)?;
        progress.around(|| out.write_all(&text))?;
        done += rows.len();
        progress.set(done as u64, total as u64);
        if done < end {
            break;
        }
    }
    Ok(done)
}

/// An empty cell for a distance that is not known.
pub(super) fn plies(plies: Option<u32>) -> String {
    plies.map(|plies| plies.to_string()).unwrap_or_default()
}
