use std::process::Command;

use crate::stops::{Running, shell, wait_until};
use crate::workspace::Workspace;

/// `lab/study.toml` plays the test agent against `random`, from both sides.
pub fn study(behaviour: &str, move_seconds: f64) -> Workspace {
    let space = Workspace::new();
    space.write("lab/agent.sh", include_str!("../data/agent.sh"));
    let agent = format!(
        "{{ name = 'Mine', command = ['sh', 'agent.sh', '{behaviour}'], move-seconds = {move_seconds} }}"
    );
    let head = "rounds = 2\nself-play = false\ngames = 'leopards:max-plies=6'";
    space.write(
        "lab/study.toml",
        &format!("{head}\nagents = [{agent}, 'random']"),
    );
    space
}

fn endings(space: &Workspace) -> Vec<String> {
    let rows = space.records("run/games.csv").into_iter();
    rows.map(|row| format!("{} {} {}", row["winner"], row["ending"], row["forfeit"]))
        .collect()
}

fn assert_no_process_is_left(space: &Workspace) {
    // A process that nobody has reaped is still listed, as a zombie.
    let is_alive = |id: &str| match std::fs::read_to_string(format!("/proc/{id}/stat")) {
        Ok(stat) => !stat.contains(") Z"),
        Err(_) => Command::new("ps")
            .args(["-p", id])
            .output()
            .is_ok_and(|ps| ps.status.success()),
    };
    wait_until(|| !space.read("lab/pids").lines().any(is_alive));
}

#[test]
fn one_process_plays_game_after_game_from_the_files_folder() {
    let space = study("behave", 100.0);
    let log = space.play("run", "lab/study.toml --threads 1");
    let game = "start\nmove\nmove\nmove\nend\n";
    assert_eq!(
        space.read("lab/messages"),
        format!("hello\n{}", game.repeat(4))
    );
    assert_eq!(space.counts("run")[0][1..], ["Mine", "first", "6", "12"]);
    assert_no_process_is_left(&space);
    assert_eq!(space.play("again", "run/experiment.toml --threads 3"), log);
}

#[test]
fn a_fault_forfeits_that_game_and_the_run_goes_on() {
    for (behaviour, reason) in [
        ("crash", "it ended (exit status: 3)"),
        ("illegal", "`z9`, is illegal"),
        ("garbage", "it wrote `I resign`"),
        ("stale", "lacks the request's `id`"),
        ("endless", "a line of more than"),
    ] {
        let space = study(behaviour, 100.0);
        space.says(
            0,
            "run lab/study.toml --out run --no-report",
            "2 of the games ended in a forfeit",
        );
        assert_eq!(
            endings(&space),
            ["draw move-cap ", "first forfeit fault"].repeat(2)
        );
        let account = space.read("run/forfeits.log");
        assert!(
            account.contains(reason) && account.contains(&format!("about to {behaviour}")),
            "{account}"
        );
        assert_no_process_is_left(&space);
    }
}

#[test]
fn a_hang_forfeits_on_time_and_is_verified_by_the_rules_alone() {
    let space = study("hang", 0.3);
    let sides = space
        .read("lab/study.toml")
        .replace("agents = [", "first = 'random'\nsecond = [");
    space.write("lab/study.toml", &sides);
    space.says(
        0,
        "run lab/study.toml --out run --no-report",
        "2 on time, which cannot be reproduced",
    );
    assert_eq!(endings(&space), ["first forfeit time"; 2]);
    assert_no_process_is_left(&space);
    space.says(
        0,
        "verify run --run-commands",
        "legality and result only: 2, since a clock",
    );
}

#[test]
fn time_for_which_the_run_is_stopped_forfeits_nothing() {
    let space = study("dawdle", 3.0);
    let mut run = Running::start(space.command("run lab/study.toml --out run --no-report"));
    wait_until(|| space.path("lab/waiting").exists());
    // The program answers only when the run goes on, after more than its limit.
    let id = run.0.id();
    assert!(shell(&format!(
        "kill -s STOP {id}; sleep 3.2; kill -s CONT {id}; sleep 0.1"
    )));
    space.write("lab/go", "");
    assert!(run.0.wait().unwrap().success());
    assert_eq!(endings(&space), ["draw move-cap "; 4]);
}

#[test]
fn what_happens_beside_the_games_forfeits_none() {
    for behaviour in ["quit", "chatter", "flood"] {
        let space = study(behaviour, 100.0);
        space.play("run", "lab/study.toml --threads 1");
        assert_eq!(endings(&space), ["draw move-cap "; 4], "{behaviour}");
    }
}

#[test]
fn no_process_outlives_a_run_that_is_stopped() {
    for (signal, code) in [("KILL", None), ("INT", Some(130))] {
        let space = study("hang", 500.0);
        let run = Running::start(space.command("run lab/study.toml --out run"));
        wait_until(|| space.path("lab/hanging").exists());
        assert_eq!(run.signal(signal), code);
        assert_no_process_is_left(&space);
        assert!(!space.log("run").contains(",forfeit,"));
    }
}

#[test]
fn a_program_that_cannot_start_stops_the_run_before_any_game() {
    let space = Workspace::new();
    for (command, reason) in [
        ("'./absent'", "running `./absent`"),
        ("'sh','absent.sh'", "absent.sh"),
        ("'echo','hello'", "it wrote `hello`"),
        ("'sleep','100'", "no answer within"),
    ] {
        let limit = if command.contains("sleep") {
            0.1
        } else {
            100.0
        };
        let agent = format!("{{name='Mine',command=[{command}],start-seconds={limit}}}");
        let said = space.exits(2, &format!("run --game leopards --agent {agent}"));
        assert!(
            said.contains("`Mine` cannot start") && said.contains(reason),
            "{said}"
        );
    }
    assert!(!space.path("runs").exists());
}

#[test]
fn only_verify_with_its_flag_starts_a_command_that_a_folder_names() {
    let space = study("illegal", 100.0);
    space.play("s1", "lab/study.toml --shard 1/2");
    space.play("s2", "lab/study.toml --shard 2/2");
    let started = space.read("lab/pids");
    space.exits(0, "merge s1 s2 --out run --no-report");
    assert_eq!(
        space.read("run/forfeits.log").matches("forfeited").count(),
        2
    );
    for command in [
        "report run",
        "replay run --row 2",
        "analyse run",
        "verify run",
    ] {
        space.exits(0, command);
    }
    assert_eq!(space.read("lab/pids"), started);
    space.says(0, "verify run --run-commands", "4 of 4");
    assert_ne!(space.read("lab/pids"), started);
}

#[test]
fn check_agent_passes_a_sound_agent_and_names_the_faults_of_others() {
    let check =
        "check-agent --game leopards:max-plies=6 --rounds 1 --move-seconds 100 -- sh lab/agent.sh";
    for (behaviour, code, words) in [
        ("behave", 0, "The same seeds gave the same moves"),
        ("illegal", 1, "`z9`, is illegal"),
        ("quit", 0, "The same seeds gave the same moves"),
        ("reply", 1, "`end`, which takes no answer"),
        ("chatter", 1, "it wrote `good game`"),
        ("stumble", 1, "it ended (exit status: 1)"),
        ("fickle", 1, "the same seed gave"),
    ] {
        study(behaviour, 1.0).says(code, &format!("{check} {behaviour}"), words);
    }
}

#[test]
fn a_program_is_graded_by_one_process_and_a_fault_names_the_position() {
    let space = study("behave", 100.0);
    let grade = |behaviour: &str| {
        format!(
            "grade --game leopards --positions 6 --play-on 0 --threads 1 --out {behaviour} \
             --agent {{name='Mine',command=['sh','agent.sh','{behaviour}'],directory='lab'}}"
        )
    };
    space.says(0, &grade("behave"), "Mine");
    let messages = format!("hello\n{}", "start\nmove\n".repeat(6));
    assert_eq!(space.read("lab/messages"), messages);
    assert_eq!(space.records("behave/grade.csv")[2]["decisions"], "6");
    space.says(
        1,
        &grade("crash"),
        "`Mine` gave no move in `leopards` after the moves",
    );
    assert_no_process_is_left(&space);
}

#[test]
fn a_person_can_play_a_program() {
    let space = study("behave", 100.0);
    let agent = "{name='Mine',command=['sh','agent.sh'],directory='lab'}";
    let play = format!("play --game leopards --side second --agent {agent}");
    space.says(0, &play, "1. Mine plays b0");
    assert_no_process_is_left(&space);
}
