//! Chooses AVX-512, AVX2 or portable code at run time, so that a plain release build is the tuned
//! one. Every path gives the same results.

mod bits;
#[cfg(target_arch = "x86_64")]
mod maker;

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU8, Ordering};

/// For Pardal's own crates.
pub use bits::members;

/// A set of instructions that hot code is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Path {
    /// Whatever the build's target guarantees.
    Portable = 1,
    /// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// The above with AVX-512 F, CD, BW, DQ, VL, VBMI, VBMI2, BITALG, VPOPCNTDQ and GFNI
    /// (Ice Lake, Zen 4).
    Avx512,
    /// [`Avx2`](Path::Avx2) without `pdep` and `pext`, which take up to hundreds of cycles on AMD's
    /// processors before Zen 3.
    Avx2NoPdep,
}

impl Path {
    /// Every path, slowest first on most processors.
    pub const ALL: &[Path] = &[Path::Portable, Path::Avx2NoPdep, Path::Avx2, Path::Avx512];

    /// `portable`, `avx2-no-pdep`, `avx2` or `avx512`.
    pub const fn name(self) -> &'static str {
        match self {
            Path::Portable => "portable",
            Path::Avx2NoPdep => "avx2-no-pdep",
            Path::Avx2 => "avx2",
            Path::Avx512 => "avx512",
        }
    }

    /// The paths that this processor can run, slowest first.
    pub fn available() -> impl Iterator<Item = Path> {
        #[cfg(target_arch = "x86_64")]
        let has_slow_pdep = maker::has_slow_pdep();
        #[cfg(not(target_arch = "x86_64"))]
        let has_slow_pdep = false;
        Path::by_speed(has_slow_pdep).filter(|path| path.is_available())
    }

    fn by_speed(has_slow_pdep: bool) -> impl Iterator<Item = Path> {
        let paths = Path::ALL.iter();
        paths.map(move |&path| match path {
            Path::Avx2 if has_slow_pdep => Path::Avx2NoPdep,
            Path::Avx2NoPdep if has_slow_pdep => Path::Avx2,
            _ => path,
        })
    }

    fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
        }
        #[cfg(not(target_arch = "x86_64"))]
        macro_rules! has {
            ($($feature:tt),*) => {
                false
            };
        }
        match self {
            Path::Portable => true,
            Path::Avx2 | Path::Avx2NoPdep => has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt"),
            Path::Avx512 => {
                Path::Avx2.is_available()
                    && has!("avx512f", "avx512cd", "avx512bw", "avx512dq", "avx512vl")
                    && has!("gfni")
                    && has!(
                        "avx512vbmi",
                        "avx512vbmi2",
                        "avx512bitalg",
                        "avx512vpopcntdq"
                    )
            }
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Path {
    type Err = String;

    fn from_str(text: &str) -> Result<Path, String> {
        let mut paths = Path::ALL.iter().copied();
        let names = paths.clone().map(Path::name);
        paths
            .find(|path| path.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| crate::unknown("CPU path", text, names))
    }
}

/// The error of forcing a path that this processor cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor cannot run the {0} path")]
pub struct Unavailable(Path);

/// The discriminant of an available path, or 0 before the first look.
static CHOSEN: AtomicU8 = AtomicU8::new(0);

/// Makes the whole process use `path` instead of the fastest one.
pub fn force(path: Path) -> Result<(), Unavailable> {
    if !path.is_available() {
        return Err(Unavailable(path));
    }
    CHOSEN.store(path as u8, Ordering::Relaxed);
    Ok(())
}

/// The path in use.
#[inline(always)]
pub fn current() -> Path {
    match CHOSEN.load(Ordering::Relaxed) {
        4 => Path::Avx2NoPdep,
        3 => Path::Avx512,
        2 => Path::Avx2,
        1 => Path::Portable,
        _ => choose_fastest(),
    }
}

#[cold]
fn choose_fastest() -> Path {
    let fastest = Path::available().last().unwrap_or(Path::Portable);
    CHOSEN.store(fastest as u8, Ordering::Relaxed);
    fastest
}

/// Proof that the processor can run a path. Inside [`tuned`] the compiler knows its instruction
/// set, so tests of that cost nothing.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Path);

impl Cpu {
    /// The path, all of whose instructions are safe to use.
    #[inline(always)]
    pub const fn path(self) -> Path {
        self.0
    }

    /// Like [`tuned`], but stays on this path: for recursion, where it is a plain call.
    #[inline(always)]
    pub fn tuned<R>(self, work: impl FnOnce(Cpu) -> R) -> R {
        match self.0 {
            // SAFETY: a `Cpu` exists only for a path that this processor has.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 | Path::Avx2NoPdep => unsafe { with_avx2(self.0 == Path::Avx2, work) },
            _ => portably(work),
        }
    }
}

/// Runs `work` compiled for the current path.
///
/// Only code inlined into `work` gains, so mark the closure and its hot callees
/// `#[inline(always)]`. A recursive function calls `tuned` in its own body.
///
/// ```
/// let words = [0xf0f0_u64; 40];
/// let bits: u32 = pardal_core::cpu::tuned(#[inline(always)] |_| {
///     words.iter().map(|word| word.count_ones()).sum()
/// });
/// assert_eq!(bits, 320);
/// ```
#[inline(always)]
pub fn tuned<R>(work: impl FnOnce(Cpu) -> R) -> R {
    Cpu(current()).tuned(work)
}

#[inline(never)]
fn portably<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu(Path::Portable))
}

// Both AVX2 paths may have BMI2, since the compiler emits `pdep` and `pext` only where asked.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(has_quick_pdep: bool, work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu(match has_quick_pdep {
        true => Path::Avx2,
        false => Path::Avx2NoPdep,
    }))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,avx512cd,gfni")]
fn with_avx512<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu(Path::Avx512))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_pdep_is_avoided_and_avx2_kept() {
        let fastest = |is_slow| {
            Path::by_speed(is_slow)
                .filter(|&path| path != Path::Avx512)
                .last()
        };
        assert_eq!(fastest(true), Some(Path::Avx2NoPdep));
        assert_eq!(fastest(false), Some(Path::Avx2));
    }
}
