//! Puts an evaluator, a playout policy and a selection rule of its own into Pardal's searches, which
//! keep all their options:
//!
//! ```text
//! cargo run --release --example own_parts -- run --game leopards-large --rounds 50 \
//!     --agent cornering:depth=6 --agent hungry:iterations=1000 --agent mcts:iterations=1000
//! ```

use std::process::ExitCode;

use pardal::Catalogue;
use pardal::pardal_agents::{Branch, BuiltIn, Parts};
use pardal::pardal_core::{Game, Manual, Rng};
use pardal::pardal_leopards::{Hunt, Move, Position};

/// An evaluator, for the side on turn: the tigers want captures, and the leopards to crowd them.
fn cornering(game: &Hunt, position: &Position) -> i32 {
    let few = &game.rules().few;
    let is_crowded =
        |&&[from, to]: &&[usize; 2]| position.few() >> from & position.many() >> to & 1 == 1;
    let for_tigers = 100 * game.captures(position) as i32
        - 10 * few.slides.iter().filter(is_crowded).count() as i32;
    match game.turn(position).side() == few.side {
        true => for_tigers,
        false => -for_tigers,
    }
}

/// A playout policy: capture if you can.
fn hungry(game: &Hunt, position: &Position, rng: &mut Rng) -> Move {
    let mut captures = Vec::new();
    game.capturing_moves(position, &mut captures);
    match captures.len() {
        0 => game.random_move(position, rng),
        count => captures[rng.below(count)],
    }
}

/// A selection rule that explores by a root of the visits, where UCT has their logarithm.
fn polynomial(branch: Branch) -> f32 {
    let doubt = (branch.parent_visits as f32).sqrt() / branch.visits as f32;
    branch.value + branch.exploration * doubt
}

fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::standard();
    let mut add = |name, summary, kind: BuiltIn, parts: Parts<Hunt>| {
        let manual = Manual::new(name, summary, kind.manual().options);
        catalogue.add_agent(manual, move |_, game, options| {
            kind.configure_with(game, options, &parts)
        });
    };
    add(
        "cornering",
        "Alpha-beta that crowds the tigers",
        BuiltIn::AlphaBeta,
        Parts::default().with_evaluator(100, cornering),
    );
    add(
        "hungry",
        "MCTS whose playouts always capture",
        BuiltIn::Mcts,
        Parts::default()
            .with_playout(hungry)
            .with_selection(polynomial),
    );
    catalogue
}

fn main() -> ExitCode {
    pardal::cli::main(&catalogue())
}
