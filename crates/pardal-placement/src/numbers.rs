//! Observations and symmetries. Trained networks depend on their layout, so it is fixed.

use pardal_core::{Side, Symmetry};

use crate::table::Table;
use crate::{Cells, Position, Rules, Turning, Win};

/// One for the covered cells, or one for each side where it matters who covered them.
pub(crate) fn planes(rules: &Rules) -> usize {
    1 + usize::from(rules.has_seeds() || rules.win == Win::MostCells)
}

fn hands(rules: &Rules) -> usize {
    1 + usize::from(!rules.is_shared)
}

pub(crate) fn observation_size(rules: &Rules) -> usize {
    planes(rules) * rules.board.squares().len()
        + hands(rules) * rules.pieces.len() * usize::from(rules.copies.unwrap_or(0))
        + 3
}

/// The planes and the hands, each from those of `side` on, the side itself, and whether it waits.
pub(crate) fn observe(
    table: &Table,
    position: &Position,
    side: Side,
    visit: &mut dyn FnMut(usize),
) {
    let (rules, mut covered, mut base) = (&table.rules, [Cells::NONE; 2], 0);
    for (owner, laid) in position.pieces(table) {
        let plane = &mut covered[usize::from(owner != side) % planes(rules)];
        *plane = *plane | table.of(laid).cells;
    }
    for plane in &covered[..planes(rules)] {
        plane
            .iter()
            .for_each(|cell| visit(base + table.grid.all.below(cell) as usize));
        base += table.grid.numbers.len();
    }
    let copies = rules.copies.unwrap_or(0);
    for holder in [side, side.other()].into_iter().take(hands(rules)) {
        for (piece, used) in position.used[rules.holder(holder)]
            .iter()
            .enumerate()
            .take(rules.pieces.len())
        {
            let left = usize::from(copies - used) * (position.hand(holder) >> piece & 1) as usize;
            (base..base + left).for_each(&mut *visit);
            base += usize::from(copies);
        }
    }
    visit(base + side.index());
    if position.state.turn != side {
        visit(base + 2);
    }
}

/// For each turn or flip that keeps the board, the starts and each piece's poses: where it takes each of
/// the board's squares, by their places.
pub(crate) fn cell_maps(rules: &Rules) -> Vec<Vec<usize>> {
    let keeps_poses = |turn: &_| {
        rules.pieces.iter().all(|piece| {
            piece.shape.turned(*turn).poses(rules.turning) == piece.shape.poses(rules.turning)
        })
    };
    let maps = Turning::Flip
        .turns()
        .filter(keeps_poses)
        .filter_map(|turn| rules.board.symmetry(turn));
    let starts = rules.starts.map(|start| rules.board.find(start?));
    let mut distinct = Vec::new();
    for map in maps.filter(|map| starts.iter().flatten().all(|&start| map[start] == start)) {
        if !distinct.contains(&map) {
            distinct.push(map);
        }
    }
    distinct
}

/// The image of some cells under one of those.
pub(crate) fn image(table: &Table, map: &[usize], cells: Cells) -> Cells {
    cells
        .iter()
        .map(|cell| table.grid.numbers[map[table.grid.all.below(cell) as usize]])
        .collect()
}

pub(crate) fn symmetries(table: &Table) -> Vec<Symmetry> {
    let rules = &table.rules;
    let symmetry = |map: &Vec<usize>| {
        let images = table
            .placements
            .iter()
            .map(|own| table.find(own.piece.into(), image(table, map, own.cells)));
        let actions = images.map(|image| image.expect("a symmetry keeps the poses").0 as usize);
        let cells = (0..planes(rules))
            .flat_map(|plane| map.iter().map(move |place| plane * map.len() + place));
        Symmetry::new(
            actions.collect(),
            cells
                .chain(planes(rules) * map.len()..observation_size(rules))
                .collect(),
        )
    };
    cell_maps(rules).iter().map(symmetry).collect()
}
