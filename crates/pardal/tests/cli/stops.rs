//! Runs that are killed, interrupted or out of disk space.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::workspace::Workspace;

const EXPERIMENT: &str = "--game leopards --agent random --agent mcts:iterations=30";

/// Far more than any test lets it play.
const ENDLESS: &str = "--rounds 10000000 --threads 2 --out run";

/// A process that ends with the test, whatever fails.
pub struct Running(pub Child);

impl Running {
    pub fn start(mut command: Command) -> Running {
        // The tests may themselves run in a background job, which ignores Ctrl-C.
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            });
        }
        Running(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    /// Sends a signal, and gives the exit code.
    pub fn signal(mut self, name: &str) -> Option<i32> {
        assert!(shell(&format!("kill -s {name} {}", self.0.id())));
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

pub fn shell(script: &str) -> bool {
    Command::new("sh")
        .args(["-c", script])
        .output()
        .unwrap()
        .status
        .success()
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(
            started.elapsed() < Duration::from_secs(120),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn start_and_wait_for_rows(space: &Workspace) -> Running {
    let size = || {
        space
            .path("run/games.csv")
            .metadata()
            .map_or(0, |log| log.len())
    };
    let before = size();
    let run = Running::start(space.command(&format!("run {EXPERIMENT} {ENDLESS}")));
    wait_until(|| size() > before + 1000);
    run
}

/// Plays a few rounds more than were begun, and compares them with a run that never stopped.
fn assert_finishes_as_if_unbroken(space: &Workspace) {
    let begun: u64 = space.records("run/timing.csv")[0]["log_rows"]
        .parse()
        .unwrap();
    let arguments = format!("{EXPERIMENT} --rounds {}", begun / 4 + 3);
    let said = space.exits(0, &format!("run {arguments} --out run --no-report"));
    assert!(said.contains("the folder held"), "{said}");
    assert!(space.log("run") == space.play("whole", &arguments));
    assert_eq!(space.counts("run"), space.counts("whole"));
}

#[test]
fn kills_and_ctrl_c_lose_nothing() {
    let space = Workspace::new();
    for (signal, code) in [("KILL", None), ("INT", Some(130)), ("KILL", None)] {
        assert_eq!(start_and_wait_for_rows(&space).signal(signal), code);
    }
    assert_finishes_as_if_unbroken(&space);
}

#[test]
fn a_second_process_is_refused_the_folder() {
    let space = Workspace::new();
    let first = start_and_wait_for_rows(&space);
    assert!(shell(&format!("kill -s STOP {}", first.0.id())));
    space.says(
        2,
        &format!("run {EXPERIMENT} {ENDLESS}"),
        "in use by another process",
    );
    drop(first);
    assert_finishes_as_if_unbroken(&space);
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let space = Workspace::new();
    // With the signal ignored, a limit on the size of files fails writes as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 20; exec \"$0\" run {EXPERIMENT} {ENDLESS}");
    let mut run = Command::new("sh");
    run.args(["-c", &script, env!("CARGO_BIN_EXE_pardal")]);
    let output = run.current_dir(space.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("cannot write run/games.csv"), "{message}");
    assert_finishes_as_if_unbroken(&space);
}

#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    let space = Workspace::new();
    let script = format!("trap '' INT; exec \"$0\" run {EXPERIMENT} {ENDLESS}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_pardal")]);
    command.current_dir(space.path(""));
    let run = Running::start(command);
    let size = || {
        space
            .path("run/games.csv")
            .metadata()
            .map_or(0, |log| log.len())
    };
    // A second Ctrl-C that was heard would end it at once.
    for _ in 0..3 {
        let before = size();
        wait_until(|| size() > before + 1000);
        assert!(shell(&format!("kill -s INT {}", run.0.id())));
    }
    assert_eq!(run.signal("KILL"), None);
}

#[test]
fn ctrl_c_does_not_wait_for_a_long_move() {
    let space = Workspace::new();
    let run = "run --game pentomino --agent alphabeta:depth=12 --threads 1 --out run";
    let run = Running::start(space.command(run));
    wait_until(|| space.path("run/games.csv").exists());
    assert_eq!(run.signal("INT"), Some(130));
}

#[test]
fn ctrl_c_while_tables_are_built_ends_a_run_with_nothing_written() {
    let space = Workspace::new();
    let mut command =
        space.command("run --game catch-the-hare:captures-to-win=2 --agent perfect --out run");
    command.env("PARDAL_CACHE", space.path("cache"));
    let running = Running::start(command);
    wait_until(|| space.path("cache").exists());
    assert_eq!(running.signal("INT"), Some(130));
    assert!(!space.path("run").exists());
}
