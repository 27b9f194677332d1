//! The key to a plot's series.

use crate::palette::Colour;
use crate::scene::{Anchor, Scene};
use crate::text::Font;

#[derive(Clone, Copy)]
pub(crate) enum Symbol {
    Patch(Colour),
    Marker(usize, Colour),
}

/// The named entries side by side, in as many rows as `width` needs.
pub(crate) fn legend<'a>(
    entries: impl IntoIterator<Item = (Symbol, &'a str)>,
    width: f64,
) -> Scene {
    const INDENT: f64 = 17.0;
    let mut scene = Scene::default();
    let [mut x, mut y] = [0.0; 2];
    for (symbol, name) in entries.into_iter().filter(|(_, name)| !name.is_empty()) {
        let lines = Font::LABEL.wrap(name, width - INDENT);
        let height = lines.len() as f64 * Font::LABEL.leading();
        let mut entry = Scene::new(INDENT + Font::LABEL.widest(&lines), height);
        match symbol {
            Symbol::Patch(colour) => entry.rect([0.0, 1.5], [12.0; 2], colour),
            Symbol::Marker(series, colour) => entry.marker([6.0, 7.5], series, colour),
        }
        entry.lines([INDENT, height / 2.0], &lines, Font::LABEL, Anchor::Start);
        if x > 0.0 && x + entry.width > width {
            [x, y] = [0.0, scene.height + 3.0];
        }
        let next = (x + entry.width + 16.0).round();
        scene.place([x, y], entry);
        x = next;
    }
    scene
}
