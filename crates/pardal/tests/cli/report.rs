//! `pardal report`, and the report that ends a run.

use std::fs;
use std::process::Stdio;

use crate::support::{assert_refused, output, pardal};

#[test]
fn a_report_rebuilds_what_the_run_wrote() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().to_str().unwrap();
    let agents = ["--agent", "random", "--agent", "mcts:iterations=5/20"];
    let run = [
        "run", "--game", "len-choa", "--rounds", "10", "--out", folder,
    ];
    let summary = output(&[&run[..], &agents].concat());
    assert!(summary.contains("leopards \\ tiger"), "{summary}");

    let files = [
        "win-rates.csv",
        "ratings.csv",
        "report.html",
        "charts/len-choa-sweep-mcts-iterations.png",
        "charts/len-choa-cpu-time.svg",
    ]
    .map(|file| home.path().join(file));
    let before = files.each_ref().map(|file| fs::read(file).unwrap());
    files.iter().for_each(|file| fs::remove_file(file).unwrap());
    assert_eq!(output(&["report", folder]), summary);
    assert!(files.map(|file| fs::read(file).unwrap()) == before);
}

#[test]
fn reports_on_one_folder_take_turns() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().to_str().unwrap();
    let run = [
        "run", "--game", "len-choa", "--agent", "random", "--rounds", "2",
    ];
    output(&[&run[..], &["--out", folder]].concat());
    let start = || pardal(&["report", folder]).stdout(Stdio::null()).spawn();
    for report in [(); 6].map(|()| start()) {
        assert!(report.unwrap().wait().unwrap().success());
    }
}

#[test]
fn warnings_go_to_standard_error() {
    let home = tempfile::tempdir().unwrap();
    let run = [
        "run",
        "--game",
        "pentomino:board=5x1",
        "--agent",
        "random",
        "--rounds",
        "20",
        "--out",
    ];
    let output = pardal(&run).arg(home.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("1 distinct in 20"));
    assert!(!String::from_utf8_lossy(&output.stdout).contains("distinct"));
}

#[test]
fn a_folder_without_a_run_is_refused() {
    let home = tempfile::tempdir().unwrap();
    assert_refused(
        &["report", home.path().to_str().unwrap()],
        "no experiment.toml",
    );
}
