//! No command replaces or deletes a file that is not its own.

use std::fs;

use crate::workspace::Workspace;

const RUN: &str = "run --game len-choa --agent random --agent greedy --rounds 2 --out out";
const GRADE: &str = "grade --game len-choa --agent random --positions 6 --out out";
const SOLVE: &str = "solve --game pentomino:board=5x3 --each-move --out out";
const LEDGER: &str = "out/.pardal-files";

/// Asserts that `command` is refused for the sake of `file`, and changes none of the folder's files.
#[track_caller]
fn assert_spares(space: &Workspace, command: &str, file: &str) {
    let results = || {
        let mut files = space.files("out");
        files.retain(|name, _| !name.ends_with("lock"));
        files
    };
    let (before, content) = (results(), fs::read(space.path("out").join(file)).unwrap());
    space.says(2, command, file.rsplit('/').next().unwrap());
    assert!(results() == before, "{command} with {file}");
    assert!(fs::read(space.path("out").join(file)).unwrap() == content);
}

fn assert_each_is_spared(space: &Workspace, command: &str, files: &[&str]) {
    for file in files {
        space.write(&format!("out/{file}"), "mine\n");
        assert_spares(space, command, file);
        fs::remove_file(space.path("out").join(file)).unwrap();
    }
}

#[test]
fn a_first_run_is_refused_before_it_plays() {
    let space = Workspace::new();
    space.write("book.txt", "a1\n");
    let files = ["comparisons.csv", "analysis.json", "forfeits.log"];
    assert_each_is_spared(&space, RUN, &files);
    let listed = format!("{RUN} --opening-file book.txt");
    assert_each_is_spared(&space, &listed, &["by-opening.csv"]);
    let sprt = "sprt --game len-choa --agent random --agent greedy --elo0 0 --elo1 9 --out out";
    assert_each_is_spared(&space, sprt, &["comparisons.csv"]);
    space.play("whole", "--game len-choa --agent random --rounds 1");
    assert_each_is_spared(&space, "merge whole --out out", &["comparisons.csv"]);
}

#[test]
fn a_report_and_an_analysis_spare_what_a_user_put_beside_the_games() {
    let space = Workspace::new();
    space.exits(0, &format!("{RUN} --no-report"));
    fs::remove_file(space.path("out/timing.csv")).unwrap();
    let files = [
        "ratings.csv",
        "report.html",
        "charts/len-choa-lengths.svg",
        "charts/len-choa-lengths.png",
        "tables/len-choa-ratings.md",
        "tables/len-choa-ratings.tex",
    ];
    space.exits(0, "report out");
    files
        .iter()
        .for_each(|file| fs::remove_file(space.path("out").join(file)).unwrap());
    let listed = space.read(LEDGER);
    let others = listed
        .lines()
        .filter(|line| !files.iter().any(|file| line.contains(file)));
    space.write(
        LEDGER,
        &String::from_iter(others.map(|line| format!("{line}\n"))),
    );
    assert_each_is_spared(&space, "report out", &files);
    let files = ["accuracy.csv", "blunders-by-ply.csv"];
    assert_each_is_spared(&space, "analyse out", &files);

    let unneeded = [
        "out/analysis.json",
        "out/accuracy.csv",
        "out/by-opening.csv",
        "out/charts/len-choa-accuracy.svg",
        "out/charts/len-choa-cpu-time.svg",
        "out/standings.csv.partial",
    ];
    unneeded.iter().for_each(|file| space.write(file, "mine"));
    space.exits(0, "report out");
    assert!(unneeded.iter().all(|file| space.read(file) == "mine"));
}

#[test]
fn an_edited_file_is_set_aside_and_an_untouched_one_is_not() {
    let space = Workspace::new();
    space.exits(0, RUN);
    space.exits(0, "analyse out");
    let edited = ["out/accuracy.csv", "out/tables/len-choa-ratings.tex"];
    let texts = edited.map(|file| space.read(file) + "my note\n");
    (edited.iter().zip(&texts)).for_each(|(file, text)| space.write(file, text));
    let longer = RUN.replace("--rounds 2", "--rounds 3");
    let kept = "as tables/len-choa-ratings.tex.saved-1 and accuracy.csv.saved-1.";
    space.says(0, &longer, kept);
    assert_eq!(
        edited.map(|file| space.read(&format!("{file}.saved-1"))),
        texts
    );
    assert!(!space.path(edited[0]).exists() && !space.read(edited[1]).contains("my note"));

    // A line of the ledger that a kill cut short.
    space.write(LEDGER, &(space.read(LEDGER) + "report stand"));
    for command in ["analyse out", &RUN.replace("--rounds 2", "--rounds 4")] {
        assert!(!space.exits(0, command).contains("saved"));
    }
}

#[test]
fn a_grading_is_replaced_only_by_the_same_command() {
    let space = Workspace::new();
    let files = [
        "grade.csv",
        "grade-positions.csv",
        "charts/len-choa-grade.png",
    ];
    assert_each_is_spared(&space, GRADE, &files);
    let named = |spec: &str| GRADE.replace("random", &format!("{{name='A',spec='{spec}'}}"));
    for _ in 0..2 {
        space.exits(0, &named("mcts:ms=1"));
    }
    let other_seed = named("mcts:ms=1") + " --seed 2";
    for command in [GRADE, &named("greedy"), &other_seed] {
        assert_spares(&space, command, "grade.csv");
    }
}

#[test]
fn first_moves_are_replaced_only_by_those_of_the_same_board() {
    let space = Workspace::new();
    let files = ["pentomino-proofs.csv", "pentomino-openings-by-piece.svg"];
    assert_each_is_spared(&space, SOLVE, &files);
    for _ in 0..2 {
        space.exits(0, SOLVE);
    }
    assert_spares(
        &space,
        &SOLVE.replace("5x3", "3x5"),
        "pentomino-openings.csv",
    );
}

#[test]
fn different_commands_share_a_folder() {
    let space = Workspace::new();
    for command in [RUN, GRADE, SOLVE, "analyse out", GRADE, RUN, SOLVE] {
        assert!(!space.exits(0, command).contains("saved"));
    }
}

#[test]
fn in_a_run_without_a_ledger_whatever_has_a_generated_name_is_set_aside() {
    let space = Workspace::new();
    space.exits(0, RUN);
    fs::remove_file(space.path(LEDGER)).unwrap();
    space.write("out/ratings.csv", "mine\n");
    space.says(0, "report out", "ratings.csv.saved-1");
    assert_eq!(space.read("out/ratings.csv.saved-1"), "mine\n");
    assert!(
        !space
            .exits(0, &RUN.replace("--rounds 2", "--rounds 9"))
            .contains("saved")
    );
}
