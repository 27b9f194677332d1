//! The rules of the placement games.

use std::fmt;
use std::sync::Arc;

use pardal_core::cpu::tuned;
use pardal_core::{Endgame, Ending, Game, Outcome, Picture, Rng, Seat, Setup, Symmetry, plain};

use crate::set::Set;
use crate::table::PlacementTable;
use crate::variant::PICKS;
use crate::{
    Grid, Move, Pieces, Placement, Position, Variant, endgame, evaluation, notation, numbers,
    picture, random, scores, setup,
};

/// One of the placement games on one grid. Cloning is cheap.
#[derive(Clone)]
pub struct Pentomino {
    variant: Variant,
    grid: Grid,
    pub(crate) table: Arc<PlacementTable>,
    pub(crate) drawn_placements: usize,
}

impl Pentomino {
    /// The game of this kind on this grid.
    pub fn new(variant: Variant, grid: Grid) -> Pentomino {
        Pentomino {
            variant,
            grid,
            table: Arc::new(PlacementTable::new(grid)),
            drawn_placements: random::drawn_placements(variant, grid),
        }
    }

    /// The kind of game.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The board's size.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Every placement on the empty board, in the game's order of moves.
    #[inline]
    pub fn placements(&self) -> &[Placement] {
        &self.table.placements
    }

    /// The placement on exactly these cells, if they have the shape of a piece.
    pub fn placement_on(&self, cells: u64) -> Option<Move> {
        self.table.by_cells.get(&cells).copied()
    }

    /// Whether the next move is a pick.
    #[inline]
    pub fn is_picking(&self, position: &Position) -> bool {
        self.variant.has_picks() && position.ply < PICKS
    }

    /// The pieces that `seat` may place.
    #[inline]
    pub fn playable(&self, position: &Position, seat: Seat) -> Pieces {
        match self.variant {
            Variant::Shared => position.pool,
            Variant::Teams { shared_hands: true } => {
                let partner = Seat::new(seat.index() ^ 2);
                Pieces(position.hand(seat).bits() | position.hand(partner).bits())
            }
            _ => position.hand(seat),
        }
    }

    /// The placements that fit on the board, whoever holds their pieces.
    #[inline(always)]
    pub(crate) fn open(&self, position: &Position) -> Set {
        self.table.open_after(position.placed())
    }

    /// Those of the `open` placements that `seat` may make.
    #[inline(always)]
    pub(crate) fn share(&self, position: &Position, open: Set, seat: Seat) -> Set {
        // Shared pieces need no mask, but after a branch the set would be compiled as single words.
        open.and(&self.table.of(self.playable(position, seat)))
    }

    /// The legal placements, once the picks are over.
    #[inline(always)]
    pub(crate) fn legal(&self, position: &Position) -> Set {
        self.share(position, self.open(position), self.turn(position))
    }
}

/// The result when `seat` cannot move.
#[inline(always)]
pub(crate) fn stuck(seat: Seat) -> Outcome {
    Outcome::win(seat.side().other(), Ending::NO_MOVE)
}

impl Game for Pentomino {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position::START
    }

    #[inline]
    fn turn(&self, position: &Position) -> Seat {
        self.variant.seat(position.ply())
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        // A placed piece has no open placement, so shared pieces need not be told apart.
        let pieces = match self.variant.has_picks() {
            true => self.playable(position, self.turn(position)),
            false => Pieces::ALL,
        };
        let over = !self.is_picking(position)
            && !tuned(
                #[inline(always)]
                |_| self.table.any_fits(pieces, position.placed()),
            );
        over.then(|| stuck(self.turn(position)))
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        if self.is_picking(position) {
            return moves.extend(position.pool.iter().map(Move::pick));
        }
        tuned(
            #[inline(always)]
            |_| {
                self.legal(position).visit(
                    #[inline(always)]
                    |index| {
                        moves.push(Move::place(index));
                        true
                    },
                );
            },
        );
    }

    #[inline]
    fn play(&self, position: &mut Position, chosen: Move) {
        if let Some(piece) = chosen.picked() {
            position.hands[self.turn(position).index()].insert(piece);
            position.pool.remove(piece);
        } else {
            let placement = self.table.placements[chosen.index()];
            position.occupied |= placement.cells;
            position.placed[usize::from(position.placed_count)] = chosen;
            position.placed_count += 1;
            position.pool.remove(placement.piece);
            position
                .hands
                .iter_mut()
                .for_each(|hand| hand.remove(placement.piece));
        }
        position.ply += 1;
    }

    #[inline]
    fn key(&self, position: &Position, _horizon: u32) -> u128 {
        // The ply, and so the turn, follows from where the pieces are.
        let pieces = position
            .hands
            .iter()
            .fold(u64::from(position.pool.bits()), |key, hand| {
                key << 12 | u64::from(hand.bits())
            });
        u128::from(pieces) << 64 | u128::from(position.occupied)
    }

    fn evaluate(&self, position: &Position, evaluation: usize) -> i32 {
        scores::evaluate(self, position, evaluation)
    }

    #[inline]
    fn write_move(&self, chosen: Move, text: &mut String) {
        match chosen.picked() {
            Some(piece) => text.push(piece.letter()),
            None => text.push_str(
                self.table
                    .names
                    .get(chosen.index())
                    .map_or("?", String::as_str),
            ),
        }
    }

    fn picture(&self, position: &Position) -> Picture {
        picture::picture(self, position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, String> {
        notation::parse_move(self, position, text)
    }

    fn parts_of_move(&self, first: &str) -> usize {
        notation::parts_of_move(first)
    }

    fn setup(&self, position: &Position) -> Option<Setup> {
        Some(setup::write(self, position))
    }

    fn set_up(&self, setup: &Setup) -> Result<Position, String> {
        setup::read(self, setup)
    }

    fn laid(&self, position: &Position) -> usize {
        position.ply()
    }

    fn rule_book(&self) -> Vec<String> {
        self.variant.rule_book()
    }

    fn roles(&self) -> [&'static str; 2] {
        match self.variant {
            Variant::Teams { .. } => ["team A", "team B"],
            _ => ["first", "second"],
        }
    }

    fn has_draws(&self) -> bool {
        false
    }

    fn seats(&self) -> usize {
        self.variant.seats()
    }

    fn evaluations(&self) -> &'static [&'static str] {
        evaluation::NAMES
    }

    fn scale(&self, evaluation: usize) -> i32 {
        evaluation::scale(self.variant, evaluation)
    }

    #[inline]
    fn move_number(&self, chosen: Move) -> u16 {
        chosen.number()
    }

    fn endgame(&self, position: &Position) -> Option<Endgame> {
        endgame::endgame(self, position)
    }

    fn actions(&self) -> usize {
        numbers::picks(self) + self.placements().len()
    }

    #[inline(always)]
    fn action(&self, chosen: Move) -> usize {
        numbers::action(self, chosen)
    }

    #[inline]
    fn action_move(&self, action: usize) -> Option<Move> {
        numbers::action_move(self, action)
    }

    fn observed_boards(&self) -> usize {
        1
    }

    fn observation_size(&self) -> usize {
        numbers::observation_size(self)
    }

    #[inline(always)]
    fn observe(&self, position: &Position, seat: Seat, visit: impl FnMut(usize)) {
        numbers::observe(self, position, seat, visit);
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        numbers::symmetries(self)
    }

    #[inline]
    fn capturing_moves(&self, _position: &Position, _moves: &mut Vec<Move>) {}

    fn count_moves(&self, position: &Position) -> usize {
        if self.is_picking(position) {
            return position.pool.len();
        }
        tuned(
            #[inline(always)]
            |cpu| self.legal(position).common(cpu, &self.table.all),
        )
    }

    #[inline]
    fn is_legal(&self, position: &Position, chosen: Move) -> bool {
        match (chosen.picked(), self.is_picking(position)) {
            (Some(piece), true) => position.pool.contains(piece),
            (None, false) => self
                .placements()
                .get(chosen.index())
                .is_some_and(|placement| {
                    placement.cells & position.occupied == 0
                        && self
                            .playable(position, self.turn(position))
                            .contains(placement.piece)
                }),
            _ => false,
        }
    }

    fn wins_at_once(&self, position: &Position, moves: &[Move]) -> bool {
        match self.variant {
            Variant::Shared => endgame::has_last_move(self, moves),
            _ => (moves.iter()).any(|&chosen| plain::is_win(self, position, chosen)),
        }
    }

    fn random_move(&self, position: &Position, rng: &mut Rng) -> Move {
        random::random_move(self, position, rng)
    }

    fn playout(&self, position: &Position, rng: &mut Rng) -> (Outcome, u32) {
        random::playout(self, position, rng)
    }

    #[inline(always)]
    fn each_score(&self, position: &Position, evaluation: usize, visit: impl FnMut(i32) -> bool) {
        scores::each_score(self, position, evaluation, visit);
    }
}

impl fmt::Debug for Pentomino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pentomino({:?}, {})", self.variant, self.grid)
    }
}
