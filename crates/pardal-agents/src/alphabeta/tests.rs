use pardal_core::{MAX_EVALUATION, Rng, WIN, plain};
use pardal_leopards::{Hunt, Variant as HuntVariant};
use pardal_pentomino::{Pentomino, Variant};

use super::*;
use crate::samples::positions;

fn agent<G: Game>(game: &G, depth: u8, evaluation: usize, memory: usize) -> AlphaBeta<G> {
    let judge = Arc::new(Judge::new(game, evaluation));
    AlphaBeta::new(Limit::Depth(depth), judge, Style::default(), memory)
}

impl<G: Game> AlphaBeta<G> {
    fn best(&mut self, game: &G, position: &G::Position, rng: &mut Rng) -> (G::Move, i32) {
        let chosen = self.choose(Turn::new(game, position, &[], rng)).unwrap();
        (chosen, self.estimate().unwrap().score.unwrap())
    }
}

/// Unpruned minimax by the agent's evaluation. With quiescence, the side on turn at the last ply
/// and beyond may capture or stop.
fn minimax<G: Game>(
    game: &G,
    agent: &AlphaBeta<G>,
    position: &G::Position,
    side: Side,
    depth: u8,
) -> i32 {
    let standing = agent.judge.score(game, position, side);
    if game.outcome(position).is_some() || (depth == 0 && !agent.style.quiescence) {
        return standing;
    }
    let values = plain::moves(game, position)
        .into_iter()
        .filter_map(|chosen| {
            let next = plain::after(game, position, chosen);
            (depth > 0 || game.captures(&next) > game.captures(position)).then(|| {
                let value = minimax(game, agent, &next, side, depth.saturating_sub(1));
                value - value.signum() * i32::from(value.abs() > MAX_EVALUATION)
            })
        });
    let values = values.chain((depth == 0).then_some(standing));
    match game.turn(position).side() == side {
        true => values.max().unwrap(),
        false => values.min().unwrap(),
    }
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
        (minimax(game, agent, &next, side, depth - 1), lot, chosen)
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
            assert_equals_minimax(&game, &positions, agent(&game, depth, evaluation, 1 << 20));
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
        assert_equals_minimax(&game, &positions, agent(&game, 8, 0, memory));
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
                agent(&game, depth, usize::from(depth % 2), 1 << 20),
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
    let value = |position| {
        agent(&game, 6, 0, 0)
            .best(&game, position, &mut Rng::new(0))
            .1
    };
    assert_ne!(
        value(&positions[15]),
        value(&positions[39]),
        "the cap must matter to this board"
    );

    // Both orders, so that each finds the other's entries in the table.
    let reversed: Vec<_> = positions.iter().rev().copied().collect();
    for depth in 2..=7 {
        assert_equals_minimax(&game, &positions, agent(&game, depth, 0, 1 << 20));
        assert_equals_minimax(&game, &reversed, agent(&game, depth, 0, 1 << 20));
    }
}

fn configured<G: Game>(
    game: &G,
    depth: u8,
    eval: &str,
    parts: &Parts<G>,
    style: Style,
) -> AlphaBeta<G> {
    let spec = pardal_core::Spec::parse(&format!("alphabeta:{eval}")).unwrap();
    let judge = Judge::read(game, &mut Options::new(&spec, MANUAL).unwrap(), parts).unwrap();
    AlphaBeta::new(Limit::Depth(depth), judge, style, 1 << 20)
}

fn values<G: Game>(game: &G, positions: &[G::Position], mut agent: AlphaBeta<G>) -> Vec<i32> {
    let value = |position| agent.best(game, position, &mut Rng::new(0)).1;
    positions.iter().map(value).collect()
}

#[test]
fn the_tests_minimax_is_the_plain_one() {
    let game = Hunt::standard(HuntVariant::Large);
    for position in positions(&game, 2) {
        assert_eq!(
            minimax(&game, &agent(&game, 3, 1, 0), &position, Side::First, 3),
            plain::minimax(&game, &position, 1, Side::First, 3)
        );
    }
}

#[test]
fn quiescence_equals_minimax_that_goes_on_with_captures() {
    let mut changed = 0;
    let style = Style {
        quiescence: true,
        ..Style::default()
    };
    for game in [
        Hunt::standard(HuntVariant::Large),
        Hunt::new(HuntVariant::Small, 7, 21).unwrap(),
    ] {
        let positions = positions(&game, 6);
        for depth in 1..=4 {
            let quiet = || configured(&game, depth, "eval=material", &Parts::default(), style);
            assert_equals_minimax(&game, &positions, quiet());
            changed += usize::from(
                values(&game, &positions, quiet())
                    != values(&game, &positions, agent(&game, depth, 1, 0)),
            );
        }
    }
    assert!(changed >= 2);

    // Only in a chain does one capture follow another.
    let spec = pardal_core::Spec::parse("bagh-chal:jumps=chain,max-plies=50").unwrap();
    let mut files = pardal_leopards::GameFile::shipped().iter();
    let (_, file) = files
        .find(|(_, file)| file.source().name == spec.name())
        .unwrap();
    let game = file.game(&spec).unwrap();
    for depth in 1..=2 {
        let quiet = configured(&game, depth, "eval=material", &Parts::default(), style);
        assert_equals_minimax(&game, &positions(&game, 8), quiet);
    }
}

#[test]
fn with_no_evaluation_only_results_count() {
    let game = Hunt::standard(HuntVariant::Small);
    let positions = positions(&game, 6);
    for depth in 1..=5 {
        let blind = || {
            configured(
                &game,
                depth,
                "eval=none",
                &Parts::default(),
                Style::default(),
            )
        };
        assert_equals_minimax(&game, &positions, blind());
        let (results, others): (Vec<i32>, _) =
            (values(&game, &positions, blind()).into_iter()).partition(|&value| value != 0);
        assert!(!results.is_empty() && !others.is_empty());
        assert!(results.iter().all(|value| value.abs() >= WIN - 5));
    }
}

#[test]
fn an_evaluator_of_ones_own_is_searched_as_the_games_is() {
    let game = Hunt::standard(HuntVariant::Large);
    let positions = positions(&game, 3);
    let parts =
        Parts::default().with_evaluator(1, |game: &Hunt, position| game.evaluate(position, 2));
    let own = configured(&game, 4, "", &parts, Style::default());
    assert_eq!(
        values(&game, &positions, own),
        values(&game, &positions, agent(&game, 4, 2, 0))
    );
}

#[test]
fn a_deeper_entry_answers_a_shallower_question() {
    let (game, mut changed) = (Hunt::standard(HuntVariant::Large), 0);
    let style = Style {
        uses_deeper: true,
        ..Style::default()
    };
    for position in positions(&game, 3)
        .into_iter()
        .filter(|position| game.count_moves(position) > 1)
    {
        let exact = |depth| {
            agent(&game, depth, 0, 1 << 20)
                .best(&game, &position, &mut Rng::new(0))
                .1
        };
        let mut agent = configured(&game, 3, "", &Parts::default(), style);
        let mut value = |depth| {
            agent.limit = Limit::Depth(depth);
            agent.best(&game, &position, &mut Rng::new(0)).1
        };
        // No position comes back within three plies, so the table has nothing deeper at first.
        assert_eq!(value(3), exact(3));
        // Each move's entry then holds its exact value from two plies deeper, or a bound on it.
        let deep = value(5);
        if value(3) != exact(3) {
            changed += usize::from(value(3) == deep);
        }
    }
    assert!(changed >= 10, "{changed}");
}

#[test]
fn deeper_entries_prove_nothing_false_and_miss_no_result() {
    let game = Hunt::new(HuntVariant::Small, 7, 31).unwrap();
    let style = Style {
        uses_deeper: true,
        ..Style::default()
    };
    let (mut deeper, mut proven) = (configured(&game, 9, "", &Parts::default(), style), 0);
    for position in positions(&game, 20).iter().rev() {
        let mut exact = agent(&game, 9, 0, 1 << 20);
        let [winner, expected] = [&mut deeper, &mut exact].map(|agent| {
            agent.best(&game, position, &mut Rng::new(0));
            agent.estimate().unwrap().proven.map(|result| result.winner)
        });
        assert_eq!(winner, expected, "{position:?}");
        proven += usize::from(winner.is_some());
    }
    assert!(proven > 20);
}

#[test]
fn a_width_saves_nodes_and_one_that_holds_all_moves_changes_no_value() {
    let game = Hunt::standard(HuntVariant::Large);
    let positions = positions(&game, 3);
    let within = |width| {
        configured(
            &game,
            5,
            "",
            &Parts::default(),
            Style {
                width: Some(width),
                ..Style::default()
            },
        )
    };
    let mut agent = within(100);
    for position in positions.iter().filter(|own| game.count_moves(own) > 1) {
        let (_, value) = agent.best(&game, position, &mut Rng::new(0));
        assert_eq!(
            value,
            expected(&game, position, &agent, 0).1,
            "{position:?}"
        );
    }
    let [narrow, wide] = [1, 100].map(|width| {
        let mut agent = within(width);
        agent.best(&game, &game.start(), &mut Rng::new(0));
        agent.nodes
    });
    assert!(3 * narrow < wide, "{narrow} and {wide}");
}
