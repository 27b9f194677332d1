//! Measures the processor time of moves, at a cost that even the quickest games hardly notice.
//!
//! The thread's CPU clock is a system call, many times dearer than a random move. So a short move
//! is timed by the wall clock, which is cheap and agrees with it as long as the thread runs. A
//! long move may have been one that waited for a core, so the CPU clock decides its time. Where
//! even the wall clock would show, one game is timed and stands for the next few of its pairing.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use pardal_core::Side;

use crate::Usage;

/// A move that took longer by the wall clock is timed by the CPU clock.
const SHORT_MOVE: Duration = Duration::from_micros(20);
/// Games whose moves average less are not all timed.
const TINY_MOVE: Duration = Duration::from_micros(1);
const UNTIMED_PER_TIMED: u8 = 31;
/// Games that take less by the wall clock are worth claiming many at a time.
const QUICK_GAME: Duration = Duration::from_micros(100);

/// The step by which the CPU clock advances, if that is coarse, as on Windows with its 15.6 ms.
static CPU_TICK: LazyLock<Duration> = LazyLock::new(|| {
    let step = |_| {
        let (before, started) = (ThreadTime::now(), Instant::now());
        let steps = std::iter::repeat_with(|| before.elapsed());
        let mut steps = steps.take_while(|_| started.elapsed().as_secs() < 1);
        steps.find(|step| !step.is_zero()).unwrap_or_default()
    };
    let least = (0..3).map(step).min();
    least.filter(|&tick| tick > SHORT_MOVE).unwrap_or_default()
});

/// The processor time of a move that took `wall`, and over which the CPU clock advanced by `read`.
/// That reading may fall short by a tick, so the wall clock decides up to there.
fn spent(wall: Duration, read: Duration, tick: Duration) -> Duration {
    wall.min(read + tick)
}

/// Runs `work`, and gives the processor time that this thread spent on it. That holds for short
/// work too where the thread's clock is coarse, as on Windows.
pub fn thread_time<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let (tick, wall, cpu) = (*CPU_TICK, Instant::now(), ThreadTime::now());
    let (result, read) = (work(), cpu.elapsed());
    (result, spent(wall.elapsed(), read, tick))
}

/// The time of one move.
#[derive(Clone, Copy)]
pub(super) struct Lap {
    pub(super) cpu: Duration,
    pub(super) wall: Duration,
}

impl Lap {
    pub(super) fn is_short(self) -> bool {
        self.wall <= SHORT_MOVE
    }
}

/// Times the moves of one game.
pub(super) struct Stopwatch {
    overhead: Duration,
    started: Instant,
    wall: Instant,
    cpu: ThreadTime,
    /// The wall time of the short moves since `cpu` was read.
    short_moves: Duration,
    spent: [Duration; 2],
}

impl Stopwatch {
    /// What reading the wall clock adds to a move.
    pub(super) fn overhead() -> Duration {
        // Now, so that no move is charged for it.
        LazyLock::force(&CPU_TICK);
        let mut laps = [(); 101].map(|()| Instant::now().elapsed());
        laps.sort();
        laps[laps.len() / 10]
    }

    pub(super) fn start(overhead: Duration) -> Stopwatch {
        let (cpu, wall) = (ThreadTime::now(), Instant::now());
        Stopwatch {
            overhead,
            started: wall,
            wall,
            cpu,
            short_moves: Duration::ZERO,
            spent: [Duration::ZERO; 2],
        }
    }

    /// The time since the last lap, which was that of `side`.
    pub(super) fn lap(&mut self, side: Side) -> Lap {
        let now = Instant::now();
        let wall = now - std::mem::replace(&mut self.wall, now);
        let mut lap = Lap { cpu: wall, wall };
        if lap.is_short() {
            self.short_moves += wall;
        } else {
            let cpu = ThreadTime::now();
            let used = cpu.duration_since(std::mem::replace(&mut self.cpu, cpu));
            let used = used.saturating_sub(std::mem::take(&mut self.short_moves));
            lap.cpu = spent(wall, used, *CPU_TICK);
            self.wall = Instant::now();
        }
        lap.cpu = lap.cpu.saturating_sub(self.overhead);
        self.spent[side.index()] += lap.cpu;
        lap
    }
}

/// What one thread knows of a pairing's cost, from the latest game that it timed.
#[derive(Clone, Copy, Default)]
pub(super) struct Meter {
    picoseconds_per_move: [u32; 2],
    untimed_left: u8,
    is_quick: bool,
}

impl Meter {
    pub(super) fn is_quick(&self) -> bool {
        self.is_quick
    }

    /// Whether the next game is to be timed.
    pub(super) fn is_due(&self) -> bool {
        self.untimed_left == 0
    }

    /// Adds to a game's `usage` the time that its stopwatch took, or else the estimate.
    pub(super) fn charge(&mut self, stopwatch: Option<Stopwatch>, usage: &mut [Usage; 2]) {
        let Some(Stopwatch {
            spent,
            started,
            wall,
            ..
        }) = stopwatch
        else {
            self.untimed_left -= 1;
            for (usage, each) in usage.iter_mut().zip(self.picoseconds_per_move) {
                usage.cpu += Duration::from_nanos(usage.moves * u64::from(each) / 1000);
            }
            return;
        };
        let mut is_tiny = true;
        for ((usage, spent), each) in usage
            .iter_mut()
            .zip(spent)
            .zip(&mut self.picoseconds_per_move)
        {
            usage.cpu += spent;
            is_tiny &= spent < TINY_MOVE * usage.moves as u32;
            *each = (spent.as_nanos() * 1000 / u128::from(usage.moves.max(1))) as u32;
        }
        self.untimed_left = if is_tiny { UNTIMED_PER_TIMED } else { 0 };
        self.is_quick = wall - started < QUICK_GAME;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coarse_clock_charges_short_moves_and_not_long_waits() {
        let (ms, tick) = (Duration::from_millis, Duration::from_micros(15_625));
        assert_eq!(spent(ms(2), ms(0), tick), ms(2));
        assert_eq!(spent(ms(2), tick, tick), ms(2));
        assert_eq!(spent(ms(40), 2 * tick, tick), ms(40));
        assert_eq!(spent(ms(900), tick, tick), 2 * tick);
        assert_eq!(spent(ms(900), ms(1), Duration::ZERO), ms(1));
    }
}
