//! Actions, observations and symmetries. Trained networks depend on their layout, so it is fixed.

use pardal_core::cpu::members;
use pardal_core::{Game, Seat, Symmetry};

use super::sets::Width;
use super::{Engine, State, board};
use crate::{Move, Points, Rules};

/// The plies left before the cap are told as two digits of this base, once they fit.
const BASE: usize = 8;

pub(super) struct Numbers<P> {
    /// The move of each action: the drops, each step's slide and jump, and `stop`.
    pub(super) moves: Vec<Move<P>>,
    /// The action of the move in each [`slot`].
    actions: Vec<u16>,
    /// The sizes of an observation's parts, in the order of [`observe`].
    parts: [usize; 10],
}

/// On a board with triangles, a slide and a jump may have the same ends.
#[inline(always)]
fn slot<P: Points>(chosen: Move<P>) -> usize {
    2 * usize::from(chosen.ends()) + usize::from(chosen.over() != 0)
}

impl<P: Points> Numbers<P> {
    pub(super) fn new(rules: &Rules) -> Self {
        let points = rules.points.len();
        let mut moves = Vec::from_iter((0..points).map(|point| Move::new(0, 0, 1 << point)));
        for step in board::steps(rules) {
            let [from, to] = step.map(|point| 1 << point);
            if rules.few.slides.contains(&step) || rules.many.slides.contains(&step) {
                moves.push(Move::new(from, 0, to));
            }
            let jump = rules.jumps.iter().find(|jump| jump.starts_with(&step));
            moves.extend(jump.map(|&[.., landing]| Move::new(from, to, 1 << landing)));
        }
        moves.extend(rules.chains.then(|| Move::new(0, 0, 0)));
        let mut actions = vec![0; 2 * (P::POINTS as usize + 1).pow(2)];
        for (action, &chosen) in (0..).zip(&moves) {
            actions[slot(chosen)] = action;
        }
        let parts = [
            points,
            points,
            points * usize::from(rules.chains),
            rules.few.hand as usize,
            rules.many.hand as usize,
            rules.captures_to_win.unwrap_or(0) as usize,
            BASE,
            BASE,
            2,
            1,
        ];
        Numbers {
            moves,
            actions,
            parts,
        }
    }

    #[inline(always)]
    pub(super) fn action(&self, chosen: Move<P>) -> usize {
        self.actions[slot(chosen)].into()
    }

    pub(super) fn observation_size(&self) -> usize {
        self.parts.iter().sum()
    }

    /// The symmetry that takes each point to its image.
    pub(super) fn symmetry(&self, images: &[usize]) -> Symmetry {
        let image = |point: Option<usize>| point.map_or(0, |point| 1 << images[point]);
        let actions = self.moves.iter().map(|chosen| {
            let [left, over, reached] = [chosen.origin(), chosen.captured(), chosen.target()];
            self.action(Move::new(image(left), image(over), image(reached)))
        });
        let (points, on_board) = (images.len(), self.parts[..3].iter().sum());
        let entries = (0..on_board).map(|entry| entry - entry % points + images[entry % points]);
        let entries = entries.chain(on_board..self.observation_size());
        Symmetry::new(actions.collect(), entries.collect())
    }
}

#[inline(always)]
pub(super) fn observe<W: Width>(
    game: &Engine<W>,
    position: &State<W>,
    seat: Seat,
    mut visit: impl FnMut(usize),
) {
    // A count has an entry for each value from 1 on.
    let count = |count: u32| 1 << count >> 1;
    let [own, other] = match seat.index() == usize::from(game.few_side) {
        true => [position.few(), position.many()],
        false => [position.many(), position.few()],
    };
    let left = usize::from(game.max_plies - position.ply);
    let is_near = u64::from(left < BASE * BASE);
    let sets = [
        own,
        other,
        position.phase.jumper(),
        count(game.facts.rules.few.pieces() - position.few().count_ones()),
        count(position.in_hand()),
        count(position.captures.into()),
        is_near << (left / BASE % BASE),
        is_near << (left % BASE),
        1 << seat.index(),
        (game.turn(position) != seat).into(),
    ];
    let mut base = 0;
    for (set, size) in sets.into_iter().zip(game.numbers.parts) {
        members(set).for_each(|member| visit(base + member));
        base += size;
    }
}
