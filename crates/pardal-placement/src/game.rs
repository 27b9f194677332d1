//! The rules as a [`Game`].

use std::sync::Arc;

use pardal_core::cpu::tuned;
use pardal_core::{Game, Outcome, Picture, Rng, Seat, Setup, Symmetry, WIN};

use crate::evaluation::Weights;
use crate::table::Table;
use crate::{Position, Rules, Win, notation, numbers, picture, rule_book, setup};

/// A piece on certain cells. Its number is its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub(crate) u32);

/// A placement game from a file. Cloning is cheap.
#[derive(Clone)]
pub struct Placing {
    pub(crate) table: Arc<Table>,
    weights: Weights,
}

impl Placing {
    /// `first` must have a move.
    pub(crate) fn new(rules: Rules) -> Placing {
        Placing {
            weights: Weights::standard(&rules),
            table: Arc::new(Table::new(rules)),
        }
    }

    /// Its rules as data.
    pub fn rules(&self) -> &Rules {
        &self.table.rules
    }

    /// No game is longer than this.
    pub fn max_plies(&self) -> u32 {
        let Rules { board, pieces, .. } = self.rules();
        (board.squares().len() / pieces[pieces.len() - 1].size()) as u32
    }

    #[inline(never)]
    fn visit_scores(&self, position: &Position, visit: &mut dyn FnMut(i32) -> bool) {
        let (table, side, mut known) = (&*self.table, position.state.turn, position.state);
        known.find_witnesses(table);
        tuned(
            #[inline(always)]
            |_| {
                position.state.scanner(table, side).each_move(
                    #[inline(always)]
                    |chosen| {
                        let (mut next, placement) = (known, table.of(chosen));
                        next.play(
                            table,
                            placement,
                            position.is_last_copy(table, placement.piece),
                        );
                        visit(match next.outcome(table.rules.win) {
                            Some(outcome) => WIN * outcome.sign(side),
                            None => {
                                self.weights.evaluate(table, &next)
                                    * if next.turn == side { 1 } else { -1 }
                            }
                        })
                    },
                );
            },
        );
    }
}

impl Game for Placing {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position::start(&self.table)
    }

    #[inline]
    fn turn(&self, position: &Position) -> Seat {
        position.state.turn.into()
    }

    #[inline]
    fn outcome(&self, position: &Position) -> Option<Outcome> {
        position.state.outcome(self.rules().win)
    }

    fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        position
            .state
            .scanner(&self.table, position.state.turn)
            .list(moves);
    }

    #[inline(never)]
    fn play(&self, position: &mut Position, chosen: Move) {
        position.play(&self.table, chosen);
    }

    #[inline(never)]
    fn key(&self, position: &Position, _horizon: u32) -> u128 {
        position.key(&self.table, |cells| cells)
    }

    fn evaluate(&self, position: &Position, _evaluation: usize) -> i32 {
        self.weights.evaluate(&self.table, &position.state)
    }

    fn write_move(&self, chosen: Move, text: &mut String) {
        notation::write(&self.table, chosen, text);
    }

    fn picture(&self, position: &Position) -> Picture {
        picture::of(&self.table, position)
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, String> {
        notation::parse(&self.table, position, text)
    }

    fn parts_of_move(&self, first: &str) -> usize {
        notation::parts(self.rules(), first)
    }

    fn setup(&self, position: &Position) -> Option<Setup> {
        Some(setup::write(self, position))
    }

    fn set_up(&self, setup: &Setup) -> Result<Position, String> {
        setup::read(self, setup)
    }

    fn laid(&self, position: &Position) -> usize {
        position.plies.into()
    }

    fn rule_book(&self) -> Vec<String> {
        rule_book::of(self.rules())
    }

    fn roles(&self) -> [&'static str; 2] {
        self.rules().roles
    }

    fn has_draws(&self) -> bool {
        self.rules().win == Win::MostCells
    }

    fn is_misere(&self) -> bool {
        self.rules().win == Win::Misere
    }

    fn scale(&self, _evaluation: usize) -> i32 {
        Weights::SCALE
    }

    fn weights(&self, _evaluation: usize) -> Vec<(&'static str, i32)> {
        self.weights.named()
    }

    fn with_weights(&self, _evaluation: usize, weights: &[i32]) -> Option<Placing> {
        Some(Placing {
            table: Arc::clone(&self.table),
            weights: self.weights.with(weights),
        })
    }

    #[inline]
    fn move_number(&self, chosen: Move) -> u16 {
        chosen.0 as u16
    }

    fn actions(&self) -> usize {
        self.table.placements.len()
    }

    #[inline]
    fn action(&self, chosen: Move) -> usize {
        chosen.0 as usize
    }

    #[inline]
    fn action_move(&self, action: usize) -> Option<Move> {
        (action < self.actions()).then_some(Move(action as u32))
    }

    fn observed_boards(&self) -> usize {
        numbers::planes(self.rules())
    }

    fn observation_size(&self) -> usize {
        numbers::observation_size(self.rules())
    }

    fn observe(&self, position: &Position, seat: Seat, mut visit: impl FnMut(usize)) {
        numbers::observe(&self.table, position, seat.side(), &mut visit);
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        numbers::symmetries(&self.table)
    }

    fn count_moves(&self, position: &Position) -> usize {
        position
            .state
            .scanner(&self.table, position.state.turn)
            .count() as usize
    }

    fn is_legal(&self, position: &Position, chosen: Move) -> bool {
        self.action(chosen) < self.actions()
            && position
                .state
                .scanner(&self.table, position.state.turn)
                .admits(chosen)
    }

    fn capturing_moves(&self, _position: &Position, _moves: &mut Vec<Move>) {}

    /// The default would evaluate each move, which costs far more here.
    fn has_win_in_one(&self, position: &Position) -> bool {
        self.wins_at_once(position, &pardal_core::plain::moves(self, position))
    }

    #[inline(never)]
    fn wins_at_once(&self, position: &Position, moves: &[Move]) -> bool {
        let (table, mut known) = (&*self.table, position.state);
        known.find_witnesses(table);
        moves.iter().any(|&chosen| {
            let (mut next, placement) = (known, table.of(chosen));
            next.play(
                table,
                placement,
                position.is_last_copy(table, placement.piece),
            );
            next.outcome(table.rules.win)
                .is_some_and(|outcome| outcome.winner == Some(known.turn))
        })
    }

    fn random_move(&self, position: &Position, rng: &mut Rng) -> Move {
        position
            .state
            .scanner(&self.table, position.state.turn)
            .pick(rng)
    }

    fn each_score(
        &self,
        position: &Position,
        _evaluation: usize,
        mut visit: impl FnMut(i32) -> bool,
    ) {
        self.visit_scores(position, &mut visit);
    }
}
