//! A position as one word, such as `[first=V2:a1a2/second=H2:c1d1/turn=first]`.

use pardal_core::{Setup, Side, plain};

use crate::notation::parse_placement;
use crate::rules::cell_name;
use crate::{Cells, Placing, Position};

pub(crate) fn write(game: &Placing, position: &Position) -> Setup {
    let with_side = |setup: Setup, side: Side| {
        let own = position
            .pieces(&game.table)
            .filter(|&(owner, _)| owner == side);
        setup.with(
            side.name(),
            own.map(|(_, laid)| plain::move_text(game, laid)),
        )
    };
    Side::BOTH
        .into_iter()
        .fold(Setup::default(), with_side)
        .with("turn", [position.state.turn])
}

pub(crate) fn read(game: &Placing, setup: &Setup) -> Result<Position, String> {
    setup.allow(&["first", "second", "turn"])?;
    let (table, turn) = (
        &*game.table,
        Side::BOTH[setup.turn(&Side::BOTH.map(Side::name))?],
    );
    let (mut position, mut covered) = (Position::start(table), Cells::NONE);
    for side in Side::BOTH {
        for text in setup.items(side.name()) {
            let chosen = parse_placement(table, side, text)
                .map_err(|reason| format!("in `{text}`, {reason}"))?;
            let (cells, piece) = (table.of(chosen).cells, usize::from(table.of(chosen).piece));
            if let Some(cell) = (cells & covered).iter().next() {
                return Err(format!(
                    "two pieces cover {}",
                    cell_name(table.grid.squares[cell])
                ));
            }
            if position.hand(side) >> piece & 1 == 0 {
                return Err(format!(
                    "{} is laid more often than {side} can have it",
                    table.rules.pieces[piece].name
                ));
            }
            position.state.turn = side;
            position.play(table, chosen);
            covered = covered | cells;
        }
    }
    position.state.offer_turn(table, turn);
    Ok(position)
}
