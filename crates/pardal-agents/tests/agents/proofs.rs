//! Proof-number search and pentomino's endgame, against a plain search to the end.

use pardal_core::{Board, Game, Side};
use pardal_leopards::{Hunt, Variant as HuntVariant};
use pardal_pentomino::{Grid, Pentomino, Variant};

use crate::support::{Table, boards, successors, table};

/// 1, 0 or -1 for `side` under best play.
fn solve(board: &Board, side: Side) -> i32 {
    if let Some(outcome) = board.outcome() {
        return outcome.sign(side);
    }
    let (mover, mut best) = (board.turn().side(), -1);
    for next in successors(board) {
        best = best.max(solve(&next, mover));
        if best == 1 {
            break;
        }
    }
    if mover == side { best } else { -best }
}

#[test]
fn pns_proves_wins_draws_and_losses_and_keeps_them() {
    let placing = |variant, grid: &str| table(Pentomino::new(variant, grid.parse().unwrap()));
    let mut seen = [0; 3];
    for (Table { game, agent }, from_ply) in [
        (placing(Variant::Shared, "6x5"), 2),
        (placing(Variant::Draft, "4x4"), 10),
        (table(Hunt::new(HuntVariant::Small, 7, 18).unwrap()), 12),
    ] {
        for board in
            boards(&game, 25).filter(|board| board.plies() >= from_ply && board.count_moves() > 1)
        {
            let side = board.turn().side();
            let value = solve(&board, side);
            seen[(value + 1) as usize] += 1;
            for spec in ["pns:nodes=1e9", "pns:nodes=1e9,endgame=false"] {
                let (mut player, mut next) = (agent(spec).player(), board.clone());
                player.play(&mut next).unwrap();
                let proven = player.estimate().unwrap().proven.unwrap();
                assert_eq!(
                    [proven.sign(side), solve(&next, side)],
                    [value; 2],
                    "{spec} after {board}"
                );
            }
        }
    }
    assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn pns_first_tries_the_move_that_leaves_the_fewest_replies() {
    let Table { game, agent } = table(Pentomino::new(Variant::Shared, Grid::STANDARD));
    for mut board in boards(&game, 3).filter(|board| (1..4).contains(&board.plies())) {
        let fewest = successors(&board).map(|next| next.count_moves()).min();
        agent("pns:nodes=1").player().play(&mut board).unwrap();
        assert_eq!(Some(board.count_moves()), fewest);
    }
}

#[test]
fn the_endgame_agrees_with_the_tree_and_saves_nodes() {
    let rules = Pentomino::new(Variant::Shared, Grid::STANDARD);
    let Table { game, agent } = table(rules.clone());
    let (mut lost, mut wide, mut nodes) = (0, 0, [0; 2]);
    for board in boards(&game, 60).filter(|board| (2..=140).contains(&board.count_moves())) {
        let position = board.position::<Pentomino>().unwrap();
        let endgame = rules.endgame(position);
        assert_eq!(endgame.is_some(), board.count_moves() <= 128);
        for (nodes, spec) in nodes
            .iter_mut()
            .zip(["pns:nodes=1e9", "pns:nodes=1e9,endgame=false"])
        {
            let mut player = agent(spec).player();
            player.play(&mut board.clone()).unwrap();
            let winner = player.estimate().unwrap().proven.unwrap().winner;
            assert!(
                endgame.is_none_or(|endgame| endgame.winner == winner),
                "after {board}"
            );
            lost += usize::from(winner != Some(board.turn().side()));
            *nodes += player.nodes();
        }
        wide += usize::from(board.count_moves() > 64);
    }
    assert!(
        lost > 20 && wide > 20 && 2 * nodes[0] < nodes[1],
        "{lost} {wide} {nodes:?}"
    );
}
