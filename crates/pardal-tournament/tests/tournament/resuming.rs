use std::fs;

use pardal_core::{Control, Side};
use pardal_tournament::{Folder, merge};

use crate::toys::{Toys, play};

fn counts(folder: &Folder) -> Vec<[u64; 2]> {
    let timing = folder.timing().unwrap().unwrap();
    let usage = Side::BOTH.map(|side| timing.get(0, 0, side));
    usage
        .iter()
        .map(|usage| [usage.moves, usage.nodes])
        .collect()
}

#[test]
fn a_log_cut_anywhere_is_finished_to_the_same_bytes_and_counts() {
    let path = tempfile::tempdir().unwrap();
    let experiment = "rounds = 3\nagents = [{ name = 'é, \"x\"', spec = 'a' }]";
    let (tournament, log) = (Toys::tournament(experiment), path.path().join("games.csv"));
    let expected = counts(tournament.run(path.path(), &mut ()).unwrap().folder());
    let whole = fs::read(&log).unwrap();
    let breaks = (0..whole.len()).filter(|&at| whole[at] == b'\n');
    let around_breaks =
        breaks.flat_map(|at| [at - 1, at, at + 1, at + 10].map(|at| at.min(whole.len())));
    for length in around_breaks.chain((0..whole.len()).step_by(53)) {
        fs::write(&log, &whole[..length]).unwrap();
        let finished = tournament.run(path.path(), &mut ()).unwrap();
        assert!(fs::read(&log).unwrap() == whole, "cut at {length}");
        assert_eq!(counts(finished.folder()), expected, "cut at {length}");
    }
    assert_eq!(
        fs::read_dir(path.path()).unwrap().count(),
        5,
        "nothing is left over"
    );
}

#[test]
fn a_finished_folder_stays_locked_until_it_is_dropped() {
    let path = tempfile::tempdir().unwrap();
    let tournament = Toys::tournament("rounds = 1\nagents = 'a'");
    let finished = tournament.run(path.path(), &mut ()).unwrap();
    let refusal = tournament.run(path.path(), &mut ()).unwrap_err();
    assert!(refusal.to_string().contains("in use by another process"));
    drop(finished);
    assert_eq!(
        tournament.run(path.path(), &mut ()).unwrap().counts().kept,
        1
    );
}

#[test]
fn the_folder_that_a_run_returns_can_be_merged_and_reused() {
    let path = tempfile::tempdir().unwrap();
    let tournament = |keys: &str| Toys::tournament(&format!("rounds = 4\nagents = 'a'\n{keys}"));
    let shards = ["1", "2"].map(|index| {
        let shard = tournament(&format!("shard = '{index}/2'"));
        let finished = shard.run(&path.path().join(index), &mut ());
        finished.unwrap().folder().clone()
    });
    let merged = merge(
        &shards,
        &Toys::default(),
        &path.path().join("all"),
        false,
        &Control::default(),
    )
    .unwrap();
    let again = tournament("").reusing(merged.folder().clone());
    assert_eq!(play(&again, &Control::default()).unwrap().copied, 4);
}
