//! Game files: what is read, what is refused, and what makes an identity.

use pardal_core::{Game, Spec};
use pardal_leopards::{FileHunt, GameFile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::samples::shipped;

const SMALL: &str = r#"kind = "hunt"
first = "many"
captures-to-win = 2
lines = [
  "a1 b1 c1",
  "a2 b2 c2",
  "a1 a2", "b1 b2", "c1 c2",
]
[few]
name = "wolf"
start = "a1"
[many]
name = "sheep"
hand = 4
"#;

fn game(text: &str, options: &str) -> Result<FileHunt, String> {
    let spec = Spec::parse(&format!("any:{options}")).unwrap();
    let game = GameFile::parse(text, "games/Small.toml").and_then(|file| file.game(&spec));
    game.map_err(|error| error.to_string())
}

fn changed(old: &str, new: &str) -> String {
    assert!(SMALL.contains(old), "{old}");
    SMALL.replacen(old, new, 1)
}

#[test]
fn a_mistake_gets_its_line_and_its_cause() {
    let long_line = String::from_iter((3..50).map(|row| format!(" a{row}")));
    for (old, new, line, cause) in [
        (
            "first",
            "frist",
            2,
            "unknown key `frist`; did you mean `first`?",
        ),
        ("hand", "hands", 14, "unknown key `hands`"),
        ("\"hunt\"", "\"chess\"", 1, "chess"),
        ("start = \"a1", "start = \"d1", 11, "unknown point `d1`"),
        (
            "start = \"a1",
            "start = \"a1 A1",
            11,
            "two pieces start on one point",
        ),
        (
            "hand = 4",
            "start = \"a1\"",
            14,
            "two pieces start on one point",
        ),
        (
            "hand = 4",
            "hand = 6",
            14,
            "more pieces (7) than points (6)",
        ),
        (
            "hand = 4",
            "hand = 4\nMax_Plies = 9",
            15,
            "`max-plies` is no key of `[many]`; move it above",
        ),
        (
            "[few]",
            "[places]\njumps = 'chain'\n[few]",
            10,
            "`jumps` is no key of `[places]`",
        ),
        (
            "[few]",
            "hand = 1\n[few]",
            9,
            "`hand` belongs below `[few]` or `[many]`",
        ),
        ("hand = 4", "hand = -1", 14, "whole number"),
        ("hand = 4", "hand\u{a0}= 4", 14, "no-break space"),
        ("hand = 4", "", 12, "over at the start"),
        (
            "hand = 4",
            "start = \"c2\"\nnever = \"sideways\"",
            15,
            "sideways",
        ),
        (
            "hand = 4",
            "start = \"b1 c1 a2 b2 c2\"",
            2,
            "over at the start",
        ),
        (
            "\"a1 a2\"",
            "\"a1 b1 b2\"",
            7,
            "the one on line 5 has a1 over b1 to c1",
        ),
        (
            "\"a1 a2\"",
            "\"a1 b2 c1\"",
            7,
            "two lines disagree about a jump",
        ),
        ("\"a1 a2\"", "\"a1 a2 a1\"", 7, "`a1` twice"),
        ("\"a1 a2\"", "\"a1\"", 7, "two points or more"),
        ("\"a1 a2\"", "\"\"", 7, "two points or more"),
        ("\"a1 a2\"", "\"a1 x2\"", 7, "`x2` cannot name a point"),
        ("a1 a2", &long_line, 7, "at most 49 points"),
        ("captures-to-win = 2", "", 1, "`captures-to-win` is needed"),
        ("first", "jumps = \"none\"\nfirst", 4, "makes no sense"),
        ("first", "FIRST = \"few\"\nfirst", 3, "given twice"),
        (
            "\"sheep\"",
            "\"wethers\"",
            13,
            "both sides have the letter W",
        ),
        ("\"sheep\"", "\"=1+1\"", 13, "the first is a letter"),
        ("\"sheep\"", "“sheep”", 13, "straight quotes"),
        (
            "[few]",
            "[places]\na1 = [0, 0]\n[few]",
            9,
            "no place for `a2`",
        ),
        ("[few]", "[places]\na1 = [0, nan]\n[few]", 10, "two numbers"),
        (
            "[few]",
            "[places]\na1 = [0, 0]\na2 = [0, 0.0]\n[few]",
            11,
            "the same place",
        ),
    ] {
        let error = game(&changed(old, new), "").unwrap_err();
        let place = format!("games/Small.toml, line {line}: ");
        assert!(
            error.starts_with(&place) && error.contains(cause),
            "{new}: {error}"
        );
    }
}

#[test]
fn lines_may_disagree_about_a_jump_only_where_nobody_jumps() {
    let ring = changed("\"a1 a2\"", "\"a1 a2 b2 b1 a1 a2\"");
    let peaceful = ring.replace("captures-to-win = 2", "jumps = 'none'");
    let played = game(&peaceful, "").unwrap();
    assert_eq!(
        played.identity(),
        game(SMALL, "jumps=none").unwrap().identity()
    );
    for (text, options) in [(&ring, ""), (&peaceful, "jumps=single,captures-to-win=1")] {
        let error = game(text, options).unwrap_err();
        assert!(error.contains("line 7: two lines disagree"), "{error}");
    }
    let manuals_ring = changed("\"a1 a2\"", "\"d1 e1 f1 f2 e2 d2 d1 e1\"");
    assert!(game(&manuals_ring, "").is_ok());
}

#[test]
fn points_may_be_plain_numbers() {
    let file = |lines: &str, few: &str| {
        let sides =
            format!("few = {{ name = 'wolf', {few} }}\nmany = {{ name = 'sheep', hand = 2 }}");
        let keys = "kind = 'hunt'\nfirst = 'many'\ncaptures-to-win = 1";
        game(&format!("{keys}\nlines = {lines}\n{sides}"), "")
    };
    let numbered = file("[[0, 10, 2], [2, 'a1']]", "start = 0").unwrap();
    assert_eq!(numbered.rules().points, ["0", "2", "10", "a1"]);
    let quoted = file("['0 10 2', '2 a1']", "start = '0'").unwrap();
    assert_eq!(quoted.identity(), numbered.identity());
    // With no places they stand in a circle.
    let cells = numbered.picture(&numbered.start()).cells.into_iter();
    let places = Vec::from_iter(cells.map(|cell| (cell.column, cell.row)));
    assert_eq!(places, [(1, 0), (2, 1), (1, 2), (0, 1)]);
    for (lines, few, cause) in [
        ("[[0, 1, -2]]", "start = 0", "`-2` cannot name a point"),
        ("[[0, 1, 2.5]]", "start = 0", "`2.5` cannot name a point"),
        ("[[0, 1, 2]]", "start = 0, never = 'up'", "needs `[places]`"),
    ] {
        assert!(file(lines, few).unwrap_err().contains(cause), "{lines}");
    }
}

#[test]
fn options_are_checked_as_the_file_is() {
    for (options, cause) in [
        ("many-hand=6", "more pieces"),
        ("jumps=none,captures-to-win=1", "makes no sense"),
        ("leopards=3", "unknown option"),
    ] {
        assert!(
            game(SMALL, options).unwrap_err().contains(cause),
            "{options}"
        );
    }
}

#[test]
fn an_identity_comes_from_the_rules_and_the_names_of_the_points() {
    let identity = |text: &str, options| game(text, options).unwrap().identity();
    let plain = identity(SMALL, "");
    for same in [
        format!("\u{feff}# Mine\n\n{}", SMALL.replace('\n', "\r\n")),
        SMALL.to_uppercase().replace('-', "_"),
        changed(
            "kind",
            "name = \"Other\"\nabout = \"Words\"\nmax-plies = 200\nkind",
        ),
        changed("\"wolf\"", "\"fox\"\nletter = \"X\""),
        changed(
            "\"a1 b1 c1\",\n  \"a2 b2 c2\"",
            "[\"c2\", \"b2\", \"a2\"], \"a1, b1, c1\", \"a1 b1\"",
        ),
        changed(
            "[few]",
            "[places]\na1=[0,0]\na2=[1,5]\nb1=[2,0]\nb2=[3,3]\nc1=[4,0]\nc2=[9,9.5]\n[few]",
        ),
    ] {
        assert_eq!(identity(&same, ""), plain, "{same}");
    }
    assert_eq!(
        identity(&changed("hand = 4", "hand = 3"), ""),
        identity(SMALL, "many-hand=3")
    );
    for other in [
        SMALL.replace("c2", "c3"),
        changed("a1 b1 c1", "a1 b1\", \"b1 c1"),
        changed("start = \"a1", "start = \"a2"),
        changed("hand = 4", "hand = 4\nnever = \"up\""),
        changed("hand = 4", "hand = 4\ngoal = \"a1\""),
        changed("\"many\"", "\"few\""),
    ] {
        assert_ne!(identity(&other, ""), plain, "{other}");
    }
}

#[test]
fn an_identity_stays_the_same_for_good() {
    assert_eq!(
        shipped("bagh-chal").identity(),
        "hunt-fe7f452f706fc731:captures-to-win=5,few-hand=0,first=many,jumps=single,many-hand=20,\
         max-plies=200,must-capture=false"
    );
}

#[test]
fn a_board_is_drawn_from_its_own_places() {
    let text = |name| {
        let game = shipped(name);
        game.picture(&game.start()).to_text(false)
    };
    let expected = r"
3     H - . - .
    / | \ | / | \
2 H - . - . - . - R
    \ | / | \ | /
1     H - . - .
  a   b   c   d   e
";
    assert_eq!(text("hare-and-hounds"), expected[1..]);
    let game = shipped("kaooa");
    let picture = game.picture(&game.start());
    let tip = picture.cells.iter().find(|cell| cell.name == "t1").unwrap();
    // The nearest two points are 36 apart, and t1 lies 95 to the right of t5.
    assert_eq!((tip.column, tip.row, tip.offset), (3, 0, [-36, 0]));
    assert!(
        picture
            .cells
            .iter()
            .all(|cell| text("kaooa").contains(&cell.name))
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(3000)
    })]

    #[test]
    fn a_damaged_file_is_a_game_that_plays_or_an_error_with_a_line(
        file in 0..6usize,
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), "|[a-f][0-5]|[0-9]{1,3}|1e[0-9]|\"(none|few|up)\"|\\PC{1,2}"),
            1..3,
        ),
    ) {
        let text = &GameFile::shipped()[file].1.source().text;
        let mut words = Vec::from_iter(text.split_inclusive([' ', '\n', '"', '[', ',']).map(String::from));
        for (place, word) in edits {
            let old = place.get_mut(&mut words);
            let end = old.pop().unwrap_or(' ');
            *old = format!("{word}{end}");
        }
        match game(&words.concat(), "") {
            Ok(game) => {
                prop_assert!(game.playout(&game.start(), &mut pardal_core::Rng::new(1)).1 > 0);
                prop_assert!(game.picture(&game.start()).to_text(true).contains('\n'));
            }
            Err(error) => prop_assert!(error.starts_with("games/Small.toml, line "), "{}", error),
        }
    }
}
