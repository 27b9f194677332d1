//! Each method against a plain version of it, or a case worked by hand.

use std::collections::{HashMap, HashSet};

use pardal_core::{Spec, WIN};
use pardal_leopards::{Hunt, Variant};
use pardal_pentomino::Pentomino;

use super::amaf::{Amaf, blend};
use super::playout::{Deed, Playouts, Reward, Tally};
use super::tree::Tree;
use super::*;
use crate::samples::positions;

fn agent_with<G: Game>(game: &G, options: &str, parts: &Parts<G>) -> Mcts<G> {
    let spec = Spec::parse(&format!("mcts:{options}")).unwrap();
    let settings = Settings::read(game, &mut Options::new(&spec, MANUAL).unwrap(), parts);
    Mcts::new(Arc::new(settings.unwrap()))
}

fn searched<G: Game>(game: &G, options: &str, position: &G::Position) -> Mcts<G> {
    let mut agent = agent_with(game, options, &Parts::default());
    agent
        .choose(Turn::new(game, position, &[], &mut Rng::new(1)))
        .unwrap();
    agent
}

fn hunt() -> Hunt {
    Hunt::standard(Variant::Large)
}

/// Positions of a hunt that have a choice of moves and are far from its end.
fn early(game: &Hunt) -> impl Iterator<Item = <Hunt as Game>::Position> {
    (positions(game, 4).into_iter())
        .filter(|position| position.ply() < 8 && game.count_moves(position) > 1)
}

fn root_visits<M: Copy + Eq>(tree: &Tree<M>) -> Vec<u32> {
    tree.children(ROOT)
        .map(|child| tree.visits(child))
        .collect()
}

/// `standard` from 0 to 1, for `side`.
fn share<G: Game>(game: &G, position: &G::Position, side: Side) -> f32 {
    match plain::score(game, position, 0, side) {
        score if score.abs() == WIN => f32::from(score > 0),
        score => 0.5 + 0.5 * score as f32 / (score.abs() + game.scale(0)) as f32,
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}

#[test]
fn a_cutoff_evaluates_after_so_many_plies() {
    let game = hunt();
    for (position, cutoff) in early(&game).zip((0..4).cycle()) {
        let settings = agent_with(&game, &format!("cutoff={cutoff}"), &Parts::default()).settings;
        let reward = Playouts::new(&settings).play(&game, &settings, position, &mut Rng::new(5));
        let (mut end, mut rng) = (position, Rng::new(5));
        for _ in 0..cutoff {
            if game.outcome(&end).is_none() {
                end = plain::after(&game, &end, game.random_move(&end, &mut rng));
            }
        }
        assert_near(
            reward.for_side(Side::Second),
            share(&game, &end, Side::Second),
        );
    }
}

/// The value of `node` for `side` by minimax over the tree, with the evaluation at its leaves.
fn tree_minimax<G: Game>(
    game: &G,
    tree: &Tree<G::Move>,
    node: usize,
    position: &G::Position,
    side: Side,
) -> f32 {
    let values = tree.children(node).map(|child| {
        tree_minimax(
            game,
            tree,
            child,
            &plain::after(game, position, tree.move_to(child)),
            side,
        )
    });
    let best = match game.turn(position).side() == side {
        true => values.reduce(f32::max),
        false => values.reduce(f32::min),
    };
    best.unwrap_or_else(|| share(game, position, side))
}

#[test]
fn implicit_minimax_blends_the_mean_with_minimax_over_the_tree() {
    fn check<G: Game>(game: &G, position: G::Position) {
        let agent = searched(game, "iterations=400,minimax=0.25,solver=false", &position);
        let (tree, side) = (&agent.search.tree, game.turn(&position).side());
        for child in tree.tried(ROOT) {
            let next = plain::after(game, &position, tree.move_to(child));
            let minimax = tree_minimax(game, tree, child, &next, side);
            assert_near(
                tree.value(child).unwrap(),
                0.75 * tree.mean(child) + 0.25 * minimax,
            );
        }
    }
    let game = hunt();
    early(&game).for_each(|position| check(&game, position));
    // Here a side moves twice in a row.
    let draft = Pentomino::new(pardal_pentomino::Variant::Draft, "5x5".parse().unwrap());
    check(&draft, positions(&draft, 1)[9]);
}

#[test]
fn progressive_bias_shares_visits_by_the_evaluation() {
    // With a weight that drowns the means, W H / n is level over the moves.
    let game = hunt();
    for position in early(&game) {
        let agent = searched(
            &game,
            "iterations=300,bias=1000,cutoff=0,c=0,solver=false",
            &position,
        );
        let (tree, side) = (&agent.search.tree, game.turn(&position).side());
        let evaluation = |child| {
            share(
                &game,
                &plain::after(&game, &position, tree.move_to(child)),
                side,
            )
        };
        let total: f32 = tree.children(ROOT).map(evaluation).sum();
        for child in tree.children(ROOT) {
            let (visits, due) = (tree.visits(child) as f32, 300.0 * evaluation(child) / total);
            assert!((visits - due).abs() < 1.5 + 0.1 * due, "{visits} of {due}");
            assert_near(tree.bonus(child) / 1000.0, evaluation(child) / visits);
        }
    }
}

#[test]
fn sequential_halving_gives_the_visits_worked_by_hand() {
    // Ten moves take four rounds: 400 / (4 × 10) = 10 visits each, then 20 for five, then 50 for two,
    // twice.
    let game = Hunt::standard(Variant::Small);
    let agent = searched(
        &game,
        "iterations=400,root=halving,solver=false",
        &game.start(),
    );
    let (tree, mut visits) = (&agent.search.tree, root_visits(&agent.search.tree));
    visits.sort_unstable();
    assert_eq!(visits, [10, 10, 10, 10, 10, 30, 30, 30, 130, 130]);
    let finalists = tree
        .children(ROOT)
        .filter(|&child| tree.visits(child) == 130);
    let best = finalists.map(|child| tree.mean(child)).reduce(f32::max);
    assert_eq!(Some(tree.mean(agent.chosen.unwrap().0)), best);
}

#[test]
fn amaf_counts_each_later_move_once() {
    let game = hunt();
    let moves = plain::moves(&game, &game.start());
    let [a, b, c] = [0, 1, 2].map(|index| Deed::new(&game, moves[index], Side::BOTH[index % 2]));
    let mut amaf = Amaf::new();
    assert_eq!(
        amaf.credit(&[0, 7], &[a, b, c, b, c], Reward::of(Some(Side::First)), 9)
            .unwrap(),
        5
    );
    assert_eq!(amaf.credit(&[0], &[c, b], Reward::of(None), 9), Ok(0));
    let tallies = |amaf: &mut Amaf, node| {
        [a, b, c]
            .map(amaf.below(node))
            .map(|tally| (tally.games, tally.mean))
    };
    assert_eq!(tallies(&mut amaf, 0), [(1, 1.0), (2, 0.25), (2, 0.75)]);
    assert_eq!(tallies(&mut amaf, 7), [(0, 1.0), (1, 0.0), (1, 1.0)]);
    assert_eq!(amaf.keep(&[7]), Ok(2));
    assert_eq!(tallies(&mut amaf, 0), [(0, 1.0), (1, 0.0), (1, 1.0)]);
    assert_eq!(amaf.credit(&[3], &[a, b], Reward::of(None), 1), Ok(1));

    // β = 30 / (30 + 10 + 0.2 × 30 × 10) = 0.3
    assert_near(
        blend(
            0.2,
            10,
            Tally {
                games: 30,
                mean: 0.7,
            },
            0.2,
        ),
        0.7 * 0.2 + 0.3 * 0.7,
    );
}

#[test]
fn a_search_credits_each_iteration_to_the_nodes_that_it_moved_from() {
    let game = hunt();
    let options = "iterations=1,solver=false,amaf=rave";
    let (mut agent, mut rng) = (searched(&game, options, &game.start()), Rng::new(2));
    agent.search.amaf = Amaf::new();
    let mut rewards = HashMap::<(usize, Deed), Vec<f32>>::new();
    for _ in 0..300 {
        let search = &mut agent.search;
        search.iterate(&game, &agent.settings, &game.start(), None, &mut rng);
        let deeds = search.playouts.deeds.clone().unwrap();
        let (mut position, mut path) = (game.start(), vec![ROOT]);
        for (ply, &deed) in deeds.iter().enumerate() {
            let side = game.turn(&position).side();
            let mut moves = plain::moves(&game, &position).into_iter();
            let chosen = moves
                .find(|&one| Deed::new(&game, one, side) == deed)
                .unwrap();
            game.play(&mut position, chosen);
            let mut children = path.get(ply).map_or(0..0, |&node| search.tree.tried(node));
            path.extend(children.find(|&child| search.tree.move_to(child) == chosen));
        }
        let outcome = game.outcome(&position).unwrap();
        for (ply, &node) in path[..path.len() - 1].iter().enumerate() {
            for &deed in HashSet::<&Deed>::from_iter(&deeds[ply..]) {
                let reward = 0.5 + 0.5 * outcome.sign(deed.side()) as f32;
                rewards.entry((node, deed)).or_default().push(reward);
            }
        }
    }
    assert!(rewards.keys().any(|&(node, _)| node != ROOT));
    for ((node, deed), rewards) in rewards {
        let tally = agent.search.amaf.below(node)(deed);
        assert_eq!(tally.games as usize, rewards.len());
        assert_near(
            tally.mean,
            rewards.iter().sum::<f32>() / rewards.len() as f32,
        );
    }
}

/// The child that RAVE or GRAVE should follow from the last of the nodes `above`.
fn plain_grave(
    agent: &mut Mcts<Hunt>,
    game: &Hunt,
    above: &[usize],
    side: Side,
    reference: u32,
) -> usize {
    let (tree, node) = (&agent.search.tree, above[above.len() - 1]);
    let source = above
        .iter()
        .rev()
        .find(|&&node| tree.visits(node) > reference);
    let tally_of = agent.search.amaf.below(*source.unwrap_or(&ROOT));
    let score = |child: usize| {
        let tally = tally_of(Deed::new(game, tree.move_to(child), side));
        let visits = tree.visits(child);
        blend(tree.value(child).unwrap_or(0.0), visits, tally, 0.01)
            + tree.weight(node) * (1.0 / visits.max(1) as f32).sqrt()
    };
    let children = tree.children(node).rev();
    children
        .max_by(|&one, &other| score(one).total_cmp(&score(other)))
        .unwrap()
}

#[test]
fn rave_asks_the_node_itself_and_grave_the_nearest_with_enough_visits() {
    let game = hunt();
    for (options, reference) in [("amaf=rave", 0), ("amaf=grave,amaf-ref=30", 30)] {
        let options = format!("iterations=100,solver=false,amaf-bias=0.01,{options}");
        let (mut agent, mut rng) = (searched(&game, &options, &game.start()), Rng::new(2));
        for _ in 0..200 {
            let (mut above, mut position, mut expected) = (vec![ROOT], game.start(), Vec::new());
            while !agent.search.tree.is_leaf(above[above.len() - 1]) {
                let child = plain_grave(
                    &mut agent,
                    &game,
                    &above,
                    game.turn(&position).side(),
                    reference,
                );
                let tree = &agent.search.tree;
                expected.push((tree.move_to(child), tree.visits(child) + 1));
                game.play(&mut position, tree.move_to(child));
                above.push(child);
            }
            agent
                .search
                .iterate(&game, &agent.settings, &game.start(), None, &mut rng);
            let (tree, mut node) = (&agent.search.tree, ROOT);
            for (chosen, visits) in expected {
                node = tree
                    .tried(node)
                    .find(|&child| tree.move_to(child) == chosen)
                    .unwrap();
                assert_eq!(tree.visits(node), visits, "{options}");
            }
        }
    }
}

#[test]
fn mast_plays_the_move_with_the_best_mean_but_for_a_share_of_epsilon() {
    let game = hunt();
    for epsilon in [0.0, 0.5] {
        let options = format!("playout=mast,epsilon={epsilon}");
        let settings = agent_with(&game, &options, &Parts::default()).settings;
        let (mut playouts, mut rng) = (Playouts::new(&settings), Rng::new(3));
        let (mut totals, mut best_chosen, mut expected) =
            (HashMap::<Deed, [f32; 2]>::new(), 0.0, 0.0);
        let first_moves = plain::moves(&game, &game.start()).into_iter();
        let first_moves: Vec<_> = first_moves
            .map(|chosen| Deed::new(&game, chosen, Side::First))
            .collect();
        for _ in 0..400 {
            playouts.deeds = Some(Vec::new());
            let reward = playouts.play(&game, &settings, game.start(), &mut rng);
            let deeds = playouts.deeds.clone().unwrap();
            let mean = |deed: &Deed| totals.get(deed).map_or(1.0, |[total, games]| total / games);
            let best = first_moves.iter().map(mean).fold(0.0, f32::max);
            let is_best = |deed: &Deed| f32::from(mean(deed) > best - 1e-4);
            let by_luck = first_moves.iter().map(is_best).sum::<f32>() / first_moves.len() as f32;
            best_chosen += is_best(&deeds[0]);
            expected += 1.0 - epsilon + epsilon * by_luck;
            playouts.learn(reward);
            for deed in deeds {
                let [total, games] = totals.entry(deed).or_default();
                (*total, *games) = (*total + reward.for_side(deed.side()), *games + 1.0);
            }
        }
        assert!(
            (best_chosen - expected).abs() <= 50.0 * epsilon,
            "{best_chosen} of {expected}"
        );
    }
}

#[test]
fn mast_learns_within_a_search() {
    // Were its means all left at 1, it would choose as it does with all its moves at random.
    let game = hunt();
    let mut agent = searched(
        &game,
        "iterations=2000,playout=mast,epsilon=0",
        &game.start(),
    );
    let first_deed = |seed| {
        agent.search.playouts.deeds = Some(Vec::new());
        agent
            .search
            .playouts
            .play(&game, &agent.settings, game.start(), &mut Rng::new(seed));
        agent.search.playouts.deeds.as_ref().unwrap()[0].index()
    };
    assert_eq!((0..20).map(first_deed).collect::<HashSet<_>>().len(), 1);
}

/// The moves, visits and values below `node`, in the tree's order.
fn outline<M: Copy + Eq + std::fmt::Debug>(tree: &Tree<M>, node: usize) -> String {
    let children = tree.tried(node).map(|child| {
        format!(
            "({:?} {} {:?} {})",
            tree.move_to(child),
            tree.visits(child),
            tree.value(child),
            outline(tree, child)
        )
    });
    children.collect()
}

#[test]
fn folding_changes_no_search_even_once_the_memory_is_full() {
    let game = Pentomino::new(pardal_pentomino::Variant::Shared, "6x6".parse().unwrap());
    let (mut has_filled, mut has_unfolded) = (false, false);
    for position in positions(&game, 1) {
        for (options, memory) in [("rave", 64), ("grave,c=0", 64), ("grave,cutoff=2", 1)] {
            let mut found = |more: String| {
                let options = format!("iterations=3000,amaf={options},{more}");
                let tree = searched(&game, &options, &position).search.tree;
                let unfolds = |node| {
                    tree.folds(node, tree.children(node).len()) && tree.waiting(node).is_none()
                };
                has_unfolded |= tree.tried(ROOT).any(unfolds);
                has_filled |= tree.room() == 0;
                (outline(&tree, ROOT), tree.room())
            };
            // `reuse` folds nothing, and has half of the memory.
            let plain = found(format!("reuse=true,memory={}", 2 * memory));
            assert_eq!(found(format!("memory={memory}")), plain);
        }
    }
    assert!(has_filled && has_unfolded);
}

#[test]
fn reuse_keeps_the_subtree_of_the_moves_played() {
    fn check<G: Game>(game: &G, options: &str) {
        let mut agent = searched(
            game,
            &format!("iterations=5000,reuse=true,{options}"),
            &game.start(),
        );
        let line = agent.findings(game).unwrap().line[..2].to_vec();
        let position = line.iter().fold(game.start(), |before, &chosen| {
            plain::after(game, &before, chosen)
        });
        let node = agent.search.tree.follow(&line).unwrap();
        let (before, visits) = (
            outline(&agent.search.tree, node),
            agent.search.tree.visits(node),
        );
        assert_eq!(agent.find(game, &game.start(), &line), None);
        agent
            .plant(game, &position, &line, line[0], &mut Rng::new(1))
            .unwrap();
        assert_eq!(outline(&agent.search.tree, ROOT), before);
        assert!(visits > 10 && agent.search.tree.visits(ROOT) == visits);
    }
    for options in ["", "minimax=0.3,cutoff=2", "amaf=grave"] {
        check(&hunt(), options);
    }
    // Nodes with many moves keep the children that they have sampled.
    check(
        &Pentomino::new(pardal_pentomino::Variant::Shared, "11x2".parse().unwrap()),
        "c=0.02,cutoff=1,solver=false",
    );
}

#[test]
fn parts_of_ones_own_take_the_place_of_the_built_in_ones() {
    let game = hunt();
    let visits = |options: &str, parts: Parts<Hunt>| {
        let mut agent = agent_with(
            &game,
            &format!("iterations=300,solver=false,{options}"),
            &parts,
        );
        agent
            .choose(Turn::new(&game, &game.start(), &[], &mut Rng::new(1)))
            .unwrap();
        root_visits(&agent.search.tree)
    };
    let (none, plain) = (Parts::default, visits("", Parts::default()));
    let random = none().with_playout(|game: &Hunt, position, rng| game.random_move(position, rng));
    assert_eq!(visits("", random), plain);
    let first = none().with_playout(|game: &Hunt, position, _| plain::moves(game, position)[0]);
    assert_ne!(visits("", first), plain);

    let even = visits("", none().with_selection(|branch| -(branch.visits as f32)));
    assert!(even.iter().max().unwrap() - even.iter().min().unwrap() <= 1);
    let uct = none().with_selection(|branch| {
        let weight = branch.exploration * libm::logf(branch.parent_visits as f32).sqrt();
        branch.value + weight * (1.0 / branch.visits as f32).sqrt()
    });
    assert_eq!(visits("cutoff=3", uct), visits("cutoff=3", none()));

    let material = none().with_evaluator(game.scale(1), |game: &Hunt, position| {
        game.evaluate(position, 1)
    });
    assert_eq!(
        visits("cutoff=4,bias=1", material),
        visits("cutoff=4,bias=1,eval=material", none())
    );
    assert_ne!(
        visits("cutoff=4,bias=1", none()),
        visits("cutoff=4,bias=1,eval=material", none())
    );
}
