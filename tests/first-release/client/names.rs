//! Every public item of the eleven crates, a file for each. The check is that this compiles.

#![allow(dead_code)]

use std::panic::{RefUnwindSafe, UnwindSafe};

/// Compiles only if the type has all these traits.
macro_rules! implements {
    ($type:ty: $($bound:path),+) => {{
        fn check<T: $($bound +)+>() {}
        check::<$type>();
    }};
}

mod agents;
mod core;
mod draw;
mod leopards;
mod pentomino;
mod report;
mod solve;
mod stats;
mod tiling;
mod top;
mod tournament;

/// The traits that a type has through its fields, and can lose through a private one.
trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

/// Overrides every method of each trait that `T` has, the optional ones too.
struct Forward<T>(T);
