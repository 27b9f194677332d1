//! Why tables could not be built, read or used.

use std::io;

use pardal_core::Error;
use pardal_core::memory::NoMemory;

#[derive(Debug)]
pub(super) enum Fault {
    /// What was read is not what was written.
    Damaged,
    Io(io::Error),
    NoMemory(NoMemory),
    /// The move cap could change a value that has no distance, and must be at least `safe`.
    LowCap {
        safe: u64,
    },
    /// The caller stopped the work, or would not wait for it.
    CalledOff(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::CalledOff(error)
    }
}

impl From<NoMemory> for Fault {
    fn from(error: NoMemory) -> Fault {
        Fault::NoMemory(error)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Fault::Damaged,
            _ => Fault::Io(error),
        }
    }
}
