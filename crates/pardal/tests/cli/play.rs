//! `pardal play`, with its input piped.

use std::io::Write;
use std::process::Stdio;

use crate::support::{assert_refused, output, pardal};
use crate::workspace::Workspace;

/// What a game prints when these lines are typed.
pub fn play(flags: &[&str], typed: impl AsRef<[u8]>) -> String {
    let mut command = pardal(&[&["play"], flags].concat());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(typed.as_ref())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// The moves that the last line sums up.
fn moves(printed: &str) -> &str {
    printed
        .lines()
        .last()
        .unwrap()
        .strip_prefix("Moves: ")
        .unwrap_or("")
}

const HUNT: [&str; 4] = ["--game", "leopards", "--agent", "random"];

#[test]
fn following_the_hints_beats_the_perfect_agent() {
    let flags = [
        "--game", "leopards", "--agent", "perfect", "--side", "Leopards",
    ];
    let mut typed = String::new();
    for plies_left in (1..=13).rev().step_by(2) {
        let printed = play(&flags, format!("{typed}hint\n"));
        let (hint, outlook) = printed
            .split_once("Hint: ")
            .unwrap()
            .1
            .split_once(". ")
            .unwrap();
        assert!(
            outlook.starts_with(&format!("With perfect play you win in {plies_left} pl")),
            "{outlook}"
        );
        typed += &format!("{hint}\n");
    }
    let printed = play(&flags, typed);
    assert!(
        printed.contains("You win: first (tiger) has no legal move."),
        "{printed}"
    );
    assert!(printed.contains("Leopards in hand: 7") && !printed.contains('\x1b'));
}

#[test]
fn undo_takes_back_a_move_and_its_replies() {
    let direct = play(&HUNT, "c3\n");
    assert_eq!(moves(&direct).split(' ').count(), 2);
    assert_eq!(moves(&play(&HUNT, "b0\nundo\nhint\nc3\n")), moves(&direct));
    assert!(play(&HUNT, "undo\n").contains("no move to take back"));
}

#[test]
fn a_side_that_moves_twice_is_asked_twice() {
    let flags = [
        "--game",
        "pentomino-draft:board=5x5",
        "--agent",
        "random",
        "--side",
        "second",
        "--moves",
        "F I L N P T U V W X Y",
    ];
    let printed = play(&flags, "z\nI a1 a2 a3 a4 a5\nundo\n");
    assert!(moves(&printed).ends_with("X Y Z"), "{printed}");
    assert!(
        printed.contains("Hand of second: I N T V X Z") && printed.contains("14. random plays"),
        "{printed}"
    );
}

#[test]
fn moves_may_be_typed_loosely() {
    for typed in ["n:C4D4D5E5F5", "N f5 e5 d5 d4 c4", "c4, d4, d5, e5, f5"] {
        let printed = play(
            &["--game", "pentomino", "--agent", "random"],
            format!("{typed}\r\n"),
        );
        assert!(moves(&printed).starts_with("N:c4d4d5e5f5 "), "{printed}");
    }
    let printed = play(&[&HUNT[..], &["--moves", "b0 a1"]].concat(), "b0 a2\n");
    assert!(moves(&printed).starts_with("b0 a1 b0xa2 "), "{printed}");
}

#[test]
fn a_mistake_gets_advice_and_changes_nothing() {
    let flags = [&HUNT[..], &["--moves", "b0 a1"]].concat();
    let typed = [
        b"b0-a1\nhnit\n\xff\x1b\n",
        &[b'x'; 5000][..],
        b"\nmoves a2\n",
    ]
    .concat();
    let printed = play(&flags, typed);
    for advice in [
        "a1 is not empty",
        "The nearest legal move is b0",
        "the command `hint`",
        "> \nb0xa2\n",
    ] {
        assert!(printed.contains(advice), "{advice}: {printed}");
    }
    assert_eq!(
        (printed.matches("Illegal: ").count(), moves(&printed)),
        (3, "b0 a1")
    );
    assert_refused(
        &[&["play"], &HUNT[..], &["--side", "tigre"]].concat(),
        "did you mean `tiger`",
    );
}

#[test]
fn a_hint_before_the_game_is_quick_to_solve_says_that_it_is_a_guess() {
    let game = "pentomino:board=7x9";
    let printed = play(&["--game", game, "--agent", "random"], "hint\n");
    let (hint, rest) = printed
        .split_once("Hint: ")
        .unwrap()
        .1
        .split_once(". ")
        .unwrap();
    assert!(rest.contains("not a proven move"));
    assert!(output(&["moves", "--game", game]).contains(hint));
}

#[test]
fn the_pieces_in_hand_are_drawn_and_a_loose_move_gets_its_real_reason() {
    let flags = [
        "--game",
        "pentomino-handicap",
        "--agent",
        "random",
        "--moves",
        "X F I L N P T U V W Y Z",
    ];
    let printed = play(&flags, "pieces\nw a1 a2 b2 b3 c3\n");
    let drawn = printed.split("> ").nth(1).unwrap();
    let cells = ['X', 'I', 'N', 'T', 'V', 'Y', 'W'].map(|letter| drawn.matches(letter).count());
    assert_eq!(cells, [5, 5, 5, 5, 5, 5, 0], "{drawn}");
    assert!(printed.contains("does not hold W"), "{printed}");
}

#[test]
fn every_command_reads_an_annotated_record() {
    let record = include_str!("../data/annotated-record.txt");
    let plain = "b0 a1 b0xa2 a1 a2xb0 c1";
    for command in [
        &["moves"][..],
        &["solve"],
        &["replay"],
        &["perft", "--depth", "2"],
        &["choose", "--agent", "greedy"],
        &["play", "--agent", "greedy"],
    ] {
        let after = |moves| output(&[command, &["--game", "leopards", "--moves", moves]].concat());
        assert_eq!(after(record), after(plain), "{command:?}");
    }
    assert!(moves(&play(&HUNT, "1. b0!? {the apex}\n")).starts_with("b0 "));

    let space = Workspace::new();
    let line = record.replace('\n', " ");
    space.write("list.txt", &format!("[Site \"here\"]\n{{ours}}\n{line}\n"));
    let answers = space.exits(0, "solve --game leopards --position-file list.txt");
    assert_eq!(answers.lines().count(), 2);
    assert!(answers.contains(&format!("\n{plain},")), "{answers}");
    let run = "--game leopards --agent random --rounds 2";
    space.write("plain.txt", plain);
    space.write("inline.toml", &format!("openings = ['{line}']"));
    for (folder, openings) in [
        ("plain", "--opening-file plain.txt"),
        ("filed", "--opening-file list.txt"),
        ("inline", "inline.toml"),
    ] {
        let log = space.play(folder, &format!("{openings} {run}"));
        assert_eq!(log, space.log("plain"));
        let [own, wanted] =
            [folder, "plain"].map(|it| space.read(&format!("{it}/experiment.toml")));
        assert_eq!(own, wanted);
    }
}

#[test]
fn a_log_is_read_strictly() {
    let space = Workspace::new();
    space.write("book.txt", "c4,d4,d5,e5,f5");
    let run = "--game pentomino --agent random --rounds 1 --opening-file book.txt";
    let log = space.play("run", run);
    let moves = &space.records("run/games.csv")[0]["moves"];
    for loose in ["c4,d4,d5,e5,f5", "1. N:c4d4d5e5f5", "N:c4d4d5e5f5!"] {
        let edited = format!("\"{}\"", moves.replace("N:c4d4d5e5f5", loose));
        space.write("run/games.csv", &log.replace(moves, &edited));
        space.says(2, "replay run --row 1", "row 1: ");
    }
}
