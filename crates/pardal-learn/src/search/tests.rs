//! The search against plain minimax, and against cases worked by hand.

use std::sync::Arc;

use pardal_core::{Estimate, GameHandle, Rng, Side, WIN};
use pardal_leopards::Hunt;
use pardal_pentomino::{Pentomino, Variant};

use super::*;
use crate::network::shapes;
use crate::samples::{hunt, network, positions};
use crate::{Layer, Network};

fn search<G: Game>(game: &GameHandle, network: Arc<Network>) -> Search<G> {
    Search::new(Appraiser::new(network, Lens::of(game)), 1.5)
}

/// One that values every position at 0, and gives each action its logit.
fn blind(game: &GameHandle, logit: impl Fn(usize) -> f32) -> Arc<Network> {
    let layer =
        |[outputs, inputs]: [usize; 2]| Layer::new(vec![0.0; outputs * inputs], vec![0.0; outputs]);
    let mut layers = Vec::from_iter(shapes(game, &[1]).unwrap().into_iter().map(layer));
    layers[1].biases = (0..game.actions()).map(logit).collect();
    Arc::new(Network::from_floats(game, &layers).unwrap())
}

/// 1, 0 or -1 for `side`, in a game that has at most 12 plies left.
fn result<G: Game>(game: &G, position: &G::Position, side: Side) -> i32 {
    plain::minimax(game, position, 0, side, 12) / (WIN - 100)
}

#[test]
fn a_search_to_the_end_proves_what_minimax_gives() {
    fn check<G: Game>(handle: &GameHandle, is_late: impl Fn(&G::Position) -> bool) -> [usize; 3] {
        let (game, mut results) = (handle.game::<G>().unwrap(), [0; 3]);
        let mut search = search::<G>(handle, network(handle, 1));
        for position in positions(game, 40).into_iter().filter(is_late) {
            search.start(game, &position);
            while !search.is_over() {
                search.simulate(game, &position);
            }
            let side = game.turn(&position).side();
            let expected = result(game, &position, side);
            assert_eq!(search.estimate().proven.unwrap().sign(side), expected);
            assert_eq!(
                result(
                    game,
                    &plain::after(game, &position, search.best_move()),
                    side
                ),
                expected
            );
            results[(expected + 1) as usize] += 1;
        }
        results
    }
    let [_, drawn, won] = check::<Hunt>(&hunt(16), |position| position.ply() >= 12);
    assert!(drawn > 0 && won > 0);
    // Here a side moves twice in a row.
    let draft = Pentomino::new(Variant::Draft, "5x3".parse().unwrap());
    let handle = GameHandle::new("draft", draft, None);
    let draft = handle.game::<Pentomino>().unwrap();
    let is_late =
        |position: &_| draft.count_moves(position) == 1 || draft.count_moves(position) > 12;
    let [lost, _, won] = check::<Pentomino>(&handle, is_late);
    assert!(lost > 0 && won > 0);
}

#[test]
fn a_search_that_stops_anywhere_claims_only_what_is_true() {
    /// How many moves were said to lose, to draw and to win.
    fn check<G: Game>(handle: &GameHandle, is_late: impl Fn(&G::Position) -> bool) -> [usize; 3] {
        let (game, mut claims) = (handle.game::<G>().unwrap(), [0; 3]);
        for (seed, position) in (0..).zip(positions(game, 40).into_iter().filter(is_late)) {
            let side = game.turn(&position).side();
            let mut search = search::<G>(handle, network(handle, seed));
            search.exploration = [0.0, 1.5, 100.0][seed as usize % 3];
            search.judge.turn_board(&mut Rng::new(seed));
            search.start(game, &position);
            search.take_any_win(game, &position);
            let truth = |&chosen: &G::Move| {
                let after = plain::after(game, &position, chosen);
                (chosen, result(game, &after, side))
            };
            let truths = Vec::from_iter(search.tree.edges(ROOT).map(|edge| truth(&edge.chosen)));
            let truth = |chosen| truths.iter().find(|known| known.0 == chosen).unwrap().1;
            let claim = |estimate: Option<Estimate>| Some(estimate?.proven?.sign(side));
            for _ in 0..200 {
                for candidate in search.findings().moves {
                    if let Some(claim) = claim(candidate.estimate) {
                        assert_eq!(claim, truth(candidate.chosen), "seed {seed}");
                        assert!(claim < 1 || truth(search.best_move()) == 1, "seed {seed}");
                        claims[(claim + 1) as usize] += 1;
                    }
                }
                if let Some(claim) = claim(Some(search.estimate())) {
                    assert_eq!(claim, truth(search.best_move()), "seed {seed}");
                    let value = truths.iter().map(|&(_, truth)| truth).max();
                    assert_eq!(Some(claim), value, "seed {seed}");
                }
                if search.is_over() {
                    break;
                }
                search.simulate(game, &position);
            }
        }
        claims
    }
    let claims = check::<Hunt>(&hunt(16), |position| position.ply() >= 10);
    assert!(claims.iter().all(|&count| count > 0), "{claims:?}");
    let draft = Pentomino::new(Variant::Draft, "5x3".parse().unwrap());
    let handle = GameHandle::new("draft", draft, None);
    let draft = handle.game::<Pentomino>().unwrap();
    let is_late =
        |position: &_| draft.count_moves(position) == 1 || draft.count_moves(position) > 12;
    let [lost, _, won] = check::<Pentomino>(&handle, is_late);
    assert!(lost > 0 && won > 0);
}

#[test]
fn with_level_values_the_visits_follow_the_policy() {
    let handle = hunt(200);
    let game = handle.game::<Hunt>().unwrap();
    // Of the ten first moves, the fourth is eleven times as likely as each other: 55% against 5%.
    // With a fifth spread evenly, the priors are 46% and 6%.
    let logit = |action| if action == 3 { 11f32.ln() } else { 0.0 };
    let mut search = search::<Hunt>(&handle, blind(&handle, logit));
    search.start(game, &game.start());
    assert_eq!(game.action(search.best_move()), 3);
    (0..200).for_each(|_| search.simulate(game, &game.start()));
    for edge in search.tree.edges(ROOT) {
        let due = if game.action(edge.chosen) == 3 {
            92
        } else {
            12
        };
        assert!(
            edge.visits.abs_diff(due) <= 2 + due / 10,
            "{} for {due}",
            edge.visits
        );
    }
}

#[test]
fn a_search_that_forgets_hidden_units_finds_the_same() {
    let handle = hunt(200);
    let game = handle.game::<Hunt>().unwrap();
    let [whole, forgetful] = [usize::MAX, 5].map(|room| {
        let mut search = search::<Hunt>(&handle, network(&handle, 3));
        search.judge.room = room;
        search.start(game, &game.start());
        (0..300).for_each(|_| search.simulate(game, &game.start()));
        let edges = (0..search.tree.edges.len()).map(|place| search.tree.edges.get(place));
        Vec::from_iter(edges.map(|edge| (edge.prior, edge.visits, edge.value)))
    });
    assert_eq!(whole, forgetful);
}

#[test]
fn a_symmetry_shows_the_network_the_image_of_the_position() {
    let handle = hunt(200);
    let (game, mirror) = (handle.game::<Hunt>().unwrap(), &handle.symmetries()[1]);
    let [mut direct, mut turned] = [(); 2].map(|()| search::<Hunt>(&handle, network(&handle, 2)));
    let seed = (0..).find(|&seed| Rng::new(seed).below(2) == 1).unwrap();
    turned.judge.turn_board(&mut Rng::new(seed));
    let (mut position, mut image, mut rng) = (game.start(), game.start(), Rng::new(3));
    while game.outcome(&position).is_none() {
        turned.start(game, &position);
        direct.start(game, &image);
        assert_eq!(turned.estimate(), direct.estimate());
        assert_eq!(
            mirror.actions[game.action(turned.best_move())],
            game.action(direct.best_move())
        );
        let chosen = game.random_move(&position, &mut rng);
        game.play(&mut position, chosen);
        game.play(
            &mut image,
            game.action_move(mirror.actions[game.action(chosen)])
                .unwrap(),
        );
    }
}

#[test]
fn the_gumbel_root_tries_many_moves_within_its_simulations() {
    fn check<G: Game>(handle: &GameHandle) {
        let game = handle.game::<G>().unwrap();
        let mut search = search::<G>(handle, network(handle, 1));
        for simulations in (2..70).chain([400]) {
            search.improve(game, &game.start(), simulations, &mut Rng::new(1));
            let made = search.tree.nodes[ROOT].visits as usize - 1;
            assert!(simulations.checked_sub(made).is_some_and(|left| left <= 1));
            let tried = search.tree.edges(ROOT).filter(|edge| edge.visits > 0);
            let due = simulations.min(16).max(simulations / 3);
            assert_eq!(tried.count(), due.min(game.count_moves(&game.start())));
        }
    }
    check::<Hunt>(&hunt(200));
    let many_moves = Pentomino::new(Variant::Shared, "8x8".parse().unwrap());
    check::<Pentomino>(&GameHandle::new("pentomino", many_moves, None));
}

#[test]
fn the_gumbel_root_draws_from_the_policy_and_improves_on_it() {
    let handle = hunt(16);
    let (game, mut rng) = (handle.game::<Hunt>().unwrap(), Rng::new(4));
    let logit = |action| if action == 3 { 11f32.ln() } else { 0.0 };
    let mut search = search::<Hunt>(&handle, blind(&handle, logit));
    let lessons =
        Vec::from_iter((0..1000).map(|_| search.improve(game, &game.start(), 2, &mut rng)));
    let likeliest = lessons
        .iter()
        .filter(|lesson| game.action(lesson.drawn.0) == 3);
    assert!(likeliest.count().abs_diff(460) < 50);

    let (mut before, mut after) = (0.0, 0.0);
    for position in positions(game, 200)
        .iter()
        .filter(|position| position.ply() >= 13)
    {
        let lesson = search.improve(game, position, 32, &mut rng);
        let side = game.turn(position).side();
        let loss = |chosen| {
            (result(game, position, side)
                - result(game, &plain::after(game, position, chosen), side)) as f32
        };
        before += search
            .tree
            .edges(ROOT)
            .map(|edge| edge.prior * loss(edge.chosen))
            .sum::<f32>();
        after += lesson
            .policy
            .iter()
            .map(|&(chosen, share)| share * loss(chosen))
            .sum::<f32>();
    }
    assert!(after < before / 4.0, "{after} {before}");
}
