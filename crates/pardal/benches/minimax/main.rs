//! Our search beside the `minimax` crate's, on one thread: `cargo bench --bench minimax`.
//! Add `-- speed` or `-- matches` for one half, or `-- speed hunts` for alpha-beta in the hunts alone.

mod matches;
mod peer;
mod speed;

use pardal::Catalogue;
use pardal_leopards::{Hunt, Variant as HuntVariant};
use pardal_pentomino::{Grid, Pentomino, Variant};
use peer::Rules;
use speed::Bench;

fn leak<G>(game: G, divisor: i32) -> &'static Rules<G> {
    Box::leak(Box::new(Rules { game, divisor }))
}

fn main() {
    let skips = |other: &str| std::env::args().any(|argument| argument == other);
    let pentomino = leak(Pentomino::new(Variant::Shared, Grid::STANDARD), 4);
    let [small, large] =
        [HuntVariant::Small, HuntVariant::Large].map(|variant| leak(Hunt::standard(variant), 1));

    if !skips("matches") {
        println!(
            "{:<40} {:>12} {:>12} {:>7}",
            format!("CPU path: {}", pardal_core::cpu::current()),
            "pardal",
            "minimax",
            "ratio"
        );
    }
    if !skips("matches") && !skips("hunts") {
        // Early positions, which neither search can prove: the peer goes on counting after a proof.
        let early = || (0..3).cycle().take(12);
        Bench::new("pentomino", pentomino, early()).mcts(5_000);
        for (name, rules) in [("leopards", small), ("leopards-large", large)] {
            for iterations in [1_000, 10_000] {
                Bench::new(name, rules, early()).mcts(iterations);
            }
        }
        for depth in [2, 3, 4] {
            Bench::new("pentomino", pentomino, (2..5).cycle().take(9)).alphabeta(depth);
        }
    }
    if !skips("matches") {
        for (name, rules) in [("leopards", small), ("leopards-large", large)] {
            for depth in [4, 8, 12, 16] {
                Bench::new(name, rules, (0..20).cycle().take(60)).alphabeta(depth);
            }
        }
    }
    if !skips("speed") {
        let mut catalogue = Catalogue::standard();
        matches::invite(&mut catalogue, pentomino);
        matches::invite(&mut catalogue, large);
        matches::play(&catalogue, "pentomino", 3, 400);
        matches::play(&catalogue, "leopards-large", 8, 100);
    }
}
