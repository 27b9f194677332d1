//! `programs.toml`: which code a run's outside programs were, and where it lay.

mod place;

pub(crate) use place::{locate_from_copy, way};

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result, excerpt};
use crate::folder::PROGRAMS_FILE;
use crate::{Experiment, Program, read_text};

/// By the programs' names.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Programs(BTreeMap<String, Code>);

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
struct Code {
    /// Where it last started, as an absolute path.
    directory: String,
    /// For each file that its command names, the SHA-256 of every version that has played.
    files: BTreeMap<String, BTreeSet<String>>,
}

impl Programs {
    /// The experiment's programs as they are now.
    pub(crate) fn of(experiment: &Experiment) -> Programs {
        let mut programs = Programs::default();
        for program in experiment.programs() {
            let code = programs.0.entry(program.name.clone()).or_default();
            for name in named_files(program) {
                if let Some(digest) = digest(&program.directory.join(name)) {
                    code.files.insert(name.to_owned(), [digest].into());
                }
            }
        }
        programs
    }

    /// What the run in `folder` recorded; nothing if it has no outside program, or is of the first
    /// release.
    pub(crate) fn read(folder: &Path) -> Result<Programs> {
        let path = folder.join(PROGRAMS_FILE);
        if !path.exists() {
            return Ok(Programs::default());
        }
        toml::from_str(&read_text(&path)?).map_err(|error| Error::reading(&path, error.message()))
    }

    /// The text of the file, unless the experiment has no outside program.
    pub(crate) fn to_toml(&self, experiment: &Experiment) -> Option<String> {
        let mut all = self.0.clone();
        for program in experiment.programs() {
            let code = all.entry(program.name.clone()).or_default();
            code.directory = program.directory.display().to_string();
        }
        (!all.is_empty()).then(|| toml::to_string(&all).expect("TOML has all these types"))
    }

    /// Keeps the programs that have the same name and command in both experiments.
    pub(crate) fn common_to(mut self, [one, other]: [&Experiment; 2]) -> Programs {
        self.0.retain(|name, _| {
            let [one, other] = [one, other].map(|experiment| {
                let program = experiment.programs().find(|own| own.name == *name);
                program.map(|program| &program.command)
            });
            one.is_some() && one == other
        });
        self
    }

    pub(crate) fn add_all(&mut self, other: &Programs) {
        for (name, code) in &other.0 {
            let files = &mut self.0.entry(name.clone()).or_default().files;
            for (file, versions) in &code.files {
                (files.entry(file.clone()).or_default()).extend(versions.iter().cloned());
            }
        }
    }

    /// Says which of these files are not what they were in the `earlier` games.
    pub(crate) fn changes_since(&self, earlier: &Programs) -> Vec<String> {
        let changed = self.files().filter(|(name, file, now)| {
            let before = earlier.0.get(*name).and_then(|code| code.files.get(*file));
            before.is_some_and(|before| !now.is_subset(before))
        });
        let say = |(name, file, _)| format!("{file} has changed since `{name}` played with it");
        changed.map(say).collect()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let mixed = self.files().filter(|(_, _, versions)| versions.len() > 1);
        let say = |(name, file, versions): (_, _, &BTreeSet<_>)| {
            format!(
                "The results of {} pool the games of {} versions of {}. Give each version its own \
                 name to tell them apart.",
                excerpt(name),
                versions.len(),
                excerpt(file)
            )
        };
        mixed.map(say).collect()
    }

    fn files(&self) -> impl Iterator<Item = (&str, &str, &BTreeSet<String>)> {
        self.0.iter().flat_map(|(name, code)| {
            let files = code.files.iter();
            files.map(move |(file, versions)| (&name[..], &file[..], versions))
        })
    }
}

/// The words of a command that may be files, also as in `--model=net.bin`.
fn named_files(program: &Program) -> impl Iterator<Item = &str> {
    program
        .command
        .iter()
        .map(|word| match word.split_once('=') {
            Some((option, value)) if option.starts_with('-') => value,
            _ => word,
        })
}

fn digest(path: &Path) -> Option<String> {
    // Opening a pipe could wait for ever.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let (mut file, mut digest) = (BufReader::new(file), Sha256::new());
    while let chunk @ [_, ..] = file.fill_buf().ok()? {
        let count = chunk.len();
        digest.update(chunk);
        file.consume(count);
    }
    Some(hex::encode(digest.finalize()))
}
