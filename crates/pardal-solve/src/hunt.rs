//! Exact values of the hunt games, by retrograde analysis.

mod graph;
mod slots;

use std::sync::OnceLock;

use pardal_core::{Game, Oracle, Value};
use pardal_leopards::{Hunt, Position};

use graph::Graph;
use slots::Slots;

/// The distance of a position from which neither side can force a win.
const ENDLESS: u8 = u8::MAX;

/// The winner and distance of every position of one hunt game. The table is computed on first use.
///
/// ```
/// use pardal_core::{Game, Oracle, Side, Value};
/// use pardal_leopards::{Hunt, Variant};
/// use pardal_solve::HuntOracle;
///
/// let game = Hunt::standard(Variant::LenChoa);
/// let value = HuntOracle::new(&game).value(&game.start());
/// assert_eq!(value, Value::win(Side::First, Some(13)));
/// ```
pub struct HuntOracle {
    game: Hunt,
    table: OnceLock<Table>,
}

struct Table {
    slots: Slots,
    /// By slot, the plies to the end under best play if there were no move cap. A hunt always ends
    /// with the loser on turn, so the side on turn wins exactly when this is odd.
    distances: Vec<u8>,
    positions: usize,
}

impl HuntOracle {
    /// The oracle of this game.
    pub fn new(game: &Hunt) -> HuntOracle {
        HuntOracle {
            game: game.clone(),
            table: OnceLock::new(),
        }
    }

    /// The number of positions that can be reached from the start, finished ones included, with no
    /// ply counter and no symmetry.
    pub fn positions(&self) -> usize {
        self.table().positions
    }

    fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            let uncapped = Hunt::new(self.game.variant(), self.game.leopards(), u16::MAX.into());
            Table::of(&uncapped.expect("only the move cap differs from a valid game"))
        })
    }
}

impl Oracle<Hunt> for HuntOracle {
    fn value(&self, position: &Position) -> Value {
        let table = self.table();
        let distance = table.distances[table.slots.of(position)];
        // A win that the cap cuts off is a draw, never a loss: its owner can still play for it.
        if distance == ENDLESS || position.ply() + u32::from(distance) > self.game.max_plies() {
            return Value::DRAW;
        }
        let on_turn = self.game.turn(position).side();
        let winner = if distance % 2 == 1 {
            on_turn
        } else {
            on_turn.other()
        };
        Value::win(winner, Some(distance.into()))
    }
}

impl Table {
    /// Works back from the finished positions, a ply at a time. So the first lost child of a
    /// position gives its quickest win, and the last won child its slowest loss.
    fn of(game: &Hunt) -> Table {
        let slots = Slots::new(game);
        let graph = Graph::explore(game, &slots);
        let mut escapes = graph.move_counts().to_vec();
        let mut distances = vec![ENDLESS; slots.len()];
        let mut decided: Vec<usize> = (0..escapes.len())
            .filter(|&node| escapes[node] == 0)
            .collect();
        for distance in 0..ENDLESS {
            let lost = distance % 2 == 0;
            for node in std::mem::take(&mut decided) {
                distances[slots.of(graph.position(node))] = distance;
                for parent in graph.parents(node) {
                    if escapes[parent] > 0 {
                        escapes[parent] = if lost { 0 } else { escapes[parent] - 1 };
                        if escapes[parent] == 0 {
                            decided.push(parent);
                        }
                    }
                }
            }
        }
        assert!(decided.is_empty(), "every distance fits in a byte");
        Table {
            slots,
            distances,
            positions: escapes.len(),
        }
    }
}
