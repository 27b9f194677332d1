//! The folder in which the tables of large hunts are stored.

mod entry;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub(super) use entry::Entry;
use pardal_files::Lock;

use super::store::Heading;

const PREFIX: &str = "hunt-";
const EXTENSION: &str = "table";

/// A table in the cache. It may be unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// The game for which it was first built, or `None` if the file is damaged.
    pub label: Option<String>,
    /// Its file.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
}

/// `PARDAL_CACHE` if that is set, and otherwise `pardal` in the user's cache folder.
pub fn folder() -> io::Result<PathBuf> {
    let chosen = std::env::var_os("PARDAL_CACHE").filter(|path| !path.is_empty());
    let usual = || Some(dirs::cache_dir()?.join("pardal"));
    let missing = || io::Error::other("this user has no cache folder; set PARDAL_CACHE to one");
    chosen.map(PathBuf::from).or_else(usual).ok_or_else(missing)
}

/// The tables in a folder, by label. A folder that does not exist has none.
pub fn tables(folder: &Path) -> io::Result<Vec<StoredTable>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut tables = Vec::new();
    for entry in entries {
        let path = entry?.path();
        let digits = path
            .file_stem()
            .and_then(|stem| stem.to_str()?.strip_prefix(PREFIX));
        let digest = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        if let Some(digest) =
            digest.filter(|&digest| path == table_path(folder, digest) && path.is_file())
        {
            let file = File::open(&path)?;
            let heading = Heading::read(&file).filter(|heading| heading.digest == digest);
            tables.push(StoredTable {
                label: heading.map(|heading| heading.label),
                bytes: file.metadata()?.len(),
                path,
            });
        }
    }
    tables.sort_by(|one, other| (&one.label, &one.path).cmp(&(&other.label, &other.path)));
    Ok(tables)
}

impl StoredTable {
    /// Deletes the table, or gives `false` if another process is building it.
    pub fn remove(&self) -> io::Result<bool> {
        let Some(_lock) = try_lock(&self.path)? else {
            return Ok(false);
        };
        remove_locked(&self.path).map(|()| true)
    }
}

fn remove_locked(table: &Path) -> io::Result<()> {
    fs::remove_file(table)?;
    fs::remove_file(lock_path(table))
}

fn table_path(folder: &Path, digest: u64) -> PathBuf {
    folder.join(format!("{PREFIX}{digest:016x}.{EXTENSION}"))
}

/// A file of its own, since on Windows a lock on the table would keep its readers out too.
fn lock_path(table: &Path) -> PathBuf {
    table.with_extension("lock")
}

fn open_to_write(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
}

/// The right to write a table; `None` if another process has it. On a file system without locks,
/// the checksums catch any clash.
pub(super) fn try_lock(table: &Path) -> io::Result<Option<Lock>> {
    Lock::try_take(&lock_path(table))
}
