//! The game files that ship inside the program.

use std::sync::LazyLock;

use pardal_core::Manual;

use super::{GameFile, OPTIONS};

const TEXTS: [&str; 6] = [
    include_str!("../../games/bagh-chal.toml"),
    include_str!("../../games/aadu-puli.toml"),
    include_str!("../../games/catch-the-hare.toml"),
    include_str!("../../games/fox-and-geese.toml"),
    include_str!("../../games/kaooa.toml"),
    include_str!("../../games/hare-and-hounds.toml"),
];

static SHIPPED: LazyLock<[(Manual, GameFile); 6]> = LazyLock::new(|| {
    TEXTS.map(|text| {
        let file = GameFile::parse(text, "").expect("the shipped files are valid");
        (file.source.manual(&OPTIONS, file.settings.values()), file)
    })
});

impl GameFile {
    /// The files that ship with Pardal, each with its name and its options' defaults.
    pub fn shipped() -> &'static [(Manual, GameFile)] {
        &*SHIPPED
    }
}
