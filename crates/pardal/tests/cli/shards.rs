use crate::run::SMALL;
use crate::workspace::Workspace;

/// Three shards of seven rounds, in `s1` to `s3`.
fn sharded() -> Workspace {
    let space = Workspace::new();
    for index in 1..=3 {
        space.play(
            &format!("s{index}"),
            &format!("{SMALL} --rounds 7 --shard {index}/3"),
        );
    }
    space
}

#[test]
fn shards_in_any_order_merge_to_the_bytes_of_a_single_run() {
    let space = sharded();
    let rounds = space
        .records("s2/games.csv")
        .into_iter()
        .map(|row| row["round"].clone());
    assert_eq!(Vec::from_iter(rounds.step_by(8)), ["2", "5"]);
    space.exits(0, "merge s3 s1 s3 s2 --out merged");
    space.exits(0, &format!("run {SMALL} --rounds 7 --out whole"));
    let [mut merged, whole] = ["merged", "whole"].map(|folder| space.files(folder));
    assert!(merged.keys().eq(whole.keys()));
    merged.retain(|name, bytes| whole[name] != *bytes);
    merged
        .retain(|name, _| !["timing.csv", "report.html", ".pardal-files"].contains(&name.as_str()));
    assert_eq!(Vec::from_iter(merged.keys()), [""; 0]);
    assert_eq!(space.counts("merged"), space.counts("whole"));

    space.exits(0, "merge s1 s2 s3 --out merged --no-report");
    assert!(space.log("merged") == space.log("whole"));
    assert_eq!(space.counts("merged"), space.counts("whole"));
}

#[test]
fn a_missing_unfinished_or_foreign_shard_is_named() {
    let space = sharded();
    space.play("cut", &format!("{SMALL} --rounds 7 --shard 2/3"));
    space.write("cut/games.csv", &space.log("s2")[..900]);
    space.play("seed", &format!("{SMALL} --rounds 7 --shard 1/3 --seed 9"));
    space.play("long", &format!("{SMALL} --rounds 8 --shard 1/3"));
    space.play("half", &format!("{SMALL} --rounds 7 --shard 1/2"));
    for (shards, reason) in [
        ("s1 s3", "shard 2/3 is missing"),
        ("s1 s1", "shards 2/3, 3/3 are missing"),
        ("s1 cut s3", "shard 2/3 in cut is unfinished"),
        (
            "seed s2 s3",
            "seed is foreign, not a shard of the same run as s2: its seed is 9",
        ),
        ("long s2 s3", "8 rounds, not 7"),
        ("half s2 s3", "it is shard 1/2"),
        ("s1 s2 nowhere", "nowhere is not a run's folder"),
    ] {
        space.says(2, &format!("merge {shards} --out merged"), reason);
    }
    assert!(!space.path("merged").exists());
    space.says(
        2,
        "merge s1 s2 s3 --out s1",
        "it is shard 1/3, not a whole run",
    );
    space.exits(0, "merge s1 cut s2 s3 --out merged --no-report");
}

#[test]
fn a_shard_may_have_no_round() {
    let space = Workspace::new();
    let run = "--game leopards --agent random --rounds 1";
    space.play("s1", &format!("{run} --shard 1/2"));
    space.exits(0, &format!("run {run} --shard 2/2 --out s2"));
    space.exits(0, "merge s1 s2 --out merged --no-report");
    assert_eq!(space.log("merged"), space.play("whole", run));
}
