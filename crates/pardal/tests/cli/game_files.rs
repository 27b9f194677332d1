//! Games from files, in the commands that show and play them.

use std::io::Write;
use std::process::Stdio;

use crate::support::{assert_refused, output};
use crate::workspace::Workspace;

/// The wolf can take both sheep in one turn, or walk to its goal.
pub const CORRIDOR: &str = r#"
kind = "hunt"
name = "Corridor"
about = "A wolf & two <sheep>"
first = "few"
jumps = "chain"
captures-to-win = 2
lines = ["a1 b1 c1 d1 e1", "a1 a2 a3", "a2 b2 c2 d2", "d1 d2", "b1 b2"]
few = { name = "wolf", start = "a1", goal = "a3" }
many = { name = "sheep", start = "b1 d1" }
"#;

fn play(flags: &str, typed: &str) -> String {
    let space = Workspace::new();
    space.write("corridor.toml", CORRIDOR);
    let mut command = space.command(&format!("play {flags}"));
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    (child.stdin.take().unwrap().write_all(typed.as_bytes())).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_chain_is_typed_jump_by_jump_and_can_be_stopped() {
    let flags = "--game corridor.toml --agent random --side Wolf";
    let text = play(flags, "a1xc1xe1\na1 c1\nc1 e1\n");
    for words in [
        "type a1xc1 first",
        "or type `stop`",
        "You win: too few sheep are left.",
        "Moves: a1xc1 c1xe1",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    let text = play(flags, "a1xc1\n STOP \n");
    assert!(
        text.contains("3. random plays") && text.contains("Moves: a1xc1 stop "),
        "{text}"
    );
    let text = play(flags, "a1 a2\na2 a3\n");
    assert!(
        text.contains("You win: a piece has reached its goal."),
        "{text}"
    );
}

#[test]
fn a_shipped_file_can_be_printed_and_is_the_same_game() {
    let space = Workspace::new();
    space.write("copy.toml", &output(&["list", "--file", "Kaooa"]));
    let moves = |game| space.exits(0, &format!("moves --game {game} --moves t1 --board"));
    assert_eq!(moves("copy.toml"), moves("kaooa"));
    assert!(output(&["list"]).contains("PATH.toml"));
    assert_refused(
        &["list", "--file", "leopards"],
        "has no file; these have one: bagh-chal",
    );
    assert_refused(&["list", "--file", "kaoa"], "did you mean `kaooa`");
    assert_refused(
        &["list", "--file", "kaooa:max-plies=9"],
        "name just `kaooa`",
    );
}

#[test]
fn a_game_beyond_the_solver_still_plays_and_is_called_by_its_name() {
    let space = Workspace::new();
    space.play("run", "--game fox-and-geese --agent random --rounds 2");
    for line in [
        "analyse run",
        "replay run --row 1 --blunders",
        "grade --game fox-and-geese --agent random",
        "positions --game fox-and-geese --count 5",
        "play --game fox-and-geese --agent perfect",
    ] {
        let text = space.exits(2, line);
        assert!(!text.contains("hunt-"), "{line}: {text}");
    }
    assert!(!space.path("runs").exists() && !space.path("run/analysis.json").exists());
    let text = play("--game fox-and-geese:max-plies=40 --agent random", "hint\n");
    assert!(
        text.contains("not a proven move") && text.contains("too large"),
        "{text}"
    );
}

#[test]
fn a_report_tells_what_a_game_is_about_and_who_is_first() {
    let space = Workspace::new();
    let line = "run --game hare-and-hounds:first=few/many --agent random --rounds 20 --out run";
    space.says(0, line, "Three hounds that never go back");
    assert!(space.log("run").contains(",goal,"));
    let page = space.read("run/report.html");
    assert!(page.contains("Three hounds that never go back"));
    assert!(page.contains("Score as first by first"));
}

#[test]
fn moves_are_graded_for_the_side_that_made_them_also_in_a_chain() {
    let space = Workspace::new();
    let game = "--game kaooa:jumps=chain,must-capture=false";
    let log = space.play(
        "run",
        &format!("{game} --agent random --agent perfect --rounds 40"),
    );
    assert!(log.contains(" stop"));
    space.exits(0, "analyse run");
    space.exits(
        0,
        &format!("grade {game} --agent random --agent perfect --positions 200 --out graded"),
    );
    for table in ["run/accuracy.csv", "graded/grade.csv"] {
        for row in space.records(table) {
            assert_ne!(row["decisions"], "0", "{row:?}");
            assert_eq!(row["blunders"] == "0", row["agent"] == "perfect", "{row:?}");
        }
    }
    space.says(0, "replay run --row 1 --blunders", "?? blunder");
    let text = play("--game corridor.toml --agent perfect", "hint\n");
    assert!(
        text.contains("Hint: a1xc1. With perfect play you win in 2 plies."),
        "{text}"
    );
}

#[test]
fn a_game_that_the_solver_refuses_is_left_out_beside_others() {
    let space = Workspace::new();
    space.play(
        "run",
        "--game fox-and-geese --game hare-and-hounds --agent random --rounds 2",
    );
    space.says(0, "analyse run", "warning: fox-and-geese cannot be graded");
    let rows = space.records("run/accuracy.csv");
    assert!(!rows.is_empty() && rows.iter().all(|row| row["game"] == "hare-and-hounds"));
}

#[test]
fn the_pages_viewer_isolates_a_right_to_left_side_in_an_ending() {
    let (space, sheep) = (Workspace::new(), "\u{5db}\u{5d1}\u{5e9}");
    let without_goal = CORRIDOR.replace(", goal = \"a3\"", "");
    space.write(
        "pen.toml",
        &without_goal.replace("\"sheep\"", &format!("\"{sheep}\"")),
    );
    space.exits(0, "run --game pen.toml --agent greedy --rounds 2 --out run");
    let ending = format!("too few \u{2068}{sheep}\u{2069} are left");
    assert!(space.read("run/report.html").contains(&ending));
}

#[test]
fn rings_and_numbered_points_are_played_logged_and_solved() {
    for text in [
        include_str!("../data/ring-of-four.toml"),
        include_str!("../data/bear-game.toml"),
        include_str!("../data/numbered-points.toml"),
    ] {
        let space = Workspace::new();
        space.write("game.toml", text);
        let agents = "--agent random --agent perfect --rounds 3";
        space.exits(0, &format!("run --game game.toml {agents} --out run"));
        space.exits(0, "verify run");
        let last = &space.records("run/games.csv")[0]["moves"];
        let last = last.rsplit(' ').next().unwrap();
        space.says(0, "replay run --row 1 --blunders", &format!("): {last}"));
    }
}

#[test]
fn numbered_points_may_be_typed_loosely() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/data/numbered-points.toml"
    );
    let flags = [
        "--game", path, "--agent", "random", "--side", "tiger", "--moves", "1. 1",
    ];
    let printed = crate::play::play(&flags, "0 12\n0 4\n");
    assert!(printed.contains("there is no point 12"), "{printed}");
    assert!(printed.contains("Moves: 1 0x4 "), "{printed}");
}
