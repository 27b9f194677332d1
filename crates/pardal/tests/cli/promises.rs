//! What every later release must keep: the same games, and folders that open.

use std::fs;
use std::path::{Path, PathBuf};

use pardal::Catalogue;
use pardal_core::{Spec, cpu};
use sha2::{Digest, Sha256};

use crate::workspace::Workspace;

/// Each line has the start of the SHA-256 of `games.csv`, and the flags of the run.
const GOLDEN: &str = include_str!("../data/golden-digests.txt");

pub fn kept(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(folder)
}

fn digest(flags: &str) -> String {
    let space = Workspace::new();
    copy_all(&kept("networks"), &space.path("networks"));
    let digest = Sha256::digest(space.play("run", flags));
    (digest[..8].iter())
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

#[test]
fn experiments_with_counted_budgets_play_the_same_games_for_good() {
    let found = GOLDEN.lines().map(|line| {
        let (_, flags) = line.split_once(' ').unwrap();
        format!("{} {flags}\n", digest(flags))
    });
    let found: String = found.collect();
    assert!(
        found.lines().eq(GOLDEN.lines()),
        "the games have changed; they now give\n{found}"
    );
}

#[test]
fn they_do_so_on_the_slower_cpu_paths_too() {
    let paths: Vec<_> = cpu::Path::available().collect();
    // Those that fill their memory take longest, and use no other code.
    for line in GOLDEN.lines().filter(|line| !line.contains("memory=1 ")) {
        let (expected, flags) = line.split_once(' ').unwrap();
        for path in &paths[..paths.len() - 1] {
            let flags = format!("{flags} --cpu {path}");
            assert_eq!(digest(&flags), expected, "{flags}");
        }
    }
}

/// Identities make seeds, so an option that is added later must stay out of these.
#[test]
fn the_released_names_keep_their_identities() {
    let catalogue = Catalogue::standard();
    let spec = |identity: &str| Spec::parse(identity.split(':').next().unwrap()).unwrap();
    for game_identity in [
        "pentomino:board=8x8",
        "pentomino-draft:board=8x8",
        "pentomino-handicap:board=8x8",
        "pentomino-teams:board=8x8,hands=own",
        "leopards:leopards=7,max-plies=200",
        "leopards-large:leopards=8,max-plies=200",
        "len-choa:leopards=6,max-plies=200",
    ] {
        let game = catalogue.game(&spec(game_identity)).unwrap();
        assert_eq!(game.identity(), game_identity);
        for identity in [
            "random",
            "greedy:eval=standard",
            "alphabeta:depth=3,eval=standard,memory=64",
            "mcts:c=0.3,iterations=1000,memory=256,playout=random,solver=true",
            "perfect:epsilon=0",
        ] {
            let agent = catalogue.agent(&game, &spec(identity)).unwrap();
            assert_eq!(agent.identity(), identity);
        }
    }
}

#[test]
fn a_folder_of_each_format_is_reported_verified_merged_and_reused() {
    for format in ["format-1", "format-2", "format-3"] {
        let space = Workspace::new();
        copy_all(&kept(format), &space.path("old"));
        space.exits(0, "report old");
        space.says(0, "verify old", "No game differs");
        space.exits(0, "merge old --out copy --no-report");
        assert_eq!(space.log("copy"), space.log("old"));
        let more = "run old/experiment.toml --second alphabeta:depth=1 --rounds 3 --reuse old";
        space.says(0, &format!("{more} --no-report"), "reused 12");
        // The first has an outside program, which is not here to go on.
        if format != "format-1" {
            let further = "run old/experiment.toml --rounds 3 --out old --no-report";
            space.says(0, further, "held 12 already");
        }
    }
}

pub fn copy_all(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        match from.is_dir() {
            true => copy_all(&from, &to),
            false => drop(fs::copy(from, to).unwrap()),
        }
    }
}
