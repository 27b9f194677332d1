//! `pardal cache`

use std::io;
use std::path::Path;

use clap::Args;
use indicatif::DecimalBytes;
use pardal_core::Error;
use pardal_solve::cache;

use super::{Console, Failure};

/// List the stored tables of solved games
#[derive(Args)]
#[command(after_help = "Examples:
  pardal cache
  pardal cache --clear

The tables live in the user's cache folder, or in the folder that PARDAL_CACHE names.")]
pub(super) struct Cache {
    /// Delete them; each is built again when it is next needed
    #[arg(long)]
    clear: bool,
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::failure(format!("cannot {verb} {}: {error}", path.display()))
}

impl Cache {
    pub(super) fn run(self, console: Console<'_>) -> Result<(), Failure> {
        let folder = cache::folder().map_err(Error::failure)?;
        let tables = cache::tables(&folder).map_err(|error| cannot("read", &folder, &error))?;
        let (mut count, mut bytes) = (0, 0);
        for table in tables {
            let label = table.label.as_deref().unwrap_or("(damaged)");
            let failed = |error| cannot("delete", &table.path, &error);
            if self.clear && !table.remove().map_err(failed)? {
                console.control.warn(format_args!(
                    "the table of {label} is being built, and stays"
                ));
                continue;
            }
            let name = table.path.file_name().unwrap_or_default().display();
            writeln!(
                console.out,
                "{:>10}  {name}  {label}",
                DecimalBytes(table.bytes).to_string()
            )?;
            (count, bytes) = (count + 1, bytes + table.bytes);
        }
        let (noun, verb) = (
            if count == 1 { "table" } else { "tables" },
            if self.clear { "deleted from" } else { "in" },
        );
        Ok(writeln!(
            console.out,
            "{count} {noun}, {}, {verb} {}",
            DecimalBytes(bytes),
            folder.display()
        )?)
    }
}
