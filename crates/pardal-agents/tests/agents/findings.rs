//! What searches tell of themselves, and how they are stopped.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pardal_core::{Board, Player, Side, Value};
use pardal_leopards::{Hunt, Variant};

use crate::support::{Table, all_games, boards, is_won_by, table};

const SEARCHES: [&str; 8] = [
    "greedy",
    "alphabeta:depth=3",
    "alphabeta:nodes=900,quiescence=true,table=deeper",
    "mcts:iterations=200",
    "mcts:iterations=200,root=halving,cutoff=2,minimax=0.2",
    "mcts:iterations=100,amaf=rave,reuse=true",
    "flat:iterations=100",
    "pns:nodes=500",
];

fn after(player: &mut Player, board: &Board) -> Board {
    let mut board = board.clone();
    player.begin(&board, board.turn(), 1);
    player.play(&mut board).unwrap();
    board
}

#[test]
fn findings_have_every_move_once_and_a_line_that_can_be_played() {
    for Table { game, agent } in all_games("5x5") {
        for spec in SEARCHES {
            let mut player = agent(spec).player();
            for board in boards(&game, 1).filter(|board| board.count_moves() > 1) {
                let before = player.nodes();
                let chosen = after(&mut player, &board).last_move().unwrap();
                let found = player.findings(&board).unwrap();
                assert_eq!(
                    [&found.line[0], &found.moves[0].chosen],
                    [&chosen; 2],
                    "{spec}"
                );
                assert_eq!(found.moves[0].estimate, player.estimate());
                assert!(found.line.len() <= found.depth as usize, "{spec}");
                board.clone().play_all(&found.line.join(" ")).unwrap();

                let mut moves: Vec<_> = found.moves.iter().map(|one| one.chosen.clone()).collect();
                let mut legal = board.legal_moves();
                moves.sort();
                legal.sort();
                assert_eq!(moves, legal, "{spec}");
                let mut values = found.moves.iter().filter_map(|one| one.estimate);
                assert!(values.all(|estimate| estimate.value.abs() <= 1.0), "{spec}");
                if !spec.starts_with("pns") {
                    let visits: u64 = found.moves.iter().map(|one| one.visits).sum();
                    assert_eq!(visits, player.nodes() - before, "{spec} after {board}");
                }
            }
        }
    }
}

#[test]
fn a_proven_win_comes_with_the_line_to_it() {
    let Table { game, agent } = table(Hunt::standard(Variant::Small));
    for spec in ["alphabeta:depth=5", "mcts:iterations=3000"] {
        let (mut player, mut longer) = (agent(spec).player(), 0);
        for board in boards(&game, 10).filter(|board| board.count_moves() > 1) {
            after(&mut player, &board);
            let (estimate, side) = (player.estimate().unwrap(), board.turn().side());
            let Some(Value {
                plies: Some(plies), ..
            }) = estimate.proven.filter(|_| estimate.value == 1.0)
            else {
                continue;
            };
            // MCTS sees the last move of a win without adding it to its tree.
            let (line, mut end) = (player.findings(&board).unwrap().line, board.clone());
            end.play_all(&line.join(" ")).unwrap();
            if line.len() + 1 == plies as usize && spec.starts_with("mcts") {
                end = after(&mut player, &end);
            }
            assert!(is_won_by(&end, side), "{spec}: {line:?} after {board}");
            assert_eq!(end.plies() - board.plies(), plies as usize);
            longer += usize::from(plies >= 3);
        }
        assert!(longer >= 3, "{spec}");
    }
}

#[test]
fn flat_shares_its_games_evenly_and_finds_each_moves_chances() {
    let Table { game, agent } = table(Hunt::standard(Variant::Small));
    let mut player = agent("flat:iterations=40000").player();
    after(&mut player, &game.board());
    let moves = player.findings(&game.board()).unwrap().moves;
    assert!(moves.is_sorted_by_key(|one| -one.estimate.unwrap().value));
    for one in moves {
        let mut board = game.board();
        board.play(&one.chosen).unwrap();
        let wins = board.playouts(4000, &mut pardal_core::Rng::new(9)).wins;
        let lead = (wins[Side::First.index()] as f32 - wins[Side::Second.index()] as f32) / 4000.0;
        assert_eq!(one.visits, 4000);
        assert!((one.estimate.unwrap().value - lead).abs() < 0.06);
    }
}

#[test]
fn a_raised_flag_ends_any_search_and_a_lowered_one_changes_nothing() {
    let Table { game, agent } = table(Hunt::standard(Variant::Large));
    let play = |spec: &str, flag: Option<bool>| {
        let mut player = agent(spec).player();
        if let Some(flag) = flag {
            player.stop_when(Arc::new(AtomicBool::new(flag)));
        }
        (
            after(&mut player, &game.board()).to_string(),
            player.nodes(),
        )
    };
    for spec in [
        "alphabeta:depth=200",
        "alphabeta:ms=1e6",
        "mcts:iterations=1e9",
        "mcts:ms=1e6,root=halving",
        "flat:iterations=1e9",
        "pns:nodes=1e9",
    ] {
        assert!(play(spec, Some(true)).1 < 2000, "{spec}");
    }
    for spec in SEARCHES.into_iter().chain(["alphabeta:nodes=30000"]) {
        assert_eq!(play(spec, Some(false)), play(spec, None), "{spec}");
    }
}
