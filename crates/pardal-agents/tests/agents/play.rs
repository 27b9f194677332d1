//! The built-in agents on real positions of every game.

use pardal_core::{Board, Side};
use pardal_leopards::{Hunt, Variant as HuntVariant};
use pardal_pentomino::{Pentomino, Variant};

use crate::support::{
    Table, all_games, answer, boards, is_won_by, lets_win, play_game, successors, table,
};

#[test]
fn from_either_side_search_takes_a_win_in_one_and_avoids_a_loss_in_one() {
    let specs = [
        "mcts:iterations=1",
        "mcts:iterations=100",
        "mcts:iterations=20,playout=greedy",
        "mcts:iterations=20,root=halving,amaf=grave,playout=mast",
        "mcts:iterations=20,cutoff=0,minimax=0.5,bias=1",
        "alphabeta:depth=2",
        "alphabeta:depth=2,eval=none",
        "alphabeta:depth=2,quiescence=true,table=deeper",
    ];
    for Table { game, agent } in all_games("7x6") {
        let agents = specs.map(&agent);
        let (mut wins, mut escapes) = ([0; 2], [0; 2]);
        for board in boards(&game, 400).filter(|board| board.count_moves() < 40) {
            let side = board.turn().side();
            let (can_win, index) = (lets_win(&board, side), side.index());
            if can_win && wins[index] < 10 {
                wins[index] += 1;
                for agent in &agents {
                    assert!(
                        is_won_by(&answer(agent, &board, 1), side),
                        "{agent:?} in {game:?} after {board}"
                    );
                }
            } else if !can_win && escapes[index] < 10 {
                let losing = successors(&board)
                    .filter(|next| lets_win(next, side.other()))
                    .count();
                if losing > 0 && losing < board.count_moves() {
                    escapes[index] += 1;
                    for agent in &agents {
                        assert!(
                            !lets_win(&answer(agent, &board, 1), side.other()),
                            "{agent:?} in {game:?} after {board}"
                        );
                    }
                }
            }
        }
        assert!(
            wins.iter().chain(&escapes).all(|&count| count > 0),
            "{game:?}: {wins:?} {escapes:?}"
        );
    }
}

#[test]
fn plain_uct_finds_the_only_winning_move_for_either_side() {
    let Table { game, agent } = table(Pentomino::new(Variant::Shared, "5x5".parse().unwrap()));
    let agent = agent("mcts:iterations=3000,solver=false");
    let wins = |board: &Board, side| is_won_by(board, side);
    let mut seen = [0; 2];
    for board in boards(&game, 300).filter(|board| (3..20).contains(&board.count_moves())) {
        let side = board.turn().side();
        let others_lose =
            successors(&board).all(|next| wins(&next, side) || lets_win(&next, side.other()));
        if others_lose
            && lets_win(&board, side)
            && successors(&board).any(|next| !wins(&next, side))
        {
            seen[side.index()] += 1;
            assert!(wins(&answer(&agent, &board, 1), side), "after {board}");
        }
    }
    assert!(seen[0] > 0 && seen[1] > 0, "{seen:?}");
}

#[test]
fn the_smallest_budgets_give_legal_moves() {
    let specs = [
        "alphabeta:depth=1",
        "alphabeta:nodes=1",
        "alphabeta:ms=1,memory=1",
        "mcts:iterations=1,solver=false",
        "mcts:iterations=1,c=0",
        "mcts:ms=1,memory=1",
        "mcts:ms=0.01,root=halving,reuse=true,minimax=1",
        "mcts:iterations=1,root=halving,reuse=true,amaf=rave,solver=false",
        "alphabeta:nodes=1,quiescence=true",
        "flat:iterations=1",
        "flat:ms=0.01",
        "pns:nodes=1",
        "pns:ms=0.01,memory=1",
    ];
    for Table { game, agent } in all_games("8x8") {
        for agent in specs.map(&agent) {
            assert!(play_game(&game, [&agent, &agent], 1).outcome().is_some());
        }
    }
}

#[test]
fn a_budget_of_nodes_is_passed_by_little_more_than_one_list_of_moves() {
    let Table { game, agent } = table(Pentomino::new(Variant::Shared, "8x8".parse().unwrap()));
    for budget in [1, 3_000, 30_000, 3_000_000] {
        let (mut player, mut board) = (
            agent(&format!("alphabeta:nodes={budget}")).player(),
            game.board(),
        );
        let moves = board.count_moves() as u64;
        player.play(&mut board).unwrap();
        assert!(
            (budget..=budget + 2 * moves).contains(&player.nodes()),
            "{} of {budget}",
            player.nodes()
        );
    }
}

#[test]
fn a_full_tree_goes_on_searching() {
    let Table { game, agent } = table(Hunt::standard(HuntVariant::Large));
    for methods in ["", "amaf=grave,minimax=0.2,reuse=true"] {
        let spec = format!("mcts:iterations=50000,memory=1,{methods}");
        let mut player = agent(&spec).player();
        player.play(&mut game.board()).unwrap();
        assert_eq!(player.nodes(), 50_000);
    }
}

#[test]
fn every_agent_beats_random_in_every_game() {
    for Table { game, agent } in all_games("7x6") {
        let random = agent("random");
        for (spec, games) in [
            ("greedy", 100),
            ("alphabeta:depth=2", 40),
            ("mcts:iterations=200", 40),
            ("flat:iterations=300", 40),
            ("pns:nodes=2000", 40),
        ] {
            let agent = agent(spec);
            let as_first = (0..games)
                .filter(|&seed| is_won_by(&play_game(&game, [&agent, &random], seed), Side::First));
            let as_second = (0..games).filter(|&seed| {
                is_won_by(&play_game(&game, [&random, &agent], seed), Side::Second)
            });
            let wins = (as_first.count() + as_second.count()) as u64;
            assert!(
                10 * wins > 6 * 2 * games,
                "{spec} wins {wins} of {} in {game:?}",
                2 * games
            );
        }
    }
}

#[test]
fn the_first_pick_is_the_piece_with_the_most_placements() {
    for Table { game, agent } in all_games("8x8").into_iter().skip(1).take(3) {
        for spec in ["greedy", "alphabeta:depth=1"] {
            assert_eq!(answer(&agent(spec), &game.board(), 1).to_string(), "P");
        }
    }
}

#[test]
fn ties_are_broken_by_the_seed() {
    let Table { game, agent } = table(Hunt::standard(HuntVariant::Small));
    for spec in [
        "random",
        "greedy:eval=material",
        "alphabeta:depth=2,eval=material",
        "mcts:iterations=1",
    ] {
        let agent = agent(spec);
        let moves: std::collections::HashSet<_> = (0..200)
            .map(|seed| answer(&agent, &game.board(), seed).to_string())
            .collect();
        assert_eq!(moves.len(), 10, "{spec}");
    }
}

#[test]
fn nothing_is_carried_from_one_game_to_the_next() {
    for Table { game, agent } in all_games("6x6") {
        for agent in [
            "alphabeta:nodes=2000",
            "alphabeta:nodes=2000,table=deeper,quiescence=true",
            "mcts:iterations=300",
            "mcts:iterations=100,reuse=true,amaf=grave,playout=mast,root=halving,bias=1",
            "pns:nodes=500",
        ]
        .map(&agent)
        {
            let mut veteran = agent.player();
            for (seed, board) in (0..).zip(boards(&game, 2)) {
                let mut played = board.clone();
                veteran.begin(&board, board.turn(), seed);
                veteran.play(&mut played).unwrap();
                assert_eq!(
                    played.to_string(),
                    answer(&agent, &board, seed).to_string(),
                    "{agent:?}"
                );
            }
        }
    }
}
