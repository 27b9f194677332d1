//! Lists of moves as people write them down.

use pardal_core::{Game, GameHandle, IllegalMove, Spec, has_no_moves};
use pardal_leopards::{GameFile, Hunt, Variant};

fn read(game: impl Game, list: &str) -> Result<String, IllegalMove> {
    let mut board = GameHandle::new("", game, None).board();
    board.play_all(list).map(|()| board.to_string())
}

fn leopards(list: &str) -> Result<String, IllegalMove> {
    read(Hunt::standard(Variant::Small), list)
}

#[test]
fn all_but_the_moves_is_passed_over() {
    for list in [
        "1. b0 a1 2. b0xa2",
        "1.b0 1...a1 2) B0XA2 2. ... 3…",
        "\u{feff}\"1.\";\"b0\";;a1,b0xa2,",
        "b0! a1 ?? b0xa2?!{good}",
        "b0 {a [long],\n\"remark\" # c3} a1# c3 {\r\nb0xa2 # c3",
        "[Event \"a ] {b} # \\\"c\\\"\"][White_Elo \"\"]\n[ Site “here” ] b0 a1 b0xa2",
        "b0 a1 b0xa2 1-0",
        "b0 a1 b0xa2 2... 1/2-1/2 {agreed}\n",
        "b0 a1 b0xa2 *",
    ] {
        assert_eq!(leopards(list).as_deref(), Ok("b0 a1 b0xa2"), "{list}");
    }
    assert!(has_no_moves(" [Event \"x\"] 1. {none} ;; # b0"));
    assert!(!has_no_moves("[b0]") && !has_no_moves("{b0") && !has_no_moves("1. 4"));
}

#[test]
fn nothing_else_is_passed_over() {
    for (list, text, cause) in [
        ("b0,b0?,a1", "b0", "not empty"),
        ("b0 2 a1", "2", "no point 2"),
        ("b0 {oops a1", "{oops", "no closing"),
        ("b0 0-1 a1", "0-1", "must end the list"),
        ("b0 (1... a2) a1", "(1...", "a move is a drop"),
        ("b0 [a1] [Event \"x\"]", "[a1]", "a value in quotes"),
        (
            "b0 [Event \"x]\n[Site \"y\"]",
            "[Event",
            "a value in quotes",
        ),
    ] {
        let illegal = leopards(list).unwrap_err();
        assert_eq!((illegal.number, &*illegal.text), (2, text));
        assert!(illegal.reason.contains(cause), "{illegal}");
    }
}

#[test]
fn a_word_that_is_a_legal_move_is_a_move() {
    let text = "kind = 'hunt'\nfirst = 'many'\njumps = 'none'\nlines = [[0, 1, 2, 3, 4]]\n\
                few = { name = 'wolf', start = 1 }\nmany = { name = 'sheep', hand = 1 }";
    let file = GameFile::parse(text, "row.toml").unwrap();
    for (list, moves) in [
        ("1. 4 1-0", "4 1-0"),
        ("1.4 1...1-0! 2.4-3 0-1 0-1", "4 1-0 4-3 0-1"),
        ("4 0-1", "4"),
    ] {
        let game = file.game(&Spec::parse("row").unwrap()).unwrap();
        assert_eq!(read(game, list).unwrap(), moves);
    }
}
