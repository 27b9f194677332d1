//! Placement games from files, wherever a game works.

use crate::workspace::{Workspace, number};

const PAGE: &str = include_str!("../../../../docs/placement-games.md");

fn block(language: &str) -> &'static str {
    let (_, rest) = PAGE.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

fn with_ring() -> Workspace {
    let space = Workspace::new();
    space.write("ring.toml", block("toml"));
    space
}

#[test]
fn the_manuals_example_runs_and_its_folder_needs_no_file() {
    let space = with_ring();
    for line in block("sh").lines() {
        space.exits(0, line.strip_prefix("pardal ").unwrap());
    }
    let log = space.play("run", "--game ring.toml --agent perfect --agent greedy --rounds 6 --opening-plies 2 --opening-value balanced");
    space.write(
        "ring.toml",
        &format!(
            "\u{feff}{}",
            block("toml").to_uppercase().replace('\n', "\r\n")
        ),
    );
    assert_eq!(space.play("again", "--game ring.toml --agent perfect --agent greedy --rounds 6 --opening-plies 2 --opening-value balanced"), log);
    std::fs::remove_file(space.path("ring.toml")).unwrap();
    space.says(0, "verify run", "No game differs");
    for line in [
        "report run",
        "analyse run",
        "figures run",
        "replay run --row 1 --blunders",
    ] {
        space.exits(0, line);
    }
}

#[test]
fn perfect_never_blunders_and_random_does() {
    let space = with_ring();
    space.exits(0, "grade --game ring.toml --game corners-mini --agent perfect --agent random --positions 40 --play-on 5 --out graded");
    let rows = space.records("graded/grade.csv");
    for row in rows.iter().filter(|row| row["side"] == "both") {
        assert_eq!(
            number(row, "blunders") == 0.0,
            row["agent"] == "perfect",
            "{row:?}"
        );
    }
    assert_eq!(rows.len(), 12);
}

#[test]
fn a_network_learns_one_and_plays_it() {
    let space = with_ring();
    space.exits(0, "train --game ring.toml --episodes 20 --out net");
    let log = space.play(
        "run",
        "--game ring.toml --first net/net.safetensors --second random --rounds 2",
    );
    assert_eq!(log.matches(",no-move,").count(), 2);
}

#[test]
fn a_side_with_no_move_is_skipped_and_the_cells_decide() {
    let space = Workspace::new();
    space.write("uneven.toml", "kind = 'placement'\nboard = '4x1'\ncopies = 9\nwin = 'most-cells'\nfirst.pieces = 'I1'\nsecond.pieces = 'I4'");
    space.play("run", "--game uneven.toml --agent random --rounds 1");
    let game = &space.records("run/games.csv")[0];
    assert_eq!(
        ["winner", "ending", "plies"].map(|column| &game[column][..]),
        ["first", "most-cells", "4"]
    );
}

#[test]
fn a_run_warns_before_perfect_opens_a_large_game() {
    Workspace::new().says(
        0,
        "run --game corners --agent perfect:epsilon=1 --rounds 1",
        "`opening-plies` set to 22",
    );
}

#[test]
fn cells_between_commas_are_one_move_even_where_the_first_alone_is_legal() {
    Workspace::new().says(
        0,
        "moves --game corners-mini --moves c6,c5;f3 --board",
        "Cells: first 2, second 1",
    );
}

#[test]
fn a_placement_is_typed_as_its_cells() {
    let space = Workspace::new();
    space.write("typed", "d1 d2\nquit\n");
    let typed = std::fs::File::open(space.path("typed")).unwrap();
    let played = space
        .command("play --game cram --agent random")
        .stdin(typed)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&played.stdout).contains("Moves: I2:d1d2 "));
}
