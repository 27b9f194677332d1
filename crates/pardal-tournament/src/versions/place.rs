//! Finds an outside program again after it, or its run, has moved.

use std::path::{Path, PathBuf};

use super::Versions;
use super::files::named_files;
use crate::Program;

impl Versions {
    /// A run's copy of its experiment says where a program lies as seen from the run's folder,
    /// which holds while the two move together. If the folder has moved alone, this sends the
    /// program back to where it last started.
    pub(crate) fn locate(&self, program: &mut Program) {
        let Some(code) = self.0.get(&program.name) else {
            return;
        };
        let last = PathBuf::from(code.directory.as_deref().unwrap_or_default());
        let own_files = code.parts.keys().map(Path::new);
        let mut own_files = own_files.filter(|file| file.is_relative());
        let moved_along = own_files.any(|file| program.directory.join(file).exists());
        let is_same = same_file::is_same_file(&last, &program.directory).unwrap_or(false);
        if is_same || (!moved_along && last.is_dir()) {
            program.directory = last;
        }
    }
}

/// A run's experiment that was copied into `folder` still has the way from the run. If that leads to
/// none of the program's files, it starts in the nearest folder that has one: at or above the copy,
/// or else the current one.
pub(crate) fn locate_from_copy(program: &mut Program, folder: &Path) {
    let has_files = |directory: &Path| {
        let mut files = named_files(program).map(Path::new);
        files.any(|file| file.is_relative() && directory.join(file).is_file())
    };
    let (folder, current) = (folder.canonicalize(), std::env::current_dir());
    let above = folder.iter().flat_map(|folder| folder.ancestors());
    let mut places = above.chain(current.as_deref());
    if !has_files(&program.directory)
        && let Some(found) = places.find(|place| has_files(place))
    {
        program.directory = found.to_owned();
    }
}

/// The way from `folder` to `directory`, if they have more than the root in common.
pub(crate) fn way(folder: &Path, directory: &Path) -> Option<PathBuf> {
    let (folder, directory) = (folder.canonicalize().ok()?, directory.canonicalize().ok()?);
    let above = folder.ancestors().filter(|above| above.parent().is_some());
    let (ups, down) = (above.enumerate())
        .find_map(|(ups, above)| Some((ups, directory.strip_prefix(above).ok()?)))?;
    let mut steps = vec![".."; ups];
    for step in down {
        steps.push(step.to_str()?);
    }
    // Every system reads `/`.
    Some(if steps.is_empty() {
        ".".into()
    } else {
        steps.join("/").into()
    })
}
