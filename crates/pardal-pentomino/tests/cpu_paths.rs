//! Forcing a CPU path changes the whole process, so this test has a program to itself.

use pardal_core::{Game, Rng, cpu};
use pardal_pentomino::{Grid, Pentomino, Variant};

#[test]
fn the_endgame_is_the_same_on_every_cpu_path() {
    let (game, mut rng) = (Pentomino::new(Variant::Shared, Grid::STANDARD), Rng::new(1));
    let mut settled = 0;
    for _ in 0..60 {
        let mut position = game.start();
        while game.outcome(&position).is_none() {
            let endgame = game.endgame(&position);
            for path in cpu::Path::available() {
                cpu::force(path).unwrap();
                assert_eq!(game.endgame(&position), endgame, "{path} {position:?}");
            }
            settled += usize::from(endgame.is_some());
            let chosen = game.random_move(&position, &mut rng);
            game.play(&mut position, chosen);
        }
    }
    assert!(settled > 100, "{settled}");
}
