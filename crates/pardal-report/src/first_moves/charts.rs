//! Charts of the winning and losing first moves.

use pardal_core::{Game, Picture, Side, plain};
use pardal_draw::palette::{self, BLUE, Colour, GREY, ORANGE};
use pardal_draw::{Chart, Panel, Panels};
use pardal_pentomino::{Move, Pentomino, Piece, Placement, Position};
use pardal_solve::FirstMoves;

/// Each verdict with its colour and its words.
const VERDICTS: [(Option<Side>, Colour, &str); 3] = [
    (Some(Side::First), BLUE, "win"),
    (Some(Side::Second), ORANGE, "lose"),
    (None, GREY, "are unproven"),
];

/// A small board for each first move.
pub(super) fn every_move_chart(openings: &FirstMoves) -> Chart {
    let game = openings.game();
    let mut rows: Vec<_> = openings.rows().iter().collect();
    rows.sort_by_key(|row| (placement(game, row.placement()).piece, row.replies()));
    let panels = rows.into_iter().map(|row| {
        let position = plain::after(game, &game.start(), row.placement());
        let verdict = VERDICTS.iter().find(|(winner, ..)| *winner == row.winner());
        let colour = verdict.map_or(GREY, |&(_, colour, _)| colour);
        let cells = placement(game, row.placement()).cell_numbers();
        cells.fold(Panel::new(bare(game, &position)), |panel, cell| {
            panel.tint(cell, colour)
        })
    });
    let mut plot = Panels::new(panels);
    for (winner, colour, words) in VERDICTS {
        let count = openings
            .rows()
            .iter()
            .filter(|row| row.winner() == winner)
            .count();
        if count > 0 {
            plot = plot.key(colour, format!("{count} {words}"));
        }
    }
    Chart::new(
        format!("The first moves of pentomino on {}", game.grid()),
        plot,
    )
    .subtitle("Up to symmetry; by piece, then from the fewest replies to the most")
}

/// For each piece and cell, how many of the proven first moves that cover the cell win.
pub(super) fn by_piece_chart(openings: &FirstMoves) -> Chart {
    let game = openings.game();
    let mut plot = Panels::new(Piece::ALL.map(|piece| piece_panel(openings, piece))).columns(4);
    for (share, words) in [(1.0, "all win"), (0.5, "half win"), (0.0, "all lose")] {
        plot = plot.key(shade(share), words);
    }
    Chart::new(
        format!("Where a first move wins pentomino on {}", game.grid()),
        plot,
    )
    .subtitle("Of a piece's proven placements that cover a cell, the share that win")
    .note("The counts are of first moves up to symmetry. A white cell has no proven placement.")
}

fn piece_panel(openings: &FirstMoves, piece: Piece) -> Panel {
    let game = openings.game();
    let is_of_piece = |first: Move| placement(game, first).piece == piece;
    let mut counts = [[0u32; 2]; 64];
    for first in plain::moves(game, &game.start())
        .into_iter()
        .filter(|&first| is_of_piece(first))
    {
        if let Some(winner) = openings.winner(first) {
            placement(game, first)
                .cell_numbers()
                .for_each(|cell| counts[cell][winner.index()] += 1);
        }
    }
    let rows: Vec<_> = openings
        .rows()
        .iter()
        .filter(|row| is_of_piece(row.placement()))
        .collect();
    let wins = rows
        .iter()
        .filter(|row| row.winner() == Some(Side::First))
        .count();
    let panel = Panel::new(bare(game, &game.start()))
        .caption(format!("{piece}: {wins} of {} win", rows.len()));
    let covered = counts
        .into_iter()
        .enumerate()
        .filter(|&(_, count)| count != [0; 2]);
    covered.fold(panel, |panel, (cell, [wins, losses])| {
        panel.tint(cell, shade(f64::from(wins) / f64::from(wins + losses)))
    })
}

/// From orange through light grey to blue.
fn shade(share: f64) -> Colour {
    let middle = palette::tint(GREY, 0.35);
    let end = if share < 0.5 { ORANGE } else { BLUE };
    let weight = (2.0 * share - 1.0).abs();
    std::array::from_fn(|channel| {
        (f64::from(middle[channel]) * (1.0 - weight) + f64::from(end[channel]) * weight).round()
            as u8
    })
}

fn placement(game: &Pentomino, first: Move) -> Placement {
    game.placements()[first.placed().expect("a first move is a placement")]
}

fn bare(game: &Pentomino, position: &Position) -> Picture {
    let mut picture = game.picture(position);
    picture.notes.clear();
    picture
}
