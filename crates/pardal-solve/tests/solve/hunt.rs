//! The retrograde solver against the reference values, plain minimax and its own definition.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use pardal_core::{
    Control, Game, GameHandle, MAX_EVALUATION, Oracle, Rng, Side, Spec, Value, WIN, plain,
};
use pardal_leopards::{GameFile, Hunt, Position, Variant};
use pardal_solve::HuntOracle;

const VARIANTS: [Variant; 3] = [Variant::Small, Variant::LenChoa, Variant::Large];

/// The reference values ignore the move cap.
static UNCAPPED: LazyLock<[(Hunt, Arc<HuntOracle>); 3]> = LazyLock::new(|| {
    VARIANTS.map(|variant| {
        let game = Hunt::new(variant, Hunt::standard(variant).leopards(), 10_000).unwrap();
        let oracle = Arc::new(HuntOracle::new(&game));
        (game, oracle)
    })
});

/// Every position of a random game, the last included.
fn random_game(game: &Hunt, rng: &mut Rng) -> Vec<Position> {
    let next = |position: &Position| {
        let unfinished = game.outcome(position).is_none();
        unfinished.then(|| plain::after(game, position, game.random_move(position, rng)))
    };
    std::iter::successors(Some(game.start()), next).collect()
}

/// Those that can be reached, finished ones included, with no ply counter and no symmetry.
fn count_positions(game: &Hunt) -> usize {
    let (mut seen, mut reached) = (HashSet::new(), vec![game.start()]);
    while !reached.is_empty() {
        reached.retain(|position| seen.insert(game.key(position, 0)));
        let children = |position: Position| {
            let moves = plain::moves(game, &position).into_iter();
            moves.map(move |chosen| plain::after(game, &position, chosen))
        };
        reached = reached.into_iter().flat_map(children).collect();
    }
    seen.len()
}

fn values_after(game: &Hunt, oracle: &HuntOracle, position: &Position) -> Vec<Value> {
    let moves = plain::moves(game, position).into_iter();
    moves
        .map(|chosen| {
            oracle
                .value(&plain::after(game, position, chosen), &Control::default())
                .unwrap()
        })
        .collect()
}

#[test]
fn the_reference_positions_have_their_winner_and_distance() {
    for (game, oracle) in &*UNCAPPED {
        let name = game.variant().manual().name;
        let handle = GameHandle::new(name, game.clone(), Some(oracle.clone()));
        let rows = include_str!("../data/solved.csv")
            .lines()
            .map(|line| line.split(',').collect::<Vec<_>>());
        let rows: Vec<_> = rows.filter(|row| row[0] == name).collect();
        assert_eq!(rows.len(), 30);
        for row in rows {
            let mut board = handle.board();
            board.play_all(row[1]).unwrap();
            let value = board.value(&Control::default()).unwrap();
            assert_eq!(
                (Side::winner_name(value.winner), value.plies),
                (row[3], row[4].parse().ok()),
                "{row:?}"
            );
        }
    }
}

#[test]
fn the_small_shipped_games_have_the_reference_values() {
    for (name, count) in [("kaooa", 67), ("hare-and-hounds", 60)] {
        let mut files = GameFile::shipped().iter();
        let (_, file) = files.find(|(manual, _)| manual.name == name).unwrap();
        let game = file.game(&Spec::parse(name).unwrap()).unwrap();
        let oracle = Arc::new(HuntOracle::of_file(&game, name));
        let handle = GameHandle::new(name, game, Some(oracle));
        let rows = include_str!("../data/hunts-solved.csv").lines();
        let rows = rows.map(|line| Vec::from_iter(line.split(',')));
        let rows = Vec::from_iter(rows.filter(|row| row[0] == name));
        assert_eq!(rows.len(), count);
        for row in rows {
            let mut board = handle.board();
            board.play_all(row[1]).unwrap();
            let value = board.value(&Control::default()).unwrap();
            assert_eq!(
                (
                    board.count_moves(),
                    Side::winner_name(value.winner),
                    value.plies
                ),
                (row[2].parse().unwrap(), row[3], row[4].parse().ok()),
                "{row:?}"
            );
        }
    }
}

#[test]
fn the_games_have_the_reference_sizes_and_values() {
    let [small, len_choa, large] = &*UNCAPPED;
    assert_eq!(
        [small, len_choa, large].map(|(game, _)| count_positions(game)),
        [31_517, 21_023, 1_007_586]
    );

    let (game, oracle) = small;
    assert_eq!(
        oracle.value(&game.start(), &Control::default()).unwrap(),
        Value::win(Side::Second, Some(14))
    );
    assert_eq!(
        values_after(game, oracle, &game.start()),
        [Value::win(Side::Second, Some(13)); 10]
    );

    let (game, oracle) = len_choa;
    assert_eq!(
        oracle.value(&game.start(), &Control::default()).unwrap(),
        Value::win(Side::First, Some(13))
    );

    let (game, oracle) = large;
    assert_eq!(
        oracle.value(&game.start(), &Control::default()).unwrap(),
        Value::DRAW
    );
    let drops = plain::moves(game, &game.start());
    for (drop, value) in drops
        .into_iter()
        .zip(values_after(game, oracle, &game.start()))
    {
        let on_the_apex = plain::move_text(game, drop) == "b0";
        assert_eq!(value.winner, (!on_the_apex).then_some(Side::Second));
    }
}

#[test]
fn near_the_move_cap_values_are_those_of_plain_minimax() {
    let mut rng = Rng::new(1);
    let (mut wins, mut wins_on_the_last_ply, mut wins_cut_off) = (0, 0, 0);
    for (uncapped, uncapped_oracle) in &*UNCAPPED {
        let caps: &[u32] = if uncapped.variant() == Variant::Large {
            &[23]
        } else {
            &[1, 12, 13, 14, 25]
        };
        for &cap in caps {
            let game = Hunt::new(uncapped.variant(), uncapped.leopards(), cap).unwrap();
            let oracle = HuntOracle::new(&game);
            let positions = (0..40).flat_map(|_| random_game(&game, &mut rng));
            for position in positions.filter(|position| position.ply() + 5 >= cap) {
                let left = cap - position.ply();
                let score = plain::minimax(&game, &position, 0, Side::First, left);
                let expected = match score.abs() > MAX_EVALUATION {
                    true => Value::win(
                        Side::BOTH[usize::from(score < 0)],
                        Some((WIN - score.abs()) as u32),
                    ),
                    false => Value::DRAW,
                };
                assert_eq!(
                    oracle.value(&position, &Control::default()).unwrap(),
                    expected,
                    "cap {cap}, {position:?}"
                );
                wins += u32::from(expected != Value::DRAW);
                wins_on_the_last_ply += u32::from(expected.plies == Some(left));
                wins_cut_off += u32::from(
                    uncapped_oracle
                        .value(&position, &Control::default())
                        .unwrap()
                        != expected,
                );
            }
        }
    }
    assert!(wins > 100 && wins_on_the_last_ply > 20 && wins_cut_off > 100);
}

#[test]
fn with_any_number_of_leopards_a_value_is_that_of_the_best_move() {
    let mut rng = Rng::new(2);
    for variant in VARIANTS {
        for leopards in variant.pack_sizes() {
            let game = Hunt::new(variant, leopards, 60).unwrap();
            let oracle = HuntOracle::new(&game);
            for position in (0..100).flat_map(|_| random_game(&game, &mut rng)) {
                let side = game.turn(&position).side();
                let best = values_after(&game, &oracle, &position)
                    .into_iter()
                    .max_by_key(|value| value.rank(side));
                let (winner, plies) = match best {
                    Some(best) => (best.winner, best.plies.map(|plies| plies + 1)),
                    None => (game.outcome(&position).unwrap().winner, Some(0)),
                };
                let expected = winner.map_or(Value::DRAW, |winner| Value::win(winner, plies));
                assert_eq!(
                    oracle.value(&position, &Control::default()).unwrap(),
                    expected,
                    "{variant:?}, {leopards}, {position:?}"
                );
            }
        }
    }
}
