//! A user's own game, agents, oracle and library. Each has only the required methods and traits.

use std::sync::Arc;

use pardal::Catalogue;
use pardal_core::{
    Agent, AgentHandle, Board, Cell, Ending, Forfeit, Game, GameHandle, Manual, Mark, OptionManual,
    Oracle, Outcome, Picture, Seat, Side, Spec, SpecError, Style, TextAgent, Turn, Value,
};
use pardal_tournament::{Library, Watcher};

/// The sides take one to three stones in turn, and whoever takes the last wins.
pub struct Nim {
    pub stones: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Heap {
    stones: u32,
    side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take(u32);

impl Game for Nim {
    type Position = Heap;
    type Move = Take;

    fn start(&self) -> Heap {
        Heap {
            stones: self.stones,
            side: Side::First,
        }
    }

    fn turn(&self, heap: &Heap) -> Seat {
        heap.side.into()
    }

    fn outcome(&self, heap: &Heap) -> Option<Outcome> {
        (heap.stones == 0).then(|| Outcome::win(heap.side.other(), Ending::NO_MOVE))
    }

    fn moves(&self, heap: &Heap, moves: &mut Vec<Take>) {
        moves.extend((1..=heap.stones.min(3)).map(Take));
    }

    fn play(&self, heap: &mut Heap, chosen: Take) {
        heap.stones -= chosen.0;
        heap.side = heap.side.other();
    }

    fn key(&self, heap: &Heap, _horizon: u32) -> u128 {
        2 * u128::from(heap.stones) + heap.side.index() as u128
    }

    fn evaluate(&self, _heap: &Heap, _evaluation: usize) -> i32 {
        0
    }

    fn write_move(&self, chosen: Take, text: &mut String) {
        text.push_str(&chosen.0.to_string());
    }

    fn picture(&self, heap: &Heap) -> Picture {
        let cells = (0..self.stones).map(|place| {
            let stone = (place < heap.stones).then_some(Mark::new('o', [200; 3]));
            Cell::new(place.to_string(), place as usize, 0, stone)
        });
        Picture::new(Style::Squares, cells.collect())
    }
}

/// The side on turn loses exactly when the stones are a multiple of four.
pub struct Fours;

impl Oracle<Nim> for Fours {
    fn value(&self, heap: &Heap) -> Value {
        match heap.stones % 4 {
            0 => Value::win(heap.side.other(), None),
            _ => Value::win(heap.side, None),
        }
    }
}

/// Leaves a multiple of four when it can.
pub struct Counter;

impl Agent<Nim> for Counter {
    fn choose(&mut self, turn: Turn<'_, Nim>) -> Result<Take, Forfeit> {
        Ok(Take((turn.position.stones % 4).max(1)))
    }
}

/// Plays the first legal move of any game.
pub struct Hasty;

impl TextAgent for Hasty {
    fn begin(&mut self, _board: &Board, _seat: Seat, _seed: u64) {}

    fn choose(&mut self, board: &Board) -> Result<String, Forfeit> {
        Ok(board.legal_moves().remove(0))
    }

    fn end(&mut self, _board: &Board, _outcome: Outcome) {}
}

/// Nim with ten stones, in which any agent but `counter` is [`Hasty`].
pub struct Shelf;

impl Library for Shelf {
    fn game(&self, _spec: &Spec) -> Result<GameHandle, SpecError> {
        let game = Nim { stones: 10 };
        Ok(GameHandle::new("nim", game, Some(Arc::new(Fours))))
    }

    fn agent(&self, _game: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        Ok(match spec.name() {
            "counter" => AgentHandle::new("counter", || Counter),
            name => AgentHandle::from_text_agent(name, || Hasty),
        })
    }
}

pub struct Idle;

impl Watcher for Idle {}

/// The standard catalogue with `nim` and `counter`.
pub fn catalogue() -> Catalogue {
    const STONES: OptionManual = OptionManual::new("stones", "10", "the size of the heap");
    const NIM: Manual = Manual::new("nim", "Take the last stone", &[STONES]);
    const COUNTER: Manual = Manual::new("counter", "Leaves a multiple of four", &[]);
    let mut catalogue = Catalogue::standard();
    catalogue
        .add_solved_game(
            NIM,
            |options| {
                let stones = options.integer("stones", 1..=100)?;
                Ok(Nim { stones })
            },
            |_| Fours,
        )
        .add_agent(COUNTER, |_, _: &Nim, options| {
            Ok(AgentHandle::new(&options.identity(), || Counter))
        });
    catalogue
}
