//! How much time and memory a search may take.

use std::time::{Duration, Instant};

use pardal_core::{OptionManual, Options, SpecError};

pub(crate) const MS: OptionManual = OptionManual::new(
    "ms",
    "",
    "or milliseconds a move, up to 3600000; not reproducible",
);

const MAX_COUNT: u32 = 1_000_000_000;
const MAX_MS: u32 = 3_600_000;
const MAX_MEGABYTES: u32 = 16_384;

/// The work allowed for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    /// So many nodes or iterations.
    Count(u64),
    Time(Duration),
}

impl Budget {
    /// Reads the option `key`, which is `ms` or a count.
    pub(crate) fn read(options: &mut Options<'_>, key: &'static str) -> Result<Budget, SpecError> {
        Ok(match key {
            "ms" => Budget::Time(Duration::from_millis(
                options.integer(key, 1..=MAX_MS)?.into(),
            )),
            _ => Budget::Count(options.integer(key, 1..=MAX_COUNT)?.into()),
        })
    }

    /// Starts spending, with the clock read after every `stride` units of work.
    pub(crate) fn start(self, stride: u64) -> Meter {
        let (next_look, deadline) = match self {
            Budget::Count(count) => (count, None),
            Budget::Time(time) => (stride, Some(Instant::now() + time)),
        };
        Meter {
            spent: 0,
            next_look,
            stride,
            deadline,
        }
    }
}

/// A budget being spent.
pub(crate) struct Meter {
    pub(crate) spent: u64,
    next_look: u64,
    stride: u64,
    deadline: Option<Instant>,
}

impl Meter {
    #[inline(always)]
    pub(crate) fn is_spent(&mut self) -> bool {
        self.spent >= self.next_look && self.look()
    }

    #[cold]
    fn look(&mut self) -> bool {
        let time_left = self
            .deadline
            .is_some_and(|deadline| Instant::now() < deadline);
        if time_left {
            self.next_look = self.spent + self.stride;
        }
        !time_left
    }
}

/// Reads `memory`, and gives it in bytes.
pub(crate) fn read_memory(options: &mut Options<'_>) -> Result<usize, SpecError> {
    let megabytes = options.integer("memory", 1..=MAX_MEGABYTES)?;
    Ok((megabytes as usize).saturating_mul(1 << 20))
}
