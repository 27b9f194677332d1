//! How long games last.

use pardal_core::Side;
use pardal_draw::{Axis, Chart, Histogram, palette};

use crate::results::Results;
use crate::table::counted;
use crate::totals::Kind;

pub(super) fn chart(game: &Results) -> Chart {
    let (counts, lengths) = (game.counts(), &game.totals.lengths);
    let games = counts.games() as f64;
    let mut histogram = Histogram::new(
        Axis::whole("Length in plies"),
        Axis::percent("Share of games"),
    );
    for (index, kind) in Kind::ALL.into_iter().enumerate() {
        let (name, colour) = match kind {
            Kind::Won(side) => (
                format!("won by {}", game.role(side)),
                if side == Side::First {
                    palette::BLUE
                } else {
                    palette::ORANGE
                },
            ),
            Kind::Drawn if counts.move_cap_draws == counts.draws => {
                ("drawn by the move cap".to_owned(), palette::GREY)
            }
            Kind::Drawn => ("drawn".to_owned(), palette::GREY),
            Kind::Forfeited => ("forfeited".to_owned(), [0; 3]),
        };
        let shares = (0..)
            .zip(lengths)
            .map(|(plies, kinds)| (plies, kinds[index] as f64 / games));
        histogram = histogram.series(name, colour, shares);
    }
    let mean = game
        .records()
        .iter()
        .map(|record| record.sums.plies)
        .sum::<u64>() as f64
        / games;
    let openings = if game.entry.openings.at_start() {
        ""
    } else {
        ", the opening included"
    };
    Chart::new(game.title("Length of games"), histogram).subtitle(format!(
        "{} of all pairings; the mean is {mean:.1} plies{openings}",
        counted(counts.games(), "game")
    ))
}
