//! Nothing in a folder passes for a result of games that it is not from.

use std::fs;

use crate::workspace::Workspace;

const RUN: &str = "--game len-choa --agent random --agent greedy";

#[test]
fn timing_goes_with_its_log_and_a_damaged_one_stops_no_run() {
    let space = Workspace::new();
    space.play("fresh", &format!("{RUN} --rounds 2"));
    space.play("run", &format!("{RUN} --rounds 5"));
    fs::remove_file(space.path("run/games.csv")).unwrap();
    space.play("run", &format!("{RUN} --rounds 2"));
    assert_eq!(space.counts("run"), space.counts("fresh"));

    space.write("run/timing.csv", "junk\n");
    let more = format!("run {RUN} --rounds 3 --no-report --out run");
    space.says(0, &more, "from here on");
    assert_eq!(space.read("run/timing.csv.saved-1"), "junk\n");
}

#[test]
fn more_games_outdate_the_report_and_the_verdicts() {
    let space = Workspace::new();
    space.play("run", &format!("{RUN} --rounds 1"));
    space.exits(0, "analyse run --log-moves");
    space.exits(0, "report run");
    assert!(space.path("run/verdicts.csv").exists());
    let more = format!("run {RUN} --rounds 2 --no-report --out run");
    space.says(0, &more, "pardal report run");
    space.says(0, "analyse run", "verdicts.csv was of earlier games");
    assert!(!space.path("run/verdicts.csv").exists());
}

#[test]
fn a_grading_leaves_the_figures_of_a_run_in_its_folder() {
    let space = Workspace::new();
    space.play("run", &format!("{RUN} --rounds 1"));
    space.exits(0, "figures run");
    let figures = space.files("run/paper");
    space.exits(0, &format!("grade {RUN} --positions 6 --out run"));
    assert!(space.files("run/paper") == figures);
}

#[test]
fn comments_in_a_folders_experiment_are_kept() {
    let space = Workspace::new();
    space.play("run", &format!("{RUN} --rounds 1"));
    let noted = format!("# Mine\n{}", space.read("run/experiment.toml"));
    space.write("run/experiment.toml", &noted);
    space.play("run", &format!("{RUN} --rounds 2"));
    assert_eq!(space.read("run/experiment.toml.saved-1"), noted);

    space.write("run/experiment.toml", "rounds = [");
    space.says(2, "run run --add-agent pns", "experiment.toml");
}
