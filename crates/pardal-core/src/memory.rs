//! Asks for memory before it is used, so that running out is an error.
//!
//! A failed allocation aborts the process, and in a container the kernel kills it with no
//! allocation failing at all. So whatever may grow large first compares its next step with the
//! memory that is free, and leaves some over for all that is small.

mod system;

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::{Error, Forfeit};

/// What is left over for allocations that ask nobody.
const SPARE_BYTES: usize = 16 << 20;

/// A claim for less than this is granted unseen.
const SMALL_BYTES: usize = 64 << 10;

/// Asking the system takes several files, so its answer serves for this long.
const FRESH: Duration = Duration::from_millis(10);

/// When the system was last asked, and its answer less all that was claimed since.
static KNOWN: Mutex<Option<(Instant, usize)>> = Mutex::new(None);

/// The bytes of all living claims, which the system may not have seen yet.
static CLAIMED: AtomicUsize = AtomicUsize::new(0);

/// The memory that was wanted is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("out of memory: it needs {} MB more{}", .wanted.div_ceil(1_000_000), only(*.free))]
pub struct NoMemory {
    wanted: usize,
    free: Option<usize>,
}

fn only(free: Option<usize>) -> String {
    let words = |free| format!(", and only {} MB are free", free / 1_000_000);
    free.map(words).unwrap_or_default()
}

impl NoMemory {
    /// The allocator has refused so many bytes.
    pub fn refused(wanted: usize) -> NoMemory {
        NoMemory { wanted, free: None }
    }
}

impl From<NoMemory> for Forfeit {
    fn from(error: NoMemory) -> Forfeit {
        Forfeit::by_machine(format!("the search is {error}; give it a smaller `memory`"))
    }
}

impl From<NoMemory> for Error {
    fn from(error: NoMemory) -> Error {
        Error::failure(format!("the work is {error}"))
    }
}

/// Memory that no other thread can claim. Keep it until the memory has been written to.
#[must_use]
pub struct Claim(usize);

impl Drop for Claim {
    fn drop(&mut self) {
        if self.0 > 0 {
            CLAIMED.fetch_sub(self.0, Ordering::Relaxed);
        }
    }
}

/// Claims so many bytes, if they are free on the machine and within the limits of the process and
/// its container. Only Linux tells these; elsewhere every claim is granted.
pub fn claim(bytes: usize) -> Result<Claim, NoMemory> {
    if bytes < SMALL_BYTES {
        return Ok(Claim(0));
    }
    let mut known = KNOWN.lock();
    let (asked, free) = known
        .filter(|&(asked, free)| bytes <= free && asked.elapsed() < FRESH)
        .unwrap_or_else(|| {
            let taken = CLAIMED.load(Ordering::Relaxed).saturating_add(SPARE_BYTES);
            (Instant::now(), system::free_bytes().saturating_sub(taken))
        });
    *known = free.checked_sub(bytes).map(|left| (asked, left));
    if known.is_none() {
        let (wanted, free) = (bytes, Some(free));
        return Err(NoMemory { wanted, free });
    }
    CLAIMED.fetch_add(bytes, Ordering::Relaxed);
    Ok(Claim(bytes))
}

/// Makes `items` able to hold `length` in all. It makes room ahead too, but not beyond `most`.
#[inline(always)]
pub fn reserve<T>(items: &mut Vec<T>, length: usize, most: usize) -> Result<(), NoMemory> {
    match length <= items.capacity() {
        true => Ok(()),
        false => grow(items, (length + length / 4).min(most).max(length)),
    }
}

#[cold]
fn grow<T>(items: &mut Vec<T>, capacity: usize) -> Result<(), NoMemory> {
    let bytes = (capacity - items.capacity()).saturating_mul(size_of::<T>());
    let _claim = claim(bytes)?;
    (items.try_reserve_exact(capacity - items.len())).map_err(|_| NoMemory::refused(bytes))?;
    // The system counts a page only once it is written to.
    items.spare_capacity_mut().fill_with(MaybeUninit::zeroed);
    Ok(())
}

/// Makes `map` able to hold `more` entries than it has.
pub fn reserve_entries<K: Eq + Hash, V, S: BuildHasher>(
    map: &mut HashMap<K, V, S>,
    more: usize,
) -> Result<(), NoMemory> {
    let length = map.len() + more;
    if length <= map.capacity() {
        return Ok(());
    }
    // A map fills seven eighths of a power of two of slots, and has one byte more for each.
    let bytes = (length + length / 7).next_power_of_two() * (size_of::<(K, V)>() + 1);
    let _claim = claim(bytes)?;
    map.try_reserve(more).map_err(|_| NoMemory::refused(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_grows_ahead_up_to_its_most_and_survives_a_refusal() {
        let mut items = vec![7u64];
        reserve(&mut items, 100_000, usize::MAX).unwrap();
        assert_eq!(items.capacity(), 125_000);
        reserve(&mut items, 130_000, 140_000).unwrap();
        assert_eq!(items.capacity(), 140_000);
        let error = reserve(&mut items, usize::MAX / 16, 0).unwrap_err();
        assert!(Forfeit::from(error).by_machine);
        assert_eq!(items, [7]);
    }
}
