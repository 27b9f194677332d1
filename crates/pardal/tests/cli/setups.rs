//! A position as one word, and drawings of positions.

use std::collections::HashMap;

use pardal::Catalogue;
use pardal::pardal_core::{Board, Control, Rng, Side, Spec};

use crate::support::{assert_refused, json, output};
use crate::workspace::Workspace;

const TIGER: &str = "[few=b0/many=a1/hand=6/turn=few]";

/// For `first`, by plain search.
fn sign(board: &Board, known: &mut HashMap<u128, i32>) -> i32 {
    if let Some(sign) = board
        .outcome()
        .map(|own| own.sign(Side::First))
        .or(known.get(&board.key()).copied())
    {
        return sign;
    }
    let best = if board.turn().side() == Side::First {
        1
    } else {
        -1
    };
    let mut found = -best;
    for text in board.legal_moves() {
        let mut after = board.clone();
        after.play(&text).unwrap();
        found = best * (best * found).max(best * sign(&after, known));
        if found == best {
            break;
        }
    }
    known.insert(board.key(), found);
    found
}

#[test]
fn solvers_are_right_in_positions_that_no_game_reaches() {
    for (spec, plies) in [
        ("leopards:max-plies=7", 0..9),
        ("leopards-large:max-plies=5", 0..12),
        ("len-choa:max-plies=6,jumps=chain", 0..9),
        ("kaooa:max-plies=7", 0..12),
        ("hare-and-hounds:max-plies=9", 0..9),
        ("domineering:board=4x4", 0..5),
        ("cram:board=4x3,win=most-cells", 0..4),
        ("corners-mini", 7..10),
    ] {
        let game = Catalogue::standard()
            .game(&Spec::parse(spec).unwrap())
            .unwrap();
        let (mut rng, mut known, mut compared) = (Rng::new(1), HashMap::new(), 0);
        let long = Spec::parse(&spec.replace("max-plies=", "max-plies=10")).unwrap();
        let long = Catalogue::standard().game(&long).unwrap();
        for count in plies.cycle().take(30) {
            let mut board = long.board();
            while board.plies() < count && board.play_random(&mut rng) {}
            let word = board.setup().unwrap();
            let words = ["few", "many", "first", "second"]
                .map(|side| format!("{}turn={side}]", &word[..word.find("turn=").unwrap()]));
            for board in words.iter().filter_map(|word| game.position(word).ok()) {
                let value = board.value(&Control::default()).unwrap();
                assert_eq!(
                    value.sign(Side::First),
                    sign(&board, &mut known),
                    "{spec}: {board}"
                );
                compared += 1;
            }
        }
        assert!(compared > 40, "{spec}: {compared}");
    }
}

#[test]
fn a_word_stands_for_its_moves_in_any_letter_case() {
    let draft = "F I L N P T U V W X Y Z I:a1a2a3a4a5";
    for (game, moves) in [
        ("leopards", "b0 a1"),
        ("pentomino", "N:c4d4d5e5f5"),
        ("pentomino-draft:board=6x5", draft),
        ("domineering:board=5x4", "V2:a1a2"),
    ] {
        let word = output(&["moves", "--game", game, "--moves", moves, "--setup"]);
        assert!(
            !word
                .trim()
                .contains([' ', ',', ';', '#', '{', '}', '!', '?', '"']),
            "{word}"
        );
        let solved = |moves| json(&["solve", "--game", game, "--moves", moves, "--json"]);
        assert_eq!(solved(&word.to_uppercase()), solved(moves), "{word}");
    }
}

#[test]
fn a_wrong_word_is_refused_with_its_cause() {
    for (game, moves, cause) in [
        (
            "leopards",
            "[few=b0/many=b0/hand=6/turn=few]",
            "two pieces stand on b0",
        ),
        ("leopards", "[few=b0+a1/hand=6/turn=few]", "at most 1 piece"),
        (
            "leopards",
            "[few=b0/many=a1/hand=7/turn=few]",
            "have 7 pieces",
        ),
        (
            "leopards",
            "[few=b0/hand=2/turn=few]",
            "can have been captured",
        ),
        ("leopards", "[many=a1/hand=6/turn=few]", "`hand` is 7"),
        ("leopards", "[few=b9/hand=7/turn=many]", "unknown point"),
        (
            "leopards",
            "[few=b0/hnad=7/turn=many]",
            "did you mean `hand`",
        ),
        ("leopards", "[few=b0/hand=7]", "needs `turn`"),
        ("leopards", "[few=b0/hand=7/turn=many", "no closing"),
        ("leopards", "[few=b0 /hand=7/turn=many]", "cannot contain"),
        (
            "leopards",
            "b0 [few=b0/hand=7/turn=many]",
            "only begin a list",
        ),
        ("pentomino", "[laid=I:a1a2a3a4b4]", "shape of L"),
        (
            "pentomino",
            "[laid=I:a1a2a3a4a5+L:a1b1c1d1d2]",
            "two pieces cover a1",
        ),
        (
            "pentomino",
            "[laid=I:a1a2a3a4a5+I:b1b2b3b4b5]",
            "only one I",
        ),
        (
            "pentomino",
            "[laid=I:a1a2a3a4a5/turn=first]",
            "second is on turn",
        ),
        (
            "pentomino-draft",
            "[first=F+I]",
            "in hand are 2 for first, 0 for second",
        ),
        (
            "corners",
            "[first=I2:a1a2+I2:c1c2/turn=first]",
            "more often",
        ),
        (
            "cram",
            "[first=I2:a1a2/second=I2:a2a3/turn=first]",
            "two pieces cover a2",
        ),
    ] {
        assert_refused(&["moves", "--game", game, "--moves", moves], cause);
    }
}

#[test]
fn a_run_starts_from_words_and_its_cap_counts_from_there() {
    let space = Workspace::new();
    space.write(
        "openings.txt",
        &format!(
            "{}\r\n\r\n{TIGER} b0xa2 # with a move\r\n",
            TIGER.to_uppercase()
        ),
    );
    let run = "run --game leopards:max-plies=6 --agent random --agent perfect --opening-file openings.txt --log-moves --out run --rounds";
    for line in [
        &format!("{run} 2"),
        &format!("{run} 4"),
        "analyse run --log-moves",
        "replay run --row 1 --blunders",
        "verify run",
    ] {
        space.exits(0, line);
    }
    let rows = space.records("run/games.csv");
    assert!(
        rows.iter().any(|row| row["plies"] == "6")
            && rows.iter().any(|row| row["opening_plies"] == "1")
    );
    for row in &rows {
        let words = Vec::from_iter(row["moves"].split(' '));
        assert_eq!(
            (words[0], (words.len() - 1).to_string()),
            (TIGER, row["plies"].clone())
        );
    }
    for file in ["run/moves.csv", "run/verdicts.csv"] {
        let first = &space.records(file)[0];
        assert_eq!(
            (&first["ply"][..], Some(&first["move"][..])),
            ("1", rows[0]["moves"].split(' ').nth(1))
        );
    }
}

#[test]
fn laid_pieces_count_towards_the_first_graded_ply() {
    let space = Workspace::new();
    space.write(
        "set.csv",
        &space.exits(0, "positions --game pentomino --count 12"),
    );
    let rows = space.records("set.csv");
    space.write(
        "words.txt",
        &String::from_iter(rows.iter().map(|row| format!("{}\n", row["setup"]))),
    );
    space.write(
        "solved.csv",
        &space.exits(0, "solve --game pentomino --position-file words.txt"),
    );
    assert!(
        space
            .records("solved.csv")
            .iter()
            .map(|row| &row["winner"])
            .eq(rows.iter().map(|row| &row["winner"]))
    );
    space.exits(
        0,
        "run --game pentomino --agent random --opening-file words.txt --rounds 12 --out run",
    );
    space.exits(0, "analyse run --log-moves");
    assert_eq!(space.records("run/verdicts.csv")[0]["ply"], "1");
}

#[test]
fn positions_and_games_are_drawn_and_a_users_file_is_kept() {
    let space = Workspace::new();
    space.play("run", "--game hare-and-hounds --agent random --rounds 1");
    for command in ["moves --game kaooa", "replay run --row 1 --blunders"] {
        space.exits(
            0,
            &format!("{command} --draw a.svg --draw a.png --draw a.PDF"),
        );
        for (name, start) in [
            ("a.svg", &b"<svg"[..]),
            ("a.png", b"\x89PNG"),
            ("a.PDF", b"%PDF"),
        ] {
            assert!(std::fs::read(space.path(name)).unwrap().starts_with(start));
        }
        space.write("mine.pdf", "%PDF-1.5 mine");
        space.says(
            2,
            &format!("{command} --draw mine.pdf"),
            "Nothing was replaced",
        );
        space.says(2, &format!("{command} --draw a.gif"), ".svg, .png or .pdf");
    }
    let last = space.records("run/games.csv")[0]["plies"].clone();
    assert!(space.read("a.svg").contains(&format!("\n{last}. ")));
    space.exits(
        0,
        "replay --game pentomino-draft --moves F,I,L --draw a.svg",
    );
    assert!(space.read("a.svg").contains("\n1. F, 2. I, 3. L\n"));
}
