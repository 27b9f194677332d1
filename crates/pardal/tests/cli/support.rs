//! Runs the program.

use std::process::Command;

/// The program, with these arguments.
pub fn pardal(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pardal"));
    command.args(arguments).env_remove("PARDAL_CPU");
    // Never the user's own cache.
    command.env(
        "PARDAL_CACHE",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
    );
    command
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn output(arguments: &[&str]) -> String {
    let output = pardal(arguments).output().unwrap();
    assert!(
        output.status.success(),
        "{arguments:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The JSON that a command prints.
#[track_caller]
pub fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&output(arguments)).unwrap()
}

/// Asserts that a command refuses its input, with `reason` in its message.
#[track_caller]
pub fn assert_refused(arguments: &[&str], reason: &str) {
    let output = pardal(arguments).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{arguments:?}: {message}");
    assert!(message.contains(reason), "{arguments:?}: {message}");
}
