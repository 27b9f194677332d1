//! Runs whose games come from several machines, scripts or places, or were edited.

use std::fs;

use pardal::pardal_core::cpu;

use crate::outside_agents::study;
use crate::workspace::Workspace;

const RUN: &str = "--game leopards --agent random";

#[test]
fn timings_from_other_processors_are_warned_of_after_a_resume_a_reuse_and_a_merge() {
    let space = Workspace::new();
    let elsewhere = |folder: &str, flags: &str| {
        space.play(folder, &format!("{RUN} {flags}"));
        let path = format!("{folder}/timing.csv");
        let processor = space.records(&path)[0]["processor"].clone();
        space.write(&path, &space.read(&path).replace(&processor, "Abacus"));
    };
    elsewhere("old", "--rounds 1");
    elsewhere("s1", "--rounds 2 --shard 1/2");
    space.play("s2", &format!("{RUN} --rounds 2 --shard 2/2"));
    let warning = "timings come from different processors";
    let finished = space.exits(0, &format!("run {RUN} --rounds 1 --out old --no-report"));
    assert!(!finished.contains(warning));
    for command in [
        format!("run {RUN} --rounds 2 --reuse old --out new --no-report"),
        format!("run {RUN} --rounds 2 --out old --no-report"),
        "merge s1 s2 --out merged --no-report".to_owned(),
        "report merged".to_owned(),
    ] {
        space.says(0, &command, warning);
    }
    assert!(space.read("merged/report.html").contains("Abacus"));
}

#[test]
fn timings_from_other_cpu_paths_are_warned_of() {
    let space = Workspace::new();
    for (earlier, path) in cpu::Path::available().enumerate() {
        let run = format!("run {RUN} --rounds {} --cpu {path}", earlier + 1);
        let said = space.exits(0, &format!("{run} --out run --no-report"));
        assert_eq!(said.contains("different CPU paths"), earlier > 0, "{said}");
        assert!(space.records("run/timing.csv")[0]["cpu_path"].contains(path.name()));
    }
}

#[test]
fn a_run_is_verified_wherever_it_and_its_program_are_moved() {
    let space = study("behave", 100.0);
    let rename = |from, to| fs::rename(space.path(from), space.path(to)).unwrap();
    space.play("lab/runs/one", "lab/study.toml");
    space.play("lab/runs/two", "lab/study.toml");
    assert!(
        space
            .read("lab/runs/one/experiment.toml")
            .contains("directory = \"../..\"")
    );
    space.write("lab/copy.toml", &space.read("lab/runs/one/experiment.toml"));
    assert_eq!(
        space.play("again", "lab/copy.toml --directory lab"),
        space.log("lab/runs/one")
    );
    rename("lab/runs/two", "alone");
    space.says(0, "verify alone --run-commands --directory lab", "4 of 4");
    rename("lab", "mailed");
    space.says(0, "verify mailed/runs/one --run-commands", "4 of 4");
    space.play(
        "mailed/runs/one",
        "mailed/runs/one/experiment.toml --rounds 3",
    );
    space.says(2, "verify alone --run-commands", "with --directory");
    space.says(
        0,
        "verify alone --run-commands --directory mailed",
        "4 of 4",
    );
}

#[test]
fn every_command_names_an_edited_row() {
    let space = Workspace::new();
    let run = "--game pentomino:board=6x6 --agent random --rounds 3 --shard 1/1";
    let log = space.play("run", run);
    let mut lines = Vec::from_iter(log.lines().map(|line| format!("{line}\n")));
    lines[2] = lines[2].replace("first", "draw").replace("second", "draw");
    space.write("run/games.csv", &lines.concat());
    for command in [
        "report run",
        "analyse run",
        "replay run --row 2",
        "merge run --out merged --no-report",
        &format!("run {run} --out run"),
    ] {
        space.says(2, command, "run/games.csv, row 2: `winner` is `draw`");
    }
    lines.remove(2);
    space.write("run/games.csv", &lines.concat());
    assert_eq!(space.play("run", run), log);
}
