//! How much time and memory a search may take.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pardal_core::{OptionManual, Options, SpecError};

const MAX_COUNT: u32 = 1_000_000_000;
const MIN_MS: f64 = 0.01;
const MAX_MS: f64 = 3_600_000.0;
const MAX_MEGABYTES: u32 = 16_384;

/// The clock is read about this often, which costs a hundredth of the time.
const BETWEEN_READINGS: Duration = Duration::from_micros(3);

/// The work allowed for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Budget {
    /// So many nodes or iterations.
    Count(u64),
    /// So long by the wall clock.
    Time(Duration),
}

impl Budget {
    /// The option `ms`, for an agent's manual.
    pub const MS: OptionManual = OptionManual::new(
        "ms",
        "",
        "or milliseconds a move, 0.01 to 3600000; not reproducible",
    );

    /// Reads the option `key`, which is `ms` or a count.
    pub fn read(options: &mut Options<'_>, key: &'static str) -> Result<Budget, SpecError> {
        Ok(match key {
            "ms" => Budget::Time(Duration::from_secs_f64(
                options.real(key, MIN_MS..=MAX_MS)? / 1000.0,
            )),
            _ => Budget::Count(options.integer(key, 1..=MAX_COUNT)?.into()),
        })
    }

    /// Whether a clock decides when it is spent.
    pub fn is_timed(self) -> bool {
        matches!(self, Budget::Time(_))
    }

    /// Starts spending. The clock and `stop` are read after `max_stride` units of work at the most.
    pub fn start(self, max_stride: u64, stop: Option<&AtomicBool>) -> Meter<'_> {
        let (count, clock) = match self {
            Budget::Count(count) => (count, None),
            Budget::Time(time) => (u64::MAX, Some(Clock::start(time))),
        };
        let stride = match (&clock, stop) {
            (Some(_), _) => max_stride.div_ceil(16),
            (None, Some(_)) => max_stride,
            (None, None) => u64::MAX,
        };
        Meter {
            spent: 0,
            next_look: stride.min(count),
            stride,
            max_stride,
            count,
            clock,
            stop,
        }
    }
}

struct Clock {
    started: Instant,
    allowed: Duration,
    /// The time that had passed at the last reading.
    passed: Duration,
}

impl Clock {
    fn start(allowed: Duration) -> Clock {
        Clock {
            started: Instant::now(),
            allowed,
            passed: Duration::ZERO,
        }
    }
}

/// A budget being spent.
pub struct Meter<'a> {
    /// The units of work done, which the search counts up.
    pub spent: u64,
    next_look: u64,
    stride: u64,
    max_stride: u64,
    count: u64,
    clock: Option<Clock>,
    stop: Option<&'a AtomicBool>,
}

impl Meter<'_> {
    /// Whether the search should stop.
    #[inline(always)]
    pub fn is_spent(&mut self) -> bool {
        self.spent >= self.next_look && self.look()
    }

    /// The share of a budget of time that had passed at the last reading of the clock.
    pub(crate) fn share_of_time(&self) -> f64 {
        (self.clock.as_ref()).map_or(0.0, |clock| clock.passed.div_duration_f64(clock.allowed))
    }

    #[cold]
    fn look(&mut self) -> bool {
        if self.spent >= self.count || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return true;
        }
        if let Some(clock) = &mut self.clock {
            let before = std::mem::replace(&mut clock.passed, clock.started.elapsed());
            if clock.passed >= clock.allowed {
                return true;
            }
            // A unit of work takes from nanoseconds to a tenth of a millisecond.
            self.stride = match clock.passed - before < BETWEEN_READINGS {
                true => self.max_stride.min(2 * self.stride),
                false => self.stride.div_ceil(2),
            };
        }
        self.next_look = self.spent.saturating_add(self.stride).min(self.count);
        false
    }
}

pub(crate) const TREE_MEMORY: OptionManual = OptionManual::new(
    "memory",
    "256",
    "the most megabytes for the tree, up to 16384",
);

/// Reads `memory`, and gives it in bytes.
pub(crate) fn read_memory(options: &mut Options<'_>) -> Result<usize, SpecError> {
    let megabytes = options.integer("memory", 1..=MAX_MEGABYTES)?;
    Ok((megabytes as usize).saturating_mul(1 << 20))
}
