//! The rules of the hunt.

use std::fmt;
use std::sync::Arc;

use pardal_core::cpu::tuned;
use pardal_core::{Ending, Game, Options, Outcome, Picture, Rng, Seat, Side, Spec};

use crate::board::Board;
use crate::{Move, Position, Variant, evaluation, notation, picture, random, scores};

/// One of the hunt games, with its options. Cloning is cheap.
#[derive(Clone)]
pub struct Hunt {
    variant: Variant,
    leopards: u8,
    max_plies: u16,
    // The next three follow from the variant, and are kept since every ply asks for them.
    tigers: u16,
    tigers_parity: u16,
    trap: u8,
    pub(crate) board: Arc<Board>,
}

/// The moves of the side on turn, whether or not the game is over.
#[derive(Clone, Copy)]
pub(crate) struct Choices {
    /// Points while the side drops, and steps afterwards.
    pub(crate) set: u64,
    dropping: bool,
    /// The steps of `set` that are jumps.
    jumps: u64,
}

impl Hunt {
    /// The game with these options, if `leopards` is among the variant's
    /// [`pack_sizes`](Variant::pack_sizes) and `max_plies` is from 1 to 65,535.
    pub fn new(variant: Variant, leopards: u32, max_plies: u32) -> Option<Hunt> {
        let max_plies = u16::try_from(max_plies).ok().filter(|&plies| plies > 0)?;
        variant.pack_sizes().contains(&leopards).then(|| Hunt {
            variant,
            leopards: leopards as u8,
            max_plies,
            tigers: variant.tigers() as u16,
            tigers_parity: variant.tiger_side().index() as u16,
            trap: variant.trap() as u8,
            board: Arc::new(Board::triangle(variant.rows())),
        })
    }

    /// The game with its default options.
    pub fn standard(variant: Variant) -> Hunt {
        let manual = variant.manual();
        Spec::parse(manual.name)
            .and_then(|spec| variant.configure(&mut Options::new(&spec, manual)?))
            .expect("the defaults are valid")
    }

    /// The kind of game.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number of leopards at the start.
    #[inline]
    pub fn leopards(&self) -> u32 {
        self.leopards.into()
    }

    /// The number of plies after which an undecided game is drawn.
    #[inline]
    pub fn max_plies(&self) -> u32 {
        self.max_plies.into()
    }

    #[inline(always)]
    pub(crate) fn is_tigers_turn(&self, position: &Position) -> bool {
        position.ply % 2 == self.tigers_parity
    }

    /// Whether a tiger is still in hand.
    #[inline(always)]
    pub(crate) fn tigers_drop(&self, position: &Position) -> bool {
        // With two tigers this drops the lowest from the set, which empties a set of one.
        position.tigers & position.tigers.wrapping_sub(self.tigers - 1) == 0
    }

    #[inline(always)]
    pub(crate) fn has_too_few(&self, position: &Position) -> bool {
        position.alive < self.trap
    }

    /// Whether the game is over, whatever moves the side on turn has.
    #[inline(always)]
    fn is_cut_short(&self, position: &Position) -> bool {
        self.has_too_few(position) | (position.ply >= self.max_plies)
    }

    #[inline(always)]
    pub(crate) fn choices(&self, position: &Position) -> Choices {
        let (
            board,
            Position {
                tigers, leopards, ..
            },
        ) = (&*self.board, *position);
        let empty = board.empty(tigers, leopards);
        let tigers_turn = self.is_tigers_turn(position);
        let dropping = if tigers_turn {
            self.tigers_drop(position)
        } else {
            position.in_hand > 0
        };
        let (set, jumps) = match (dropping, tigers_turn) {
            (true, _) => (empty.into(), 0),
            (false, false) => (board.slides(leopards, empty), 0),
            (false, true) => {
                let jumps = board.jumps(tigers, leopards, empty);
                (board.slides(tigers, empty) | jumps, jumps)
            }
        };
        Choices {
            set,
            dropping,
            jumps,
        }
    }

    /// The move with this number in `choices.set`.
    #[inline(always)]
    pub(crate) fn choice(&self, choices: Choices, index: usize) -> Move {
        if choices.dropping {
            return Move::drop(1 << index);
        }
        *self.board.along(index, choices.jumps >> index & 1 == 1)
    }

    /// The result, given whether the side on turn has a move.
    #[inline(always)]
    pub(crate) fn result(&self, position: &Position, can_move: bool) -> Option<Outcome> {
        if self.has_too_few(position) {
            Some(Outcome::win(self.variant.tiger_side(), Ending::TOO_FEW))
        } else if !can_move {
            Some(Outcome::win(
                self.turn(position).side().other(),
                Ending::NO_MOVE,
            ))
        } else {
            (position.ply >= self.max_plies).then_some(Outcome::draw(Ending::MOVE_CAP))
        }
    }

    /// The legal moves.
    #[inline(always)]
    pub(crate) fn legal(&self, position: &Position) -> impl Iterator<Item = Move> {
        let choices = self.choices(position);
        let mut left = if self.is_cut_short(position) {
            0
        } else {
            choices.set
        };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let index = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some(self.choice(choices, index))
            },
        )
    }
}

impl Game for Hunt {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position {
            tigers: u16::from(self.variant == Variant::LenChoa),
            leopards: 0,
            ply: 0,
            in_hand: self.leopards,
            alive: self.leopards,
        }
    }

    #[inline(always)]
    fn turn(&self, position: &Position) -> Seat {
        Seat::new(usize::from(position.ply % 2))
    }

    #[inline(always)]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.result(position, self.choices(position).set != 0)
    }

    #[inline(always)]
    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        for chosen in self.legal(position) {
            moves.push(chosen);
        }
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, chosen: Move) {
        if self.is_tigers_turn(position) {
            position.tigers ^= chosen.path();
            position.leopards ^= chosen.captured();
            position.alive -= u8::from(chosen.captured() != 0);
        } else {
            position.leopards ^= chosen.path();
            position.in_hand = position.in_hand.saturating_sub(1);
        }
        position.ply += 1;
    }

    #[inline(always)]
    fn key(&self, position: &Position, horizon: u32) -> u128 {
        let plies_left = self.max_plies - position.ply;
        let in_sight = if u32::from(plies_left) > horizon {
            u16::MAX
        } else {
            plies_left
        };
        let pieces = u64::from(position.tigers)
            | u64::from(position.leopards) << 16
            | u64::from(position.in_hand) << 32;
        u128::from(pieces | u64::from(position.ply % 2) << 40 | u64::from(in_sight) << 48)
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position, evaluation: usize) -> i32 {
        scores::evaluate(self, position, evaluation)
    }

    #[inline]
    fn write_move(&self, chosen: Move, text: &mut String) {
        notation::write_move(chosen, text);
    }

    fn picture(&self, position: &Position) -> Picture {
        picture::picture(self, position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, String> {
        notation::parse_move(self, position, text)
    }

    fn roles(&self) -> [&'static str; 2] {
        let tigers = if self.variant.tigers() == 1 {
            "tiger"
        } else {
            "tigers"
        };
        match self.variant.tiger_side() {
            Side::First => [tigers, "leopards"],
            Side::Second => ["leopards", tigers],
        }
    }

    fn evaluations(&self) -> &'static [&'static str] {
        evaluation::NAMES
    }

    #[inline]
    fn captures(&self, position: &Position) -> u32 {
        (self.leopards - position.alive).into()
    }

    #[inline(always)]
    fn count_moves(&self, position: &Position) -> usize {
        if self.is_cut_short(position) {
            0
        } else {
            self.choices(position).set.count_ones() as usize
        }
    }

    #[inline(always)]
    fn is_legal(&self, position: &Position, chosen: Move) -> bool {
        let choices = self.choices(position);
        if choices.dropping {
            return chosen.from() == 0 && choices.set & u64::from(chosen.to()) != 0;
        }
        let neighbour =
            std::hint::select_unpredictable(chosen.captured() == 0, chosen.to(), chosen.captured());
        let step = choices.set & self.board.from.get(chosen.from()) & self.board.to.get(neighbour);
        step != 0 && self.choice(choices, step.trailing_zeros() as usize) == chosen
    }

    #[inline]
    fn random_move(&self, position: &Position, rng: &mut Rng) -> Move {
        tuned(
            #[inline(always)]
            |cpu| random::random_move(self, cpu, self.choices(position), rng),
        )
    }

    fn playout(&self, position: &Position, rng: &mut Rng) -> (Outcome, u32) {
        random::playout(self, position, rng)
    }

    #[inline(always)]
    fn each_score(&self, position: &Position, evaluation: usize, visit: impl FnMut(i32) -> bool) {
        scores::each_score(self, position, evaluation, visit);
    }
}

impl fmt::Debug for Hunt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Hunt({:?}, {} leopards, {} plies)",
            self.variant, self.leopards, self.max_plies
        )
    }
}
