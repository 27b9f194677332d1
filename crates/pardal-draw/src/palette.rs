//! Colours that readers with any common kind of colour blindness can tell apart: Okabe and Ito's.

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The first series, and the side `first`.
pub const BLUE: Colour = [0, 114, 178];
/// The second series, and the side `second`.
pub const ORANGE: Colour = [230, 159, 0];
/// Draws, and whatever belongs to neither side.
pub const GREY: Colour = [150, 150, 150];

pub(crate) const WHITE: Colour = [255; 3];
pub(crate) const INK: Colour = [26; 3];
pub(crate) const MUTED: Colour = [90; 3];
pub(crate) const GRID: Colour = [226; 3];
pub(crate) const BAND: Colour = [246; 3];

const SERIES: [Colour; 7] = [
    BLUE,
    ORANGE,
    [51, 51, 51],
    [0, 158, 115],
    [204, 121, 167],
    [86, 180, 233],
    [213, 94, 0],
];

pub(crate) fn series(index: usize) -> Colour {
    SERIES[index % SERIES.len()]
}

/// `colour` at a `strength` from 0, which is white, to 1, which is the colour itself.
pub fn tint(colour: Colour, strength: f64) -> Colour {
    colour.map(|part| (255.0 + (f64::from(part) - 255.0) * strength.clamp(0.0, 1.0)).round() as u8)
}

/// Black or white, whichever reads better on `background`.
pub(crate) fn ink_on(background: Colour) -> Colour {
    let [red, green, blue] = background.map(f64::from);
    if 0.299 * red + 0.587 * green + 0.114 * blue < 125.0 {
        WHITE
    } else {
        INK
    }
}
