//! `pardal train`, and its networks as agents.

use crate::workspace::Workspace;

const TINY: &str = "--game leopards:max-plies=4 --layers 8 --simulations 4 --no-grading";

fn network(space: &Workspace, folder: &str) -> Vec<u8> {
    std::fs::read(space.path(&format!("{folder}/net.safetensors"))).unwrap()
}

#[test]
fn a_tiny_game_is_learned_in_seconds() {
    let space = Workspace::new();
    space.exits(
        0,
        "train --game hare-and-hounds --layers 32 --simulations 32 --episodes 2048 --out net",
    );
    let curve = space.records("net/progress.csv");
    let [first, last] = [&curve[0], &curve[curve.len() - 1]];
    assert_eq!(last["episodes"], "2048");
    for column in ["policy_blunder_rate", "value_loss"] {
        let [first, last] = [first, last].map(|row| row[column].parse::<f64>().unwrap());
        assert!(last < 0.7 * first, "{column}: {first}, then {last}");
    }
    for chart in ["losses", "scores", "blunders"] {
        assert!(
            space
                .read(&format!("net/charts/{chart}.svg"))
                .contains("Episodes")
        );
    }
}

#[test]
fn a_network_under_two_names_is_one_agent() {
    let space = Workspace::new();
    space.exits(0, &format!("train {TINY} --episodes 10 --out mine"));
    std::fs::write(space.path("copy.safetensors"), network(&space, "mine")).unwrap();
    let agents = "--agent mine/net.safetensors --agent copy.safetensors:simulations=100";
    let run = format!("run --game leopards:max-plies=4 {agents} --rounds 2 --out twins");
    space.says(0, &run, "are names for one agent");
}

#[test]
fn a_network_plays_anywhere_and_a_run_keeps_its_copy() {
    let space = Workspace::new();
    space.exits(0, &format!("train {TINY} --episodes 10 --out mine"));
    let agents = "--agent mine/net.safetensors:simulations=0/8 --agent random";
    space.play(
        "run",
        &format!("--game leopards:max-plies=4 {agents} --rounds 2"),
    );
    assert_eq!(
        space.records("run/games.csv")[0]["first"],
        "mine:simulations=0"
    );

    let choose = "choose --game leopards --agent mine/net.safetensors";
    space.says(
        2,
        choose,
        "it is a network for `leopards:leopards=7,max-plies=4`",
    );
    let checkpoint = "choose --game leopards:max-plies=4 --agent mine/checkpoint.safetensors";
    space.says(2, checkpoint, "it is the checkpoint of a training");
    std::fs::write(
        space.path("mine/net.safetensors"),
        &network(&space, "mine")[..999],
    )
    .unwrap();
    space.says(2, choose, "mine/net.safetensors: it is cut short");
    std::fs::remove_dir_all(space.path("mine")).unwrap();
    space.exits(0, "verify run");
}

#[test]
fn a_folder_with_anything_else_is_left_alone() {
    let space = Workspace::new();
    for name in ["net.safetensors", "progress.csv", "checkpoint.safetensors"] {
        space.write(&format!("{name}.d/{name}"), "mine");
        space.says(
            2,
            &format!("train {TINY} --episodes 1 --out {name}.d"),
            name,
        );
        assert_eq!(space.read(&format!("{name}.d/{name}")), "mine");
    }
    space.exits(0, &format!("train {TINY} --episodes 5 --out net"));
    let before = space.files("net");
    space.says(
        2,
        &format!("train {TINY} --episodes 9 --seed 2 --out net"),
        "the seed 1, the layers 8",
    );
    space.says(
        2,
        &format!("train {TINY} --episodes 4 --out net"),
        "5 episodes already",
    );
    assert!(space.files("net") == before);
}

/// A folder from `train {TINY} --episodes 300`, with the first format of checkpoints.
fn copy_stored_training(space: &Workspace, folder: &str) {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/training-1");
    std::fs::create_dir(space.path(folder)).unwrap();
    for file in std::fs::read_dir(stored).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), space.path(folder).join(file.file_name())).unwrap();
    }
}

#[test]
fn a_checkpoint_that_is_damaged_anywhere_is_refused() {
    let space = Workspace::new();
    copy_stored_training(&space, "stored");
    space.exits(0, &format!("train {TINY} --episodes 300 --out new"));
    for folder in ["stored", "new"] {
        let line = |episodes| format!("train {TINY} --episodes {episodes} --out {folder}");
        space.exits(0, &line(300));
        let path = space.path(&format!("{folder}/checkpoint.safetensors"));
        let sound = std::fs::read(&path).unwrap();
        for place in (0..sound.len()).step_by(sound.len() / 8) {
            let mut damaged = sound.clone();
            damaged[place] ^= 1;
            std::fs::write(&path, damaged).unwrap();
            let before = space.files(folder);
            for episodes in [300, 600] {
                space.says(2, &line(episodes), "has a damaged checkpoint.safetensors");
            }
            assert!(space.files(folder) == before);
        }
    }
}

#[test]
fn a_longer_training_keeps_each_finished_network() {
    let space = Workspace::new();
    copy_stored_training(&space, "net");
    let mut finished = Vec::new();
    for (before, after) in [(300, 600), (600, 900)] {
        let name = format!("net-{before}.safetensors");
        finished.push((name.clone(), network(&space, "net")));
        let line = format!("train {TINY} --episodes {after} --out net");
        space.says(0, &line, &name);
        space.exits(0, &line);
    }
    let mut kept = space.files("net");
    kept.retain(|name, _| name.starts_with("net-"));
    assert!(kept == finished.into_iter().collect());
    assert!(kept.values().all(|kept| *kept != network(&space, "net")));
    let choose = "choose --game leopards:max-plies=4 --agent net/net-300.safetensors";
    space.exits(0, choose);
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_that_runs_out_of_memory_says_so() {
    let network = "../../results/learning/bagh-chal.safetensors:simulations=1000000";
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -d 60000 && exec "$@""#, "sh"])
        .args([env!("CARGO_BIN_EXE_pardal"), "choose"])
        .args(["--game", "bagh-chal", "--agent", network])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains("the memory ran out"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_training_goes_on_after_ctrl_c_or_a_kill() {
    use crate::stops::{Running, wait_until};

    let space = Workspace::new();
    for (signal, code) in [("INT", Some(130)), ("KILL", None)] {
        let checkpoint = || std::fs::read(space.path("net/checkpoint.safetensors")).ok();
        let before = checkpoint();
        let line = format!("train {TINY} --episodes 100000000 --out net");
        let training = Running::start(space.command(&line));
        wait_until(|| checkpoint() != before);
        assert_eq!(training.signal(signal), code);
    }
    let curve = space.records("net/progress.csv");
    let episodes = 2 * curve[curve.len() - 1]["episodes"].parse::<u64>().unwrap() + 600;
    for folder in ["net", "whole"] {
        space.exits(
            0,
            &format!("train {TINY} --episodes {episodes} --out {folder}"),
        );
    }
    assert!(network(&space, "net") == network(&space, "whole"));
    let files = space.files("net");
    assert!(!files.keys().any(|name| name.starts_with("net-")));
}
