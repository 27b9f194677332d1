use std::collections::HashSet;

use pardal::Catalogue;
use pardal::pardal_core::{Control, Side, Spec};

use crate::workspace::Workspace;

/// The opening of each row.
fn openings(space: &Workspace, folder: &str) -> Vec<String> {
    let rows = space.records(&format!("{folder}/games.csv")).into_iter();
    rows.map(|row| {
        let plies = row["opening_plies"].parse().unwrap();
        Vec::from_iter(row["moves"].split(' ').take(plies)).join(" ")
    })
    .collect()
}

fn winners(game: &str, openings: &[String]) -> Vec<&'static str> {
    let game = Catalogue::standard()
        .game(&Spec::parse(game).unwrap())
        .unwrap();
    let winner = |moves: &String| {
        let mut board = game.board();
        board.play_all(moves).unwrap();
        assert_eq!(board.outcome(), None, "{moves}");
        Side::winner_name(board.value(&Control::default()).unwrap().winner)
    };
    openings.iter().map(winner).collect()
}

#[test]
fn a_round_shares_one_opening_that_leaves_the_game_unfinished() {
    let space = Workspace::new();
    // Most games of this size are over within five plies.
    let game = "pentomino:board=6x6";
    space.play(
        "run",
        &format!("--game {game} --agent random --agent greedy --opening-plies 5 --rounds 10"),
    );
    let openings = openings(&space, "run");
    assert!(
        openings
            .chunks(4)
            .all(|round| round.iter().all(|opening| *opening == round[0]))
    );
    assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 10);
    assert!(
        openings
            .iter()
            .all(|opening| opening.split(' ').count() == 5)
    );
    assert_eq!(winners(game, &openings).len(), 40);
}

#[test]
fn openings_have_the_value_asked_for() {
    let space = Workspace::new();
    for (folder, game, value, expected) in [
        (
            "a",
            "leopards",
            "balanced --opening-plies 10",
            ["first", "second"],
        ),
        (
            "b",
            "leopards",
            "drawn --opening-plies 10",
            ["draw", "draw"],
        ),
        (
            "c",
            "pentomino",
            "balanced --opening-plies 5",
            ["first", "second"],
        ),
    ] {
        let run = format!("--game {game} --agent random --rounds 12 --opening-value {value}");
        let log = space.play(folder, &format!("{run} --threads 4"));
        assert_eq!(winners(game, &openings(&space, folder)), expected.repeat(6));
        assert!(log == space.play(&format!("{folder}1"), &format!("{run} --threads 1")));
    }
}

#[test]
fn a_file_is_used_in_turn_and_kept_in_the_folder() {
    let space = Workspace::new();
    space.write("book.txt", "\u{feff}B0 A1\r\n\r\nc3 # the corner\r\n");
    let log = space.play(
        "run",
        "--game leopards --agent random --rounds 3 --opening-file book.txt",
    );
    assert_eq!(openings(&space, "run"), ["b0 a1", "c3", "b0 a1"]);
    space.write("book.txt", "b0\nb0 b0\n");
    assert_eq!(space.play("again", "run/experiment.toml"), log);
    space.says(
        2,
        "run --game leopards --agent random --opening-file book.txt",
        "book.txt, line 2: in `leopards`, move 2",
    );
}

#[test]
fn a_file_can_be_balanced() {
    let space = Workspace::new();
    let run = "--game leopards --agent random --opening-value balanced --rounds 4";
    space.play("random", &format!("{run} --opening-plies 10"));
    let found = openings(&space, "random");
    space.write(
        "book.txt",
        &[1, 3, 0, 2].map(|index| &found[index][..]).join("\n"),
    );
    space.play("listed", &format!("{run} --opening-file book.txt"));
    assert_eq!(openings(&space, "listed"), found);
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    let space = Workspace::new();
    for (request, reason) in [
        (
            "pentomino:board=4x4 --opening-plies 3",
            "leaves the game unfinished",
        ),
        (
            "pentomino --opening-plies 4 --opening-value drawn",
            "no draws",
        ),
        (
            "pentomino --opening-plies 1 --opening-value balanced",
            "at least",
        ),
        (
            "leopards --opening-plies 2 --opening-value balanced",
            "won for `first`",
        ),
        ("leopards --opening-value drawn", "set `opening-plies`"),
    ] {
        space.says(2, &format!("run --agent random --game {request}"), reason);
    }
}
