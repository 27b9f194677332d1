//! Every game's board as a figure. Set `PARDAL_GALLERY` to a folder to keep them and look at them.

use std::path::Path;

use pardal::Catalogue;
use pardal_core::{Rng, Spec};
use pardal_draw::{Chart, Panel, Panels};

#[test]
fn a_figure_names_the_points_that_no_row_and_column_tell() {
    let (catalogue, mut named) = (Catalogue::standard(), Vec::new());
    for manual in catalogue.games() {
        let game = catalogue.game(&Spec::parse(manual.name).unwrap()).unwrap();
        let (mut board, mut rng) = (game.board(), Rng::new(1));
        for _ in 0..8 {
            board.play_random(&mut rng);
        }
        let picture = board.picture();
        let figure = Chart::new(manual.name, Panels::new([Panel::new(picture.clone())])).figure();
        if let Some(folder) = std::env::var_os("PARDAL_GALLERY") {
            let file = Path::new(&folder).join(format!("{}.png", manual.name));
            figure.save(&file).unwrap();
        }
        let svg = figure.svg();
        let words = Vec::from_iter(svg.split(['<', '>']).map(str::trim));
        if (picture.cells.iter()).all(|cell| words.contains(&cell.name.as_str())) {
            named.push(manual.name);
        }
    }
    assert_eq!(named, ["aadu-puli", "kaooa"]);
}
