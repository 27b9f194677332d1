//! The games and agents that ship with Pardal.

use pardal_solve::{HuntOracle, PentominoOracle, perfect};

use crate::Catalogue;

impl Catalogue {
    /// Pardal's own games and agents.
    pub fn standard() -> Catalogue {
        let mut catalogue = Catalogue::empty();
        for &variant in pardal_pentomino::Variant::ALL {
            catalogue.add_solved_game(
                variant.manual(),
                move |options| variant.configure(options),
                PentominoOracle::new,
            );
        }
        for &variant in pardal_leopards::Variant::ALL {
            catalogue.add_solved_game(
                variant.manual(),
                move |options| variant.configure(options),
                HuntOracle::new,
            );
        }
        catalogue.add_agent(perfect::MANUAL, perfect::configure_pentomino);
        catalogue
    }
}
