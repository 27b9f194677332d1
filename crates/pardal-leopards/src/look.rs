//! How a hunt is drawn and spoken of. None of it bears on play.

use pardal_core::cpu::members;
use pardal_core::{Mark, Picture};

use crate::{Points, Position, Rules};

/// The colours of the few and of the many.
const COLOURS: [[u8; 3]; 2] = [[255, 175, 95], [135, 215, 255]];

#[derive(Clone)]
pub(crate) struct Look {
    /// The empty board, with a cell for each point in their order.
    pub(crate) board: Picture,
    /// The few and the many.
    pub(crate) sides: [Naming; 2],
}

/// What one side is called.
#[derive(Clone)]
pub(crate) struct Naming {
    pub(crate) role: &'static str,
    /// The side as the subject of a note, such as `Tigers`.
    pub(crate) title: String,
    /// One of its pieces, such as `tiger`.
    pub(crate) piece: String,
    pub(crate) letter: char,
    /// The way in which it may not move.
    pub(crate) never: Option<&'static str>,
}

impl Look {
    pub(crate) fn picture<P: Points>(&self, rules: &Rules, position: &Position<P>) -> Picture {
        let mut picture = self.board.clone();
        let sets = [position.few(), position.many()];
        for (point, cell) in picture.cells.iter_mut().enumerate() {
            let owner = sets.iter().position(|set| set >> point & 1 == 1);
            cell.mark = owner.map(|owner| Mark::new(self.sides[owner].letter, COLOURS[owner]));
        }
        for (party, colour) in [&rules.few, &rules.many].into_iter().zip(COLOURS) {
            picture
                .goals
                .extend(members(party.goal).map(|point| (point, colour)));
        }
        let ([few, many], notes) = (&self.sides, &mut picture.notes);
        let few_in_hand = position.few_in_hand;
        if few_in_hand > 0 {
            notes.push(format!("{} in hand: {few_in_hand}", few.title));
        }
        let in_hand = (rules.many.hand > 0).then(|| format!("in hand: {}", position.in_hand));
        let captured = (rules.captures_to_win).map(|_| format!("captured: {}", position.captures));
        let counts = Vec::from_iter(in_hand.into_iter().chain(captured));
        if !counts.is_empty() {
            notes.push(format!("{} {}", many.title, counts.join(", ")));
        }
        if position.phase.jumper() != 0 {
            let point = &rules.points[position.phase.jumper().trailing_zeros() as usize];
            notes.push(format!("The piece on {point} can jump again"));
        }
        picture
    }
}
