//! Results from the crates that write no run.

use pardal_agents::BuiltIn;
use pardal_core::cpu::{self, Path};
use pardal_core::{
    Game, GameHandle, Options, Oracle, Rng, Seed, Side, Spec, conformance, perft, plain,
};
use pardal_draw::{Axis, Chart, Intervals, Measure};
use pardal_leopards::Hunt;
use pardal_pentomino::{Grid, Pentomino};
use pardal_solve::{HuntOracle, PentominoSolver};
use pardal_stats::{ClusteredRatio, holm, wilson};
use pardal_tiling::{Puzzle, PuzzleError};

use crate::nim::Nim;

#[test]
fn constants_and_names_keep_their_values() {
    assert_eq!(pardal_core::WIN, 1_000_000);
    assert_eq!(pardal_core::MAX_EVALUATION, 100_000);
    for (path, name) in [
        (Path::Portable, "portable"),
        (Path::Avx2, "avx2"),
        (Path::Avx512, "avx512"),
    ] {
        assert!(Path::ALL.contains(&path));
        assert_eq!((path.name(), name.parse()), (name, Ok(path)));
    }
    let spread = cpu::tuned(|cpu| (cpu.deposit(0b101, 0xf0), cpu.nth_bit(0xf0, 2)));
    assert_eq!(spread, (0x50, 6));
}

#[test]
fn specs_and_seeds() {
    let spec = Spec::parse("MCTS: iterations = 1000").unwrap();
    assert_eq!(spec.to_string(), "mcts:iterations=1000");
    assert_eq!(Spec::parse_sweep("mcts:c=1/2/3").unwrap().len(), 3);
    assert_eq!(Rng::new(0).word(), 0xe220_a839_7b1d_cdaf);
    assert_eq!(
        Seed::new(1, &["leopards", "mcts"]).words(7),
        [561_697_381_547_879_701]
    );
}

#[test]
fn a_users_game_conforms() {
    let game = Nim { stones: 10 };
    assert_eq!(conformance::check(&game, 5), Ok(()));
    assert_eq!(perft(&game, &game.start(), 3), Some(27));
}

#[test]
fn the_hunt_is_played_searched_and_solved() {
    let game = Hunt::standard(pardal_leopards::Variant::Small);
    assert_eq!(perft(&game, &game.start(), 4), Some(2082));
    let value = HuntOracle::new(&game).value(&game.start());
    assert_eq!((value.winner, value.plies), (Some(Side::Second), Some(14)));

    let mut position = game.start();
    for text in ["b0", "a1", "b0xa2"] {
        position = plain::after(&game, &position, game.parse_move(&position, text).unwrap());
    }
    assert_eq!((game.captures(&position), position.in_hand()), (1, 6));

    let spec = Spec::parse("alphabeta:depth=2").unwrap();
    let mut options = Options::new(&spec, BuiltIn::AlphaBeta.manual()).unwrap();
    let agent = BuiltIn::AlphaBeta.configure(&game, &mut options).unwrap();
    let (mut player, mut board) = (agent.player(), GameHandle::new("hunt", game, None).board());
    board.play_all("b0 a1").unwrap();
    player.begin(&board, board.turn(), 1);
    player.play(&mut board).unwrap();
    assert_eq!(board.last_move().as_deref(), Some("b0xa2"));
    assert!(board.position::<Hunt>().is_some());
}

#[test]
fn pentomino_is_played_and_solved() {
    let game = Pentomino::new(pardal_pentomino::Variant::Shared, Grid::STANDARD);
    let opening = game.parse_move(&game.start(), "n:F5e5d5d4c4").unwrap();
    assert_eq!(plain::move_text(&game, opening), "N:c4d4d5e5f5");
    let position = plain::after(&game, &game.start(), opening);
    assert_eq!(game.count_moves(&position), 1197);

    let small = Pentomino::new(pardal_pentomino::Variant::Shared, "6x6".parse().unwrap());
    let solution = PentominoSolver::new(&small).solve(&small.start()).unwrap();
    assert_eq!(solution.winner, Side::First);
}

#[test]
fn puzzles_are_read_and_counted() {
    let text = "\u{feff}UUX#################\r\nuxxx################\r\nUUX#################\r\n";
    let solutions = text.parse::<Puzzle>().unwrap().solve();
    assert_eq!((solutions.distinct(), solutions.total()), (2, 4));
    assert_eq!("###".parse::<Puzzle>(), Err(PuzzleError::CellCount(3)));
}

#[test]
fn statistics() {
    let interval = wilson(60, 100).unwrap();
    assert!((interval.low - 0.5020).abs() < 1e-4 && (interval.high - 0.6906).abs() < 1e-4);
    assert_eq!(holm(&[0.125, 0.5]), [0.25, 0.5]);

    let mut by_opening = ClusteredRatio::default();
    for opening in 0..10 {
        by_opening.add(if opening < 6 { 10.0 } else { 0.0 }, 10.0);
    }
    assert!(by_opening.estimate().unwrap().low < 0.5);
}

#[test]
fn a_chart_is_drawn() {
    let plot = Intervals::bars(Axis::percent("Score").range(0.0, 1.0), ["mcts"])
        .series("as tiger", [Some(Measure::between(0.69, 0.66, 0.72))]);
    let figure = Chart::new("Leopards", plot).figure();
    assert!(figure.svg().contains("mcts"));
    assert!(figure.png().starts_with(b"\x89PNG"));
}
