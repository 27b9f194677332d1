//! The review with which `play` and `replay --moves` end.

use pardal::Catalogue;
use pardal::pardal_core::{Control, Rng, Spec};

use crate::play::play;
use crate::support::{assert_refused, output};
use crate::workspace::Workspace;

fn conclusion(printed: &str) -> &str {
    let (_, rest) = printed.split_once("Review: ").expect(printed);
    rest.lines().next().unwrap()
}

#[test]
fn the_review_names_the_last_move_that_changed_the_value() {
    let mut kinds = std::collections::BTreeSet::new();
    // In the last two a side may move twice.
    for (spec, seeds) in [
        ("leopards:max-plies=30", 12),
        ("pentomino:board=5x5", 12),
        ("leopards:jumps=chain,max-plies=30", 6),
        ("pentomino-teams:board=4x3", 3),
    ] {
        let game = Catalogue::standard()
            .game(&Spec::parse(spec).unwrap())
            .unwrap();
        for seed in 0..seeds {
            let (mut board, mut rng) = (game.board(), Rng::new(seed));
            let mut winners = vec![board.value(&Control::default()).unwrap().winner];
            while board.play_random(&mut rng) {
                winners.push(board.value(&Control::default()).unwrap().winner);
            }
            let moves = board.to_string();
            let printed = output(&["replay", "--game", spec, "--moves", &moves]);
            let said = conclusion(&printed);
            let Some(earlier) = winners.windows(2).rposition(|pair| pair[0] != pair[1]) else {
                assert!(said.contains("from the start"), "{moves}: {said}");
                continue;
            };
            let played = moves.split(' ').nth(earlier).unwrap();
            let effect = winners[earlier + 1].map_or("gave away the win", |_| "lost the game");
            board.rewind(earlier);
            let mover = board.turn().side();
            let start = format!("Move {}, {played}, {effect} for {mover}", earlier + 1);
            assert!(said.starts_with(&start), "{moves}: {said}");
            kinds.insert(effect);

            let (_, better) = said.split_once("Better: ").unwrap();
            board.play(better.trim_end_matches('.')).unwrap();
            assert_eq!(
                board.value(&Control::default()).unwrap().winner,
                winners[earlier],
                "{said}"
            );
        }
    }
    assert_eq!(kinds.len(), 2);
}

#[test]
fn a_lost_game_ends_with_its_review() {
    let flags = ["--game", "pentomino:board=6x2", "--agent", "perfect"];
    let printed = play(&flags, "P:a1b1c1a2b2\n");
    let start = "Move 1, P:a1a2b1b2c1, lost the game for you: it turns a win into a loss. Better: ";
    assert!(conclusion(&printed).starts_with(start), "{printed}");

    let flags = ["--game", "pentomino:board=5x1", "--agent", "perfect"];
    let printed = play(&[&flags[..], &["--side", "second"]].concat(), "");
    assert!(conclusion(&printed).starts_with("For you the game was lost from the start"));

    let flags = ["--game", "pentomino:board=5x3", "--agent", "perfect"];
    let printed = play(&flags, "review\n");
    assert!(conclusion(&printed).starts_with("The game is not over"));

    let flags = ["--game", "leopards", "--agent", "random"];
    let printed = play(&[&flags[..], &["--moves", "1. b0 a1"]].concat(), "");
    assert!(printed.ends_with("Moves: b0 a1\n"), "{printed}");
}

#[test]
fn any_list_of_moves_is_replayed() {
    let replay = ["replay", "--game", "leopards", "--moves"];
    let moves = "1. b0 a1 2. b0xa2 a1 3. a2xb0 c1";
    let printed = output(&[&replay[..], &[moves, "--blunders"]].concat());
    assert!(printed.contains("6. leopards: c1 ?? blunder"), "{printed}");
    assert!(printed.contains("Unfinished after 6 plies, with tiger on turn."));
    assert_refused(&[&replay[..], &["b0 b0"]].concat(), "move 2, `b0`");
    assert_refused(&replay[..3], "--moves");
}

#[test]
fn a_review_that_nobody_asked_for_builds_no_large_table() {
    let space = Workspace::new();
    for (game, words) in [
        ("bagh-chal", "For a review, add --blunders. Solving"),
        ("fox-and-geese", "There is no review, since"),
    ] {
        let mut command = space.command(&format!("replay --game {game} --moves="));
        let output = command.env("PARDAL_CACHE", space.path("cache")).output();
        let printed = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(printed.contains(words), "{printed}");
    }
    assert_eq!(space.path("cache").read_dir().unwrap().count(), 0);
}
