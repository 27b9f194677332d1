//! The documentation against the code.

use std::fs;
use std::path::{Path, PathBuf};

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_crates_depend_on_each_other_as_drawn() {
    let page = fs::read_to_string(workspace().join("docs/architecture.md")).unwrap();
    for folder in fs::read_dir(workspace().join("crates"))
        .unwrap()
        .map(Result::unwrap)
    {
        let manifest = fs::read_to_string(folder.path().join("Cargo.toml")).unwrap();
        let dependencies = manifest
            .lines()
            .skip_while(|&line| line != "[dependencies]")
            .take_while(|line| !line.is_empty());
        let ours: Vec<&str> = dependencies
            .filter_map(|line| line.strip_prefix("pardal-")?.split('.').next())
            .collect();
        let start = format!("| `{}` |", folder.file_name().display());
        let row = page
            .lines()
            .find(|row| row.starts_with(&start))
            .unwrap_or_else(|| panic!("no row {start}"));
        assert_eq!(
            row.split('|').nth(3).unwrap().trim(),
            ours.join(", "),
            "{start}"
        );
    }
}

/// Cargo packages only a crate's own folder and its readme, so each folder links to the licences.
#[test]
fn every_crate_is_packaged_with_the_licences_and_a_readme() {
    for folder in fs::read_dir(workspace().join("crates")).unwrap() {
        let folder = folder.unwrap().path();
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let link = folder.join(licence);
            assert!(link.is_file(), "{link:?} should link to ../../{licence}");
        }
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        assert!(manifest.contains("\nreadme"), "{folder:?} has no readme");
    }
}

#[test]
fn every_experiment_is_valid() {
    let files = fs::read_dir(workspace().join("experiments"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files: Vec<_> = files
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "toml")
        })
        .collect();
    assert!(files.len() > 1);
    for file in files {
        // Openings of a given value would need the large hunts' tables.
        let flags = [
            "--rounds",
            "2",
            "--dry-run",
            "--opening-value",
            "any",
            "--cpu-ms",
            "0.01",
        ];
        crate::support::output(&[&["run", file.to_str().unwrap()], &flags[..]].concat());
    }
}
