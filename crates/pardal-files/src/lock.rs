//! Keeps two processes from writing to one place.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

/// A lock on a file, which is made if need be and never changed. The system frees the lock when
/// this is dropped or the process ends, however it ends.
///
/// Some file systems, such as those of many clusters, have no locks. There every `Lock` is granted
/// and keeps nobody out, since the alternative is to do no work at all.
#[derive(Debug)]
pub struct Lock(Option<File>);

impl Lock {
    /// Takes the lock, or gives `None` if another holds it.
    pub fn try_take(path: &Path) -> io::Result<Option<Lock>> {
        let file = open(path)?;
        let answer = file.try_lock();
        Ok(Lock::granted(file, answer))
    }

    /// Takes the lock, once no other holds it.
    pub fn wait_for(path: &Path) -> io::Result<Lock> {
        let file = open(path)?;
        loop {
            match file.lock() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                answer => return Ok(Lock(answer.is_ok().then_some(file))),
            }
        }
    }

    /// Whether others are kept out, which they are not on a file system without locks.
    pub fn is_enforced(&self) -> bool {
        self.0.is_some()
    }

    fn granted(file: File, answer: Result<(), TryLockError>) -> Option<Lock> {
        match answer {
            Ok(()) => Some(Lock(Some(file))),
            Err(TryLockError::WouldBlock) => None,
            // Systems have many codes for having no locks, and an open file fails for little else.
            Err(TryLockError::Error(_)) => Some(Lock(None)),
        }
    }
}

/// Windows locks no file that is open only for appending.
fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    options.open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_keeps_others_out_until_it_is_dropped_and_changes_no_byte() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "mine").unwrap();
        let lock = Lock::wait_for(file.path()).unwrap();
        assert!(lock.is_enforced() && Lock::try_take(file.path()).unwrap().is_none());
        drop(lock);
        assert!(Lock::try_take(file.path()).unwrap().is_some());
        assert_eq!(std::fs::read(&file).unwrap(), b"mine");
    }

    #[test]
    fn a_file_system_without_locks_grants_them_all() {
        for kind in [ErrorKind::Unsupported, ErrorKind::Other] {
            let answer = Err(TryLockError::Error(kind.into()));
            let lock = Lock::granted(tempfile::tempfile().unwrap(), answer);
            assert!(!lock.unwrap().is_enforced());
        }
    }
}
