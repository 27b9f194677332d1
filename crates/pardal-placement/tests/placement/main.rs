//! Placement games against independent programs, plain rules and plain minimax, and their files.

mod model;
mod random_files;
mod reading;
mod reference;
mod solving;

use pardal_core::{Game, Spec};
use pardal_placement::{PlacementFile, Placing, Position};

fn shipped(spec: &str) -> Placing {
    let spec = Spec::parse(spec).unwrap();
    let mut files = PlacementFile::shipped().iter();
    let (_, file) = files
        .find(|(manual, _)| manual.name == spec.name())
        .unwrap();
    file.game(&spec).unwrap()
}

fn read(text: &str) -> pardal_core::Result<Placing> {
    PlacementFile::parse(text, "mine.toml")?.game(&Spec::parse("mine")?)
}

fn after(game: &Placing, moves: &str) -> Position {
    let mut position = game.start();
    for text in moves.split_whitespace() {
        let chosen = game.parse_move(&position, text).unwrap();
        game.play(&mut position, chosen);
    }
    position
}
