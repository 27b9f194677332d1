//! How much memory Linux has left for this process.

use std::path::Path;

/// The limit that `ulimit -v` sets.
const ADDRESSES: &str = "Max address space";

/// What the files of a control group are called.
struct Version {
    /// How its line in `/proc/self/cgroup` names it.
    controller: &'static str,
    root: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The keys in `memory.stat` of cached files, which count as used but give way.
    cached: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "memory",
        root: "/sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cached: ["total_active_file ", "total_inactive_file "],
    },
    Version {
        controller: "",
        root: "/sys/fs/cgroup",
        limit: "memory.max",
        usage: "memory.current",
        cached: ["active_file ", "inactive_file "],
    },
];

/// Gives a file's text, which is empty if the system has no such file.
type Read<'a> = &'a dyn Fn(&Path) -> String;

/// The least that any limit leaves, or `usize::MAX` if none is known.
pub(super) fn free_bytes() -> usize {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap_if_limited();
    let free = least_free(&read);
    free.and_then(|bytes| bytes.try_into().ok())
        .unwrap_or(usize::MAX)
}

/// glibc sets aside 64 MB of addresses for each thread's own heap, and a thread that cannot have them
/// spends a page on every allocation. Under `ulimit -v` either would undo any reckoning.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn share_one_heap_if_limited() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        if number(&read(Path::new("/proc/self/limits")), ADDRESSES).is_some() {
            // SAFETY: it sets one number, under the allocator's own lock.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
        }
    });
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

fn least_free(read: Read<'_>) -> Option<u64> {
    let [machine, limits, status, groups] =
        ["meminfo", "self/limits", "self/status", "self/cgroup"]
            .map(|name| read(&Path::new("/proc").join(name)));
    let swap = number(&machine, "SwapFree:").unwrap_or(0);
    let on_machine = number(&machine, "MemAvailable:").map(|free| (free + swap) << 10);
    let under =
        |limit, used| Some(number(&limits, limit)?.saturating_sub(number(&status, used)? << 10));
    let in_groups = VERSIONS.iter().map(|version| version.free(&groups, read));
    let others = [
        on_machine,
        under(ADDRESSES, "VmSize:"),
        under("Max data size", "VmData:"),
    ];
    in_groups.chain(others).flatten().min()
}

impl Version {
    /// The limit of any group above the process's own binds it too. A container sees its own group
    /// as the root.
    fn free(&self, groups: &str, read: Read<'_>) -> Option<u64> {
        let own = groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            let mut controllers = controllers.split(',');
            (controllers.any(|name| name == self.controller)).then_some(path)
        })?;
        let free = |group: &Path| {
            let file = |name| read(&Path::new(self.root).join(group).join(name));
            let limit = number(&file(self.limit), "")?;
            let (used, counts) = (number(&file(self.usage), "")?, file("memory.stat"));
            let cached = self.cached.iter().filter_map(|key| number(&counts, key));
            Some(limit.saturating_sub(used.saturating_sub(cached.sum())))
        };
        Path::new(own).ancestors().filter_map(free).min()
    }
}

/// The number after `key` at the start of a line. `unlimited` and `max` are none.
fn number(text: &str, key: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MACHINE: [(&str, &str); 2] = [
        (
            "/proc/meminfo",
            "MemFree: 5 kB\nMemAvailable:  900 kB\nSwapFree: 100 kB\n",
        ),
        ("/proc/self/status", "VmSize:\t  20 kB\nVmData:\t  10 kB\n"),
    ];

    fn free(files: &[(&str, &str)]) -> Option<u64> {
        least_free(&|path| {
            let mut files = files.iter().chain(&MACHINE);
            let found = files.find(|(name, _)| Path::new(name) == path);
            found.map_or("", |(_, text)| text).to_owned()
        })
    }

    #[test]
    fn the_machine_and_the_process_have_limits() {
        assert_eq!(least_free(&|_| String::new()), None);
        for (limits, left) in [
            ("Max address space  unlimited  unlimited", 1000 << 10),
            ("Max address space  51200  unlimited  bytes", 30 << 10),
            ("Max data size  51200  51200  bytes", 40 << 10),
        ] {
            assert_eq!(free(&[("/proc/self/limits", limits)]), Some(left));
        }
    }

    #[test]
    fn a_job_is_bound_by_the_group_above_it_but_not_by_cached_files() {
        let files = [
            ("/proc/self/cgroup", "0::/job/step\n"),
            ("/sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("/sys/fs/cgroup/job/step/memory.current", "100\n"),
            ("/sys/fs/cgroup/job/memory.max", "5000\n"),
            ("/sys/fs/cgroup/job/memory.current", "4000\n"),
            (
                "/sys/fs/cgroup/job/memory.stat",
                "anon 3700\ninactive_file 200\nactive_file 100\n",
            ),
        ];
        assert_eq!(free(&files), Some(1300));
    }

    #[test]
    fn a_container_finds_its_group_at_the_root() {
        let files = [
            ("/proc/self/cgroup", "5:cpu:/a\n4:memory:/docker/b\n0::/\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "4000\n"),
        ];
        assert_eq!(free(&files), Some(1000));
    }
}
