//! Files and moves as people type them.

use pardal_core::{Game, Spec};
use pardal_placement::PlacementFile;
use proptest::prelude::*;

use crate::{after, read, shipped};

const CLEAN: &str = "kind = \"placement\"\nboard = \"\"\"\n.####\n#####\n###.#\n\"\"\"\npieces = \"trominoes R\"\ncopies = 2\n\n[shapes]\nR = \"###/###\"\n\n[first]\nstart = \"b1\"\n";

#[test]
fn the_way_of_writing_a_file_leaves_its_game_the_same() {
    let identity = read(CLEAN).unwrap().identity();
    for text in [
        CLEAN.to_uppercase(),
        CLEAN.to_lowercase(),
        CLEAN.replace('\n', "\r\n\r\n"),
        CLEAN.replace(
            ".####\n#####\n###.#",
            "  . # # # #\n  # # # # #\n  # # # . #",
        ),
        CLEAN.replace("\"trominoes R\"", "[\"R\", \"V3\", \"I3\"]"),
        CLEAN.replace("trominoes R", "r; i3, v3"),
        CLEAN.replace("###/###", "##/##/##"),
        format!("name = 'other'\nabout = 'It is the same'\n{CLEAN}name = 'Ada'"),
    ] {
        assert_eq!(read(&text).unwrap().identity(), identity, "{text}");
    }
    for (old, new) in [
        (".####", "####."),
        ("b1", "c1"),
        ("= 2", "= 3"),
        ("trominoes", "I3"),
    ] {
        assert_ne!(
            read(&CLEAN.replace(old, new)).unwrap().identity(),
            identity,
            "{new}"
        );
    }
}

#[test]
fn a_mistake_gets_its_line_and_its_cause() {
    let wide = "#".repeat(27);
    for (old, new, line, cause) in [
        ("copies", "copys", 8, "did you mean `copies`"),
        ("= 2", "= 0", 8, "from 1 to 255"),
        ("copies = 2", "win = 'misery'", 8, "did you mean `misere`"),
        (".####", ".#o##", 2, "row 1 of the drawing has 'o'"),
        (".####", &wide, 2, "at most 26 columns"),
        (".####", " ####", 2, "use `.` where there is no cell"),
        ("trominoes", "triominoes", 7, "did you mean `trominoes`"),
        ("trominoes", "trominoes V3", 7, "`V3` is there twice"),
        ("###/###", "#/#/#", 7, "have one shape"),
        ("###/###", "#.#", 11, "not all joined"),
        ("R = ", "L = ", 11, "built-in piece"),
        ("b1", "d1", 14, "d1, is not on the board"),
        ("start = \"b1\"", "copies = 3", 14, "move it above"),
        (
            "copies = 2\n",
            "hands = 'shared'\nsecond.pieces = 'I2'\n",
            8,
            "cannot be shared",
        ),
        ("pieces = ", "second.pieces = ", 7, "for the other side too"),
        ("#####\n###.#", ".....\n.#...", 2, "over at the start"),
    ] {
        let error = read(&CLEAN.replace(old, new))
            .err()
            .unwrap_or_else(|| panic!("{new}"))
            .to_string();
        assert!(
            error.starts_with(&format!("mine.toml, line {line}")) && error.contains(cause),
            "{new}: {error}"
        );
    }
}

#[test]
fn options_beyond_the_limits_are_refused() {
    let file = PlacementFile::parse(CLEAN, "mine.toml").unwrap();
    for (options, cause) in [
        ("board=17x16", "has 272"),
        ("board=4000000000x4000000000", "from 1 to 256"),
        ("board=0x3", "has 0"),
        ("board=1x9", "not on the board"),
        ("copies=256", "from 1 to 255"),
    ] {
        let error = file
            .game(&Spec::parse(&format!("mine:{options}")).unwrap())
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_move_may_be_its_cells_in_any_order_and_an_illegal_one_gets_its_reason() {
    let game = shipped("corners-mini");
    let position = after(&game, "I2:c6c7 I1:f3");
    let parse = |text| game.parse_move(&position, text);
    assert_eq!(parse("e5,d4,d5").unwrap(), parse("v3:D4d5e5").unwrap());
    for (text, reason) in [
        ("I2:d4d5", "first has no I2 left"),
        ("I1:f3", "f3 is already covered"),
        ("I1:d6", "along an edge"),
        ("I1:a1", "at a corner"),
        ("I3:d4d5e5", "shape of I3"),
        ("I1:i1", "i1 is not on the board"),
        ("X:d5", "the pieces of first are"),
    ] {
        assert!(parse(text).unwrap_err().contains(reason), "{text}");
    }
    assert!(
        game.parse_move(&game.start(), "I1:a1")
            .unwrap_err()
            .contains("must cover c6")
    );
}

proptest! {
    #[test]
    fn no_file_or_move_panics(at in 0..CLEAN.len(), cut in 0..4usize, text in "[#./,:xé a-cIRV0-3\"\n]{0,6}") {
        if let Ok(game) = read(&format!("{}{text}{}", &CLEAN[..at], CLEAN.get(at + cut..).unwrap_or(""))) {
            let _ = game.parse_move(&game.start(), &text);
        }
    }
}
