//! The processor time of another process, where `/proc` tells it.

use std::fs;
use std::time::Duration;

/// The unit of times in `/proc/PID/stat`, which Linux fixes whatever its own tick is.
const TICK: Duration = Duration::from_millis(10);

/// What a process and all its descendants have used.
pub(super) fn used_by(process: u32) -> Option<Duration> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    // The name before these fields may hold spaces and brackets.
    let fields = stat.rsplit_once(')')?.1.split_whitespace();
    let ticks: Vec<u32> = fields.skip(11).take(4).flat_map(str::parse).collect();
    let [user, system, ended_user, ended_system] = ticks[..].try_into().ok()?;
    let (mut threads, mut children) = (Duration::ZERO, TICK * (ended_user + ended_system));
    for thread in fs::read_dir(format!("/proc/{process}/task"))
        .ok()?
        .flatten()
    {
        let read = |name| fs::read_to_string(thread.path().join(name)).unwrap_or_default();
        let nanoseconds = read("schedstat")
            .split(' ')
            .next()
            .and_then(|ran| ran.parse().ok());
        threads += Duration::from_nanos(nanoseconds.unwrap_or(0));
        let living = read("children");
        children += living
            .split_whitespace()
            .flat_map(str::parse)
            .flat_map(used_by)
            .sum();
    }
    // The threads' own figures are finer, but miss the threads that have ended.
    Some(threads.max(TICK * (user + system)) + children)
}
