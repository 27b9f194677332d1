//! What every later release must keep: the same games, and folders that open.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::workspace::Workspace;

/// Each line has the start of the SHA-256 of `games.csv`, and the flags of the run.
const GOLDEN: &str = include_str!("../data/golden-digests.txt");

#[test]
fn experiments_with_counted_budgets_play_the_same_games_for_good() {
    let found = GOLDEN.lines().map(|line| {
        let (_, flags) = line.split_once(' ').unwrap();
        let digest = Sha256::digest(Workspace::new().play("run", flags));
        let hex: String = digest[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        format!("{hex} {flags}\n")
    });
    let found: String = found.collect();
    assert!(
        found.lines().eq(GOLDEN.lines()),
        "the games have changed; they now give\n{found}"
    );
}

#[test]
fn a_folder_of_format_1_is_reported_verified_merged_and_reused() {
    let (space, kept) = (
        Workspace::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1"),
    );
    for name in ["experiment.toml", "games.csv", "timing.csv"] {
        space.write(
            &format!("old/{name}"),
            &fs::read_to_string(kept.join(name)).unwrap(),
        );
    }
    space.exits(0, "report old");
    space.says(0, "verify old", "No game differs");
    space.exits(0, "merge old --out copy --no-report");
    assert_eq!(space.log("copy"), space.log("old"));
    let more = "run old/experiment.toml --second alphabeta:depth=1 --rounds 3 --reuse old";
    space.says(0, &format!("{more} --no-report"), "reused 12");
}
