//! Each weight against a plain count of what it weighs.

use pardal_core::{Game, Rng, conformance};
use pardal_leopards::{Hunt, Points, Position, Rules, Variant};

use crate::samples::shipped;

const POSITIONAL: usize = 3;

/// What the weight of this name is multiplied by.
fn count<P: Points>(
    rules: &Rules,
    position: &Position<P>,
    name: &str,
    captures: u32,
    fews_turn: bool,
) -> i32 {
    let letter = |point: usize| match (position.few() >> point & 1, position.many() >> point & 1) {
        (1, _) => 'f',
        (_, 1) => 'm',
        _ => 'o',
    };
    let runs = || {
        (rules.few.slides.iter().map(|run| &run[..])).chain(rules.jumps.iter().map(|run| &run[..]))
    };
    let spell = |run: &[usize]| String::from_iter(run.iter().map(|&point| letter(point)));
    let pattern = |wanted: &str| runs().filter(|run| spell(run) == wanted).count() as i32;
    let starts = |point: usize, wanted: &[&str]| {
        runs().any(|run| run[0] == point && wanted.contains(&&*spell(run)))
    };
    let points = 0..rules.points.len();
    match name {
        "capture" => captures as i32,
        "slide" => pattern("fo") - 2 * position.few().count_ones() as i32,
        "jump" => pattern("fmo"),
        "threat" => (!fews_turn && pattern("fmo") == 1).into(),
        "fork" => (!fews_turn && pattern("fmo") > 1).into(),
        "strike" => (fews_turn && pattern("fmo") == 1).into(),
        "strikes" => (fews_turn && pattern("fmo") > 1).into(),
        "mover" => points
            .filter(|&point| starts(point, &["fo", "fmo"]))
            .count() as i32,
        "base" => 1,
        "turn" => fews_turn.into(),
        "hand" => position.in_hand() as i32,
        "hole" => points
            .filter(|&point| letter(point) == 'o' && !starts(point, &["oo", "of"]))
            .count() as i32,
        _ => pattern(name),
    }
}

fn check<P: Points, G: Game<Position = Position<P>>>(game: &G, rules: &Rules) {
    let (names, mut rng) = (game.weights(POSITIONAL), Rng::new(1));
    let weights: Vec<i32> = names.iter().map(|_| rng.below(201) as i32 - 100).collect();
    let weighted = game.with_weights(POSITIONAL, &weights).unwrap();
    assert!(
        weighted
            .weights(POSITIONAL)
            .iter()
            .map(|(_, weight)| weight)
            .eq(&weights)
    );
    assert_eq!(weighted.weights(0), game.weights(0));
    for _ in 0..20 {
        let mut position = game.start();
        while game.outcome(&position).is_none() {
            let fews_turn = game.turn(&position).side() == rules.few.side;
            let term = |((name, _), weight): (&(&str, i32), &i32)| {
                weight * count(rules, &position, name, game.captures(&position), fews_turn)
            };
            let sum: i32 = names.iter().zip(&weights).map(term).sum();
            let expected = if fews_turn { sum } else { -sum };
            assert_eq!(
                weighted.evaluate(&position, POSITIONAL),
                expected,
                "{position:?}"
            );
            let chosen = game.random_move(&position, &mut rng);
            game.play(&mut position, chosen);
        }
    }
    let heaviest = game
        .with_weights(POSITIONAL, &vec![1000; names.len()])
        .unwrap();
    assert_eq!(conformance::check(&heaviest, 3), Ok(()));
}

#[test]
fn positional_is_the_weighted_sum_of_its_counts() {
    let large = Hunt::standard(Variant::Large);
    check(&large, large.rules());
    for name in ["bagh-chal", "fox-and-geese"] {
        let game = shipped(name);
        check(&game, game.rules());
    }
}
