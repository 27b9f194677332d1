//! `pardal positions` and `pardal solve --position-file`.

use std::collections::HashSet;

use pardal::Catalogue;
use pardal_core::{Control, Side, Spec};

use crate::support::json;
use crate::workspace::{Record, Workspace};

fn rows(space: &Workspace, line: &str) -> Vec<Record> {
    let output = space.command(line).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    space.write("rows.csv", &String::from_utf8(output.stdout).unwrap());
    space.records("rows.csv")
}

#[test]
fn a_data_set_has_distinct_boards_with_their_solved_values() {
    for (name, flags) in [
        ("leopards", ""),
        ("len-choa:max-plies=30", "--agent greedy"),
        ("kaooa:jumps=chain", "--agent perfect:epsilon=0.5"),
        ("pentomino:board=6x6", "--agent mcts:iterations=5"),
        ("pentomino-teams:board=6x5", ""),
    ] {
        let (space, line) = (Workspace::new(), format!("positions --game {name} {flags}"));
        let set = rows(&space, &format!("{line} --count 150 --threads 3"));
        assert_eq!(
            set[..40],
            rows(&space, &format!("{line} --count 40 --threads 1"))
        );
        assert_ne!(
            set[..40],
            rows(&space, &format!("{line} --count 40 --seed 2"))
        );

        let game = Catalogue::standard()
            .game(&Spec::parse(name).unwrap())
            .unwrap();
        let (mut keys, mut texts, mut signs) = (HashSet::new(), HashSet::new(), HashSet::new());
        for row in &set {
            let mut board = game.board();
            board.play_all(&row["moves"]).unwrap();
            let (value, side) = (
                board.value(&Control::default()).unwrap(),
                board.turn().side(),
            );
            let keeps = |text: &String| {
                let mut after = board.clone();
                after.play(text).unwrap();
                after.value(&Control::default()).unwrap().winner == value.winner
            };
            let keeping = Vec::from_iter(board.legal_moves().into_iter().filter(keeps));
            assert_eq!(row["side"], side.name());
            assert_eq!(row["winner"], Side::winner_name(value.winner));
            assert_eq!(row["plies"].parse().ok(), value.plies);
            assert_eq!(row["legal"], board.legal_moves().join(" "));
            assert!(!keeping.is_empty() && row["keeping"] == keeping.join(" "));
            keys.insert(board.key_within(0));
            texts.insert(&row["board"]);
            signs.insert(value.sign(side));
        }
        assert_eq!([keys.len(), texts.len()], [150; 2], "{name}");
        assert!(signs.contains(&1) && signs.contains(&-1), "{name}");
    }
}

#[test]
fn a_game_with_too_few_positions_gives_them_all() {
    let (space, line) = (
        Workspace::new(),
        "positions --game leopards:max-plies=2 --count 50",
    );
    space.says(0, line, "met only 11 different positions");
    let set = rows(&space, line);
    let apex = set.iter().find(|row| row["moves"] == "b0").unwrap();
    assert_eq!(
        apex["board"],
        "T/.../.../... | second | Leopards in hand: 7, captured: 0"
    );
    space.says(2, &format!("{line} --from-ply 3"), "end too early");
}

#[test]
fn a_file_of_positions_gets_the_answers_of_single_solves() {
    for name in ["leopards", "pentomino:board=6x6"] {
        let space = Workspace::new();
        let set = rows(&space, &format!("positions --game {name} --count 12"));
        let mut lines = Vec::from_iter(set.iter().map(|row| row["moves"].as_str()));
        lines.retain(|line| !line.is_empty());
        let text = format!("\u{feff}# mine\r\n\r\n1. {}", lines.join(" # a note\r\n"));
        space.write("list.txt", &text.to_uppercase());
        let answers = rows(
            &space,
            &format!("solve --game {name} --position-file list.txt"),
        );
        assert_eq!(answers.len(), lines.len());
        for (row, line) in answers.iter().zip(lines) {
            let alone = json(&["solve", "--game", name, "--moves", line, "--json"]);
            assert_eq!(row["moves"], line);
            assert_eq!(alone["winner"], row["winner"]);
            assert_eq!(alone["best"], row["best"]);
            assert_eq!(alone["plies"].as_u64(), row["plies"].parse().ok());
        }
    }
}

#[test]
fn a_bad_position_is_named_by_its_line_before_any_is_solved() {
    let (space, line) = (
        Workspace::new(),
        "solve --game leopards --position-file list.txt",
    );
    space.write("list.txt", "b0 a1\n\nb0 b0\n");
    let text = space.exits(2, line);
    assert!(
        text.starts_with("error: list.txt, line 3: move 2, `b0`"),
        "{text}"
    );
    space.write("list.txt", "# nothing\n1-0\n*\n");
    space.says(2, line, "holds no position");
    let run = "run --game leopards --agent random --opening-file list.txt --dry-run";
    space.says(2, run, "line 2: this opening has no move");
    space.says(2, &format!("{line} --moves b0"), "cannot be used with");
}
