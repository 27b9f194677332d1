//! The one engine of all hunts, generic over the width of its sets.

mod board;
mod notation;
mod numbers;
mod random;
mod scores;
pub(crate) mod sets;
mod setup;
mod shape;

use std::hint::select_unpredictable;
use std::sync::Arc;

use board::StepBoard;
use numbers::Numbers;
use pardal_core::cpu::tuned;
use pardal_core::{Ending, Game, Outcome, Picture, Rng, Seat, Setup, Side, Symmetry};
use sets::{Set, Width};

use crate::evaluation::{self, Approach, Evaluations};
use crate::look::Look;
use crate::position::{Packing, Phase};
use crate::{Move, Position, Rules};

pub(crate) struct Engine<W: Width> {
    // The next four follow from the rules, and are kept at hand since every ply asks for them.
    max_plies: u16,
    few_side: u8,
    captures_to_win: u8,
    /// Whether the sides alternate, slide every way and have no goal, and captures are optional.
    is_plain: bool,
    weights: Arc<Evaluations>,
    board: Arc<StepBoard<W>>,
    numbers: Arc<Numbers<W::Points>>,
    pub(crate) facts: Arc<Facts>,
}

/// What plain play seldom needs.
pub(crate) struct Facts {
    pub(crate) rules: Rules,
    look: Look,
    /// For the few and for the many.
    approaches: [Approach; 2],
}

impl<W: Width> Clone for Engine<W> {
    fn clone(&self) -> Self {
        Engine {
            weights: Arc::clone(&self.weights),
            board: Arc::clone(&self.board),
            numbers: Arc::clone(&self.numbers),
            facts: Arc::clone(&self.facts),
            ..*self
        }
    }
}

/// The moves of the side on turn, whether or not the game is over.
#[derive(Clone, Copy)]
struct Choices<S> {
    /// Points while the side drops, and steps afterwards.
    set: S,
    dropping: bool,
    /// The steps of `set` that are jumps.
    jumps: S,
}

type State<W> = Position<<W as Width>::Points>;
type Ply<W> = Move<<W as Width>::Points>;

impl<W: Width> Engine<W> {
    /// Whether the board's points and steps fit into this width.
    pub(crate) fn fits(rules: &Rules) -> bool {
        rules.points.len() <= W::POINTS && board::steps(rules).len() < W::Steps::CAPACITY
    }

    pub(crate) fn new(rules: Rules, look: Look) -> Self {
        let (few, many) = (&rules.few, &rules.many);
        let steps = board::steps(&rules).len();
        let is_free = |party: &crate::Party| party.goal == 0 && party.slides.len() == steps;
        Engine {
            max_plies: rules.max_plies as u16,
            few_side: few.side.index() as u8,
            captures_to_win: rules.captures_to_win.map_or(u8::MAX, |count| count as u8),
            is_plain: is_free(few) && is_free(many) && !rules.chains && !rules.must_capture,
            weights: Arc::new(*evaluation::defaults::<W::Points>()),
            board: Arc::new(StepBoard::new(&rules)),
            numbers: Arc::new(Numbers::new(&rules)),
            facts: Arc::new(Facts {
                approaches: [few, many].map(|party| Approach::new(party, rules.points.len())),
                rules,
                look,
            }),
        }
    }

    #[inline(always)]
    fn is_fews_turn(&self, position: &State<W>) -> bool {
        position.phase.side() == self.few_side
    }

    fn has_goal(&self) -> bool {
        self.facts.rules.few.goal | self.facts.rules.many.goal != 0
    }

    #[inline(always)]
    fn has_too_few(&self, position: &State<W>) -> bool {
        position.captures >= self.captures_to_win
    }

    /// Whether the game is over, whatever moves the side on turn has.
    #[inline(always)]
    fn is_cut_short(&self, position: &State<W>) -> bool {
        self.has_too_few(position) | position.phase.is_at_goal() | (position.ply >= self.max_plies)
    }

    #[inline(always)]
    fn choices(&self, position: &State<W>) -> Choices<W::Steps> {
        let (board, few, many) = (&*self.board, position.few(), position.many());
        let (empty, none) = (board.empty(few, many), W::Steps::from_word(0));
        let fews_turn = self.is_fews_turn(position);
        let dropping = if fews_turn {
            position.few_in_hand > 0
        } else {
            position.in_hand > 0
        };
        let (set, jumps) = match (dropping, fews_turn) {
            (true, _) => (W::Steps::from_word(empty), none),
            (false, false) => (board.slides(many, empty) & board.allowed[1], none),
            (false, true) => {
                let (slides, jumps) = (board.slides(few, empty), board.jumps(few, many, empty));
                match self.is_plain {
                    true => (slides | jumps, jumps),
                    false => self.restrict(position.phase, slides, jumps),
                }
            }
        };
        Choices {
            set,
            dropping,
            jumps,
        }
    }

    /// The few's steps, and the jumps among them, under the rules that plain games lack.
    #[inline(always)]
    fn restrict(&self, phase: Phase, slides: W::Steps, jumps: W::Steps) -> (W::Steps, W::Steps) {
        let (jumps, others) = match phase.jumper() {
            0 => (jumps, slides & self.board.allowed[0]),
            jumper => (jumps & self.board.from.get(jumper), self.board.stop),
        };
        let is_forced = self.facts.rules.must_capture && !jumps.is_empty();
        (if is_forced { jumps } else { jumps | others }, jumps)
    }

    /// The move with this number in a set of choices.
    #[inline(always)]
    fn choice(&self, dropping: bool, index: usize, jumps: bool) -> Ply<W> {
        match dropping {
            true => Move::new(0, 0, 1 << index),
            false => self.board.along(index, jumps),
        }
    }

    /// The phase after a move in a game that is not plain. `position` has the move's pieces in place
    /// and still the mover's phase.
    #[inline(always)]
    fn phase_after(&self, position: &State<W>, chosen: Ply<W>) -> Phase {
        let (rules, phase) = (&self.facts.rules, position.phase);
        let party = match self.is_fews_turn(position) {
            true => &rules.few,
            false => &rules.many,
        };
        if chosen.left() != 0 && chosen.reached() & party.goal != 0 {
            return phase.next().at_goal();
        }
        let empty = self.board.empty(position.few(), position.many());
        let goes_on = rules.chains
            && chosen.over() != 0
            && !self.has_too_few(position)
            && !(self.board.jumps(chosen.reached(), position.many(), empty)).is_empty();
        match goes_on {
            true => phase.jumping_from(chosen.reached()),
            false => phase.next(),
        }
    }

    /// The result, given whether the side on turn has a move.
    #[inline(always)]
    fn result(&self, position: &State<W>, can_move: bool) -> Option<Outcome> {
        let waiting = self.turn(position).side().other();
        if self.has_too_few(position) {
            Some(Outcome::win(waiting, Ending::TOO_FEW))
        } else if position.phase.is_at_goal() {
            Some(Outcome::win(waiting, Ending::GOAL))
        } else if !can_move {
            Some(Outcome::win(waiting, Ending::NO_MOVE))
        } else {
            (position.ply >= self.max_plies).then_some(Outcome::draw(Ending::MOVE_CAP))
        }
    }

    /// The legal moves.
    #[inline(always)]
    fn legal(&self, position: &State<W>) -> impl Iterator<Item = Ply<W>> {
        let choices = self.choices(position);
        let mut left = match self.is_cut_short(position) {
            true => W::Steps::from_word(0),
            false => choices.set,
        };
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let index = left.pop()?;
                Some(self.choice(choices.dropping, index, choices.jumps.has(index)))
            },
        )
    }
}

impl<W: Width> Game for Engine<W> {
    type Position = State<W>;
    type Move = Ply<W>;

    fn start(&self) -> State<W> {
        let Rules { few, many, .. } = &self.facts.rules;
        Position {
            few: W::Points::narrow(few.start),
            many: W::Points::narrow(many.start),
            ply: 0,
            in_hand: many.hand as u8,
            few_in_hand: few.hand as u8,
            captures: 0,
            phase: Phase(Side::First.index() as u8),
        }
    }

    #[inline(always)]
    fn turn(&self, position: &State<W>) -> Seat {
        Seat::new(position.phase.side().into())
    }

    #[inline(always)]
    fn outcome(&self, position: &State<W>) -> Option<Outcome> {
        self.result(position, !self.choices(position).set.is_empty())
    }

    #[inline(always)]
    fn moves(&self, position: &State<W>, moves: &mut Vec<Ply<W>>) {
        for chosen in self.legal(position) {
            moves.push(chosen);
        }
    }

    #[inline(always)]
    fn play(&self, position: &mut State<W>, chosen: Ply<W>) {
        if self.is_fews_turn(position) {
            position.few = W::Points::narrow(position.few() ^ chosen.path());
            position.many = W::Points::narrow(position.many() ^ chosen.over());
            position.captures += u8::from(chosen.over() != 0);
            position.few_in_hand = position.few_in_hand.saturating_sub(1);
        } else {
            position.many = W::Points::narrow(position.many() ^ chosen.path());
            position.in_hand = position.in_hand.saturating_sub(1);
        }
        position.ply += 1;
        position.phase = match self.is_plain {
            true => position.phase.next(),
            false => self.phase_after(position, chosen),
        };
    }

    /// The layout decides alpha-beta's games under `nodes`, and so is fixed.
    #[inline(always)]
    fn key(&self, position: &State<W>, horizon: u32) -> u128 {
        let plies_left = self.max_plies - position.ply;
        let in_sight = if u32::from(plies_left) > horizon {
            u16::MAX
        } else {
            plies_left
        };
        let turn = u64::from(position.phase.0) | u64::from(in_sight) << 8;
        let rest = u64::from(position.in_hand) | turn << W::Points::HAND_BITS;
        u128::from(position.few())
            | u128::from(position.many()) << W::Points::POINTS
            | u128::from(rest) << (2 * W::Points::POINTS)
    }

    #[inline(always)]
    fn evaluate(&self, position: &State<W>, evaluation: usize) -> i32 {
        scores::evaluate(self, position, evaluation)
    }

    #[inline]
    fn write_move(&self, chosen: Ply<W>, text: &mut String) {
        notation::write_move(&self.facts.rules, chosen, text);
    }

    fn picture(&self, position: &State<W>) -> Picture {
        self.facts.look.picture(&self.facts.rules, position)
    }

    fn parse_move(&self, position: &State<W>, text: &str) -> Result<Ply<W>, String> {
        notation::parse_move(self, position, text)
    }

    fn setup(&self, position: &State<W>) -> Option<Setup> {
        Some(setup::write(self, position))
    }

    fn set_up(&self, setup: &Setup) -> Result<State<W>, String> {
        setup::read(self, setup)
    }

    fn laid(&self, position: &State<W>) -> usize {
        let Rules { few, many, .. } = &self.facts.rules;
        (few.hand + many.hand) as usize - usize::from(position.few_in_hand + position.in_hand)
    }

    fn rule_book(&self) -> Vec<String> {
        crate::rule_book::of(&self.facts.rules, &self.facts.look)
    }

    fn roles(&self) -> [&'static str; 2] {
        let [few, many] = self.facts.look.sides.each_ref().map(|side| side.role);
        match self.facts.rules.few.side {
            Side::First => [few, many],
            Side::Second => [many, few],
        }
    }

    fn evaluations(&self) -> &'static [&'static str] {
        evaluation::NAMES
    }

    fn scale(&self, evaluation: usize) -> i32 {
        evaluation::scale(evaluation)
    }

    fn weights(&self, evaluation: usize) -> Vec<(&'static str, i32)> {
        let mut weights = self.weights[evaluation];
        let named = weights.named(self.has_goal()).into_iter();
        named.map(|(name, weight)| (name, *weight)).collect()
    }

    fn with_weights(&self, evaluation: usize, values: &[i32]) -> Option<Self> {
        let mut game = self.clone();
        let weights = &mut Arc::make_mut(&mut game.weights)[evaluation];
        weights.is_unbounded = true;
        for ((_, weight), &value) in weights.named(self.has_goal()).into_iter().zip(values) {
            *weight = value;
        }
        Some(game)
    }

    #[inline]
    fn captures(&self, position: &State<W>) -> u32 {
        position.captures.into()
    }

    #[inline(always)]
    fn move_number(&self, chosen: Ply<W>) -> u16 {
        chosen.ends()
    }

    fn actions(&self) -> usize {
        self.numbers.moves.len()
    }

    #[inline(always)]
    fn action(&self, chosen: Ply<W>) -> usize {
        self.numbers.action(chosen)
    }

    #[inline]
    fn action_move(&self, action: usize) -> Option<Ply<W>> {
        self.numbers.moves.get(action).copied()
    }

    fn observation_size(&self) -> usize {
        self.numbers.observation_size()
    }

    #[inline(always)]
    fn observe(&self, position: &State<W>, seat: Seat, visit: impl FnMut(usize)) {
        numbers::observe(self, position, seat, visit);
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let all = self.facts.rules.symmetries(true).into_iter();
        all.map(|images| self.numbers.symmetry(&images)).collect()
    }

    #[inline]
    fn capturing_moves(&self, position: &State<W>, moves: &mut Vec<Ply<W>>) {
        if self.is_fews_turn(position) && !self.is_cut_short(position) {
            let mut jumps = self.choices(position).jumps;
            while let Some(step) = jumps.pop() {
                moves.push(self.board.along(step, true));
            }
        }
    }

    #[inline(always)]
    fn count_moves(&self, position: &State<W>) -> usize {
        if self.is_cut_short(position) {
            0
        } else {
            self.choices(position).set.len() as usize
        }
    }

    #[inline(always)]
    fn is_legal(&self, position: &State<W>, chosen: Ply<W>) -> bool {
        let (board, choices) = (&*self.board, self.choices(position));
        if choices.dropping {
            let point = W::Steps::from_word(chosen.reached());
            return chosen.left() == 0 && !(choices.set & point).is_empty();
        }
        let neighbour = select_unpredictable(chosen.over() == 0, chosen.reached(), chosen.over());
        let step = match chosen.path() {
            0 => board.stop,
            _ => board.from.get(chosen.left()) & board.to.get(neighbour),
        };
        let step = (choices.set & step).pop();
        step.is_some_and(|step| board.along(step, choices.jumps.has(step)) == chosen)
    }

    #[inline]
    fn random_move(&self, position: &State<W>, rng: &mut Rng) -> Ply<W> {
        tuned(
            #[inline(always)]
            |cpu| random::random_move(self, cpu, self.choices(position), rng),
        )
    }

    fn playout(&self, position: &State<W>, rng: &mut Rng) -> (Outcome, u32) {
        let end = random::play_until(self, position, u32::MAX, rng, |_, _| {});
        let outcome = self.outcome(&end).expect("a playout stops at the end");
        (outcome, end.ply() - position.ply())
    }

    #[inline(always)]
    fn play_randomly(
        &self,
        position: &mut State<W>,
        plies: u32,
        rng: &mut Rng,
        visit: impl FnMut(Ply<W>, Side),
    ) {
        *position = random::play_until(
            self,
            position,
            position.ply().saturating_add(plies),
            rng,
            visit,
        );
    }

    #[inline(always)]
    fn each_score(&self, position: &State<W>, evaluation: usize, visit: impl FnMut(i32) -> bool) {
        scores::each_score(self, position, evaluation, visit);
    }
}
