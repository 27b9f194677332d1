//! Seeded random files, against the plain rules, the conformance harness and plain minimax.

use pardal_core::{Control, Game, Oracle, Rng, Side, conformance, plain};
use pardal_placement::{PlacementSolver, Placing, Position};

use crate::model::{Model, State};
use crate::read;

fn games(seed: u64, size: [usize; 2], holes: f64) -> impl Iterator<Item = (Model, Placing)> {
    let mut rng = Rng::new(seed);
    let models = std::iter::repeat_with(move || Model::random(&mut rng, size, holes));
    models.filter_map(|model| read(&model.file()).ok().map(|game| (model, game)))
}

/// Small boards, those of several words, and those too sparse to be numbered as a rectangle.
fn of_every_size(seed: u64) -> impl Iterator<Item = (Model, Placing)> {
    let large = games(seed, [12, 13], 0.2)
        .take(4)
        .chain(games(seed, [20, 16], 0.55).take(4));
    games(seed, [5, 5], 0.1).take(100).chain(large)
}

#[test]
fn moves_turns_and_results_are_those_of_the_plain_rules() {
    let mut rng = Rng::new(1);
    for (model, game) in of_every_size(1) {
        let (mut position, mut state, file) = (game.start(), State::default(), model.file());
        while let Ok(side) = model.turn(&state) {
            let mut found = Vec::from_iter(
                plain::moves(&game, &position)
                    .into_iter()
                    .map(|chosen| plain::move_text(&game, chosen)),
            );
            found.sort();
            let expected = model.moves(&state, side);
            assert!(found.iter().eq(expected.keys()), "{file}");
            assert_eq!(game.turn(&position).index(), side, "{file}");
            let chosen = game.random_move(&position, &mut rng);
            state.lay(side, &expected[&plain::move_text(&game, chosen)]);
            game.play(&mut position, chosen);
        }
        assert_eq!(
            game.outcome(&position)
                .map(|outcome| outcome.sign(Side::First)),
            model.turn(&state).err(),
            "{file}"
        );
    }
}

#[test]
fn they_pass_the_conformance_harness() {
    for (model, game) in games(2, [5, 5], 0.1)
        .take(60)
        .chain(games(2, [20, 15], 0.75).take(2))
    {
        assert_eq!(conformance::check(&game, 2), Ok(()), "{}", model.file());
    }
}

/// What `first` gets, unless that takes more positions than are `left`.
fn minimax(game: &Placing, position: &Position, left: &mut u32) -> Option<i32> {
    *left = left.checked_sub(1)?;
    if let Some(outcome) = game.outcome(position) {
        return Some(outcome.sign(Side::First));
    }
    let (sign, mut best) = ([1, -1][game.turn(position).index()], -1);
    for chosen in plain::moves(game, position) {
        if best < 1 {
            best = best.max(sign * minimax(game, &plain::after(game, position, chosen), left)?);
        }
    }
    Some(sign * best)
}

#[test]
fn values_and_best_moves_are_those_of_plain_minimax() {
    let (mut rng, mut results, control) = (Rng::new(3), [0; 3], Control::default());
    for (model, game) in of_every_size(3).chain(games(4, [5, 4], 0.05).take(150)) {
        let (solver, mut line) = (PlacementSolver::new(&game), vec![game.start()]);
        while let Some(last) = line.last().filter(|last| game.outcome(last).is_none()) {
            line.push(plain::after(&game, last, game.random_move(last, &mut rng)));
        }
        for position in line.iter().rev().skip(1) {
            let Some(expected) = minimax(&game, position, &mut 20_000) else {
                break;
            };
            let (value, best) = solver.best(&game, position, &control).unwrap();
            let kept = minimax(&game, &plain::after(&game, position, best), &mut 10_000_000);
            assert_eq!(
                (value.sign(Side::First), kept),
                (expected, Some(expected)),
                "{}",
                model.file()
            );
            results[(expected + 1) as usize] += 1;
        }
    }
    assert!(results.iter().all(|&count| count > 30), "{results:?}");
}
