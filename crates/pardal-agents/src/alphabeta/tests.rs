use pardal_core::{MAX_EVALUATION, plain};
use pardal_leopards::{Hunt, Variant as HuntVariant};
use pardal_pentomino::{Pentomino, Variant};

use super::*;
use crate::samples::positions;

fn agent<G: Game>(depth: u8, evaluation: usize, memory: usize) -> AlphaBeta<G> {
    AlphaBeta::new(Limit::Depth(depth), evaluation, memory)
}

/// The seeded choice and the value that plain minimax gives.
fn expected<G: Game>(
    game: &G,
    position: &G::Position,
    agent: &AlphaBeta<G>,
    seed: u64,
) -> (G::Move, i32) {
    let Limit::Depth(depth) = agent.limit else {
        panic!("a budget has no one depth")
    };
    let side = game.turn(position).side();
    let moves = plain::moves(game, position);
    let mut lots: Vec<usize> = (0..moves.len()).collect();
    Rng::new(seed).shuffle(&mut lots);
    let values = moves.into_iter().zip(lots).map(|(chosen, lot)| {
        let next = plain::after(game, position, chosen);
        (
            plain::minimax(game, &next, agent.evaluation, side, u32::from(depth) - 1),
            lot,
            chosen,
        )
    });
    let (value, _, chosen) = values.min_by_key(|&(value, lot, _)| (-value, lot)).unwrap();
    let one_more_ply = if value.abs() > MAX_EVALUATION {
        value.signum()
    } else {
        0
    };
    (chosen, value - one_more_ply)
}

/// One agent searches all the positions, so its table holds whatever the earlier ones left there.
fn assert_equals_minimax<G: Game>(game: &G, positions: &[G::Position], mut agent: AlphaBeta<G>) {
    let mut compared = 0;
    for (seed, position) in (0..)
        .zip(positions)
        .filter(|(_, position)| game.count_moves(position) > 1)
    {
        let found = agent.best(game, position, &mut Rng::new(seed));
        assert_eq!(
            found,
            expected(game, position, &agent, seed),
            "{position:?} with {:?}",
            agent.limit
        );
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
fn equals_minimax_in_the_hunts() {
    for &variant in HuntVariant::ALL {
        let game = Hunt::standard(variant);
        let positions = positions(&game, 4);
        for depth in 1..=5 {
            let evaluation = usize::from(depth) % game.evaluations().len();
            assert_equals_minimax(&game, &positions, agent(depth, evaluation, 1 << 20));
        }
    }
}

#[test]
fn equals_minimax_deep_down_with_a_table_that_overflows() {
    let game = Hunt::standard(HuntVariant::Small);
    let positions: Vec<_> = positions(&game, 8)
        .into_iter()
        .filter(|position| position.in_hand() == 0)
        .collect();
    for memory in [0, 1 << 20] {
        assert_equals_minimax(&game, &positions, agent(8, 0, memory));
    }
}

#[test]
fn equals_minimax_when_a_side_moves_twice_in_a_row() {
    for &variant in Variant::ALL {
        let game = Pentomino::new(variant, "5x4".parse().unwrap());
        let positions = positions(&game, 3);
        for depth in 1..=4 {
            assert_equals_minimax(
                &game,
                &positions,
                agent(depth, usize::from(depth % 2), 1 << 20),
            );
        }
    }
    let draft = Variant::Draft;
    assert_eq!(draft.seat(11), draft.seat(12));
}

#[test]
fn equals_minimax_on_one_board_far_from_and_near_the_cap() {
    let game = Hunt::new(HuntVariant::Small, 7, 41).unwrap();
    let mut position = game.start();
    let mut positions = Vec::new();
    let dropping = "b3 c3 b3-b2 a3 b2-b1 c2 b1-b2 a2 b2-b1 b0 b1-b2 a1 b2-b1 c1";
    let shuffling = "b1-b2 a3-b3 b2-b1 b3-a3";
    for text in dropping
        .split(' ')
        .chain(shuffling.split(' ').cycle().take(26))
    {
        position = plain::after(&game, &position, game.parse_move(&position, text).unwrap());
        positions.push(position);
    }
    let value = |position| agent(6, 0, 0).best(&game, position, &mut Rng::new(0)).1;
    assert_ne!(
        value(&positions[15]),
        value(&positions[39]),
        "the cap must matter to this board"
    );

    // Both orders, so that each finds the other's entries in the table.
    let reversed: Vec<_> = positions.iter().rev().copied().collect();
    for depth in 2..=7 {
        assert_equals_minimax(&game, &positions, agent(depth, 0, 1 << 20));
        assert_equals_minimax(&game, &reversed, agent(depth, 0, 1 << 20));
    }
}
