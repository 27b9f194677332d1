//! Every public item of `pardal-core` 0.1.0.

use std::convert::Infallible;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use pardal_core::cpu::{Cpu, Path, Unavailable};
use pardal_core::{
    Agent, AgentHandle, Board, Cell, Ending, Forfeit, Game, GameHandle, IllegalMove, Manual, Mark,
    OptionManual, Options, Oracle, Outcome, Picture, Player, Playouts, Rng, Scan, Seat, Seed, Side,
    Spec, SpecError, Style, SweepPoint, TextAgent, Turn, Value, conformance, cpu, plain,
};
use rand::TryRng;

use super::{AutoTraits, Forward};

fn functions_and_constants() {
    let _: fn(Path) -> Result<(), Unavailable> = cpu::force;
    let _: fn() -> Path = cpu::current;
    const _: i32 = pardal_core::MAX_EVALUATION;
    const _: i32 = pardal_core::WIN;
    const _: usize = pardal_core::MAX_SWEEP;
    fn check<G: Game>(game: &G, games: u64) -> Result<(), String> {
        conformance::check::<G>(game, games)
    }
    fn tuned<R>(work: impl FnOnce(Cpu) -> R) -> R {
        cpu::tuned::<R>(work)
    }
    fn moves<G: Game>(game: &G, position: &G::Position) -> Vec<G::Move> {
        plain::moves::<G>(game, position)
    }
    fn after<G: Game>(game: &G, position: &G::Position, chosen: G::Move) -> G::Position {
        plain::after::<G>(game, position, chosen)
    }
    fn move_text<G: Game>(game: &G, chosen: G::Move) -> String {
        plain::move_text::<G>(game, chosen)
    }
    fn score<G: Game>(game: &G, position: &G::Position, evaluation: usize, side: Side) -> i32 {
        plain::score::<G>(game, position, evaluation, side)
    }
    fn minimax<G: Game>(
        game: &G,
        position: &G::Position,
        evaluation: usize,
        side: Side,
        depth: u32,
    ) -> i32 {
        plain::minimax::<G>(game, position, evaluation, side, depth)
    }
    fn each_score<G: Game>(
        game: &G,
        position: &G::Position,
        evaluation: usize,
    ) -> impl Iterator<Item = i32> {
        plain::each_score::<G>(game, position, evaluation)
    }
    fn perft<G: Game>(game: &G, position: &G::Position, depth: u32) -> Option<u128> {
        pardal_core::perft::<G>(game, position, depth)
    }
    fn nearest<'a>(given: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        pardal_core::nearest(given, valid)
    }
    fn unknown<'a>(kind: &str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
        pardal_core::unknown(kind, given, valid)
    }
}

fn path() {
    implements!(Path: Clone, Copy, Debug, PartialEq, Eq, Display, FromStr<Err = String>, AutoTraits);
    const _: () = assert!(Path::Portable as u8 == 1);
    const _: () = assert!(Path::Avx2 as u8 == 2);
    const _: () = assert!(Path::Avx512 as u8 == 3);
    const _: &[Path] = Path::ALL;
    const fn name(this: Path) -> &'static str {
        Path::name(this)
    }
    fn available() -> impl Iterator<Item = Path> {
        Path::available()
    }
}

fn unavailable() {
    implements!(Unavailable: Clone, Copy, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);
}

fn cpu() {
    implements!(Cpu: Clone, Copy, Debug, AutoTraits);
    let _: fn(Cpu, u64, usize) -> usize = Cpu::nth_bit;
    let _: fn(Cpu, u64, usize) -> u64 = Cpu::isolate_nth_bit;
    let _: fn(Cpu, u64, u64) -> u64 = Cpu::deposit;
    const fn path(this: Cpu) -> Path {
        Cpu::path(this)
    }
    fn tuned<R>(this: Cpu, work: impl FnOnce(Cpu) -> R) -> R {
        Cpu::tuned::<R>(this, work)
    }
}

impl<G: Game, T: Agent<G>> Agent<G> for Forward<T> {
    fn begin(&mut self, game: &G, seat: Seat, seed: u64) {
        self.0.begin(game, seat, seed)
    }

    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        self.0.choose(turn)
    }

    fn end(&mut self, game: &G, history: &[G::Move], outcome: Outcome) {
        self.0.end(game, history, outcome)
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }
}

fn agent() {
    fn supertraits<G: Game, T: Agent<G>>(value: T) -> impl Send + 'static {
        value
    }
    fn as_object<G: Game>(_: &dyn Agent<G>) {}
}

fn forfeit() {
    implements!(Forfeit: Clone, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);
    fn fields(this: Forfeit) {
        let _: String = this.reason;
        let _: bool = this.on_time;
        let _: bool = this.by_machine;
    }
    fn new(reason: impl Into<String>) -> Forfeit {
        Forfeit::new(reason)
    }
    fn on_time(reason: impl Into<String>) -> Forfeit {
        Forfeit::on_time(reason)
    }
    fn by_machine(reason: impl Into<String>) -> Forfeit {
        Forfeit::by_machine(reason)
    }
}

impl<T: TextAgent> TextAgent for Forward<T> {
    fn begin(&mut self, board: &Board, seat: Seat, seed: u64) {
        self.0.begin(board, seat, seed)
    }

    fn choose(&mut self, board: &Board) -> Result<String, Forfeit> {
        self.0.choose(board)
    }

    fn end(&mut self, board: &Board, outcome: Outcome) {
        self.0.end(board, outcome)
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn outside_cpu(&self) -> Duration {
        self.0.outside_cpu()
    }
}

fn text_agent() {
    fn supertraits<T: TextAgent>(value: T) -> impl Send + 'static {
        value
    }
    fn as_object(_: &dyn TextAgent) {}
}

fn turn() {
    implements!(Turn<'static, pardal_leopards::Hunt>: Send, Sync, Unpin, RefUnwindSafe);
    fn fields<'a, G: Game>(this: Turn<'a, G>) {
        let _: &'a G = this.game;
        let _: &'a G::Position = this.position;
        let _: &'a [G::Move] = this.history;
        let _: &'a mut Rng = this.rng;
    }
    fn new<'a, G: Game>(
        game: &'a G,
        position: &'a G::Position,
        history: &'a [G::Move],
        rng: &'a mut Rng,
    ) -> Turn<'a, G> {
        Turn::new(game, position, history, rng)
    }
}

fn board() {
    implements!(Board: Send, Sync, Unpin, Clone, Display, Debug);
    let _: fn(&Board) -> usize = Board::plies;
    let _: fn(&Board) -> Seat = Board::turn;
    let _: fn(&Board) -> Option<Outcome> = Board::outcome;
    let _: fn(&Board) -> u32 = Board::captures;
    let _: fn(&Board) -> u128 = Board::key;
    let _: fn(&Board) -> Picture = Board::picture;
    let _: fn(&Board) -> Vec<String> = Board::legal_moves;
    let _: fn(&Board) -> usize = Board::count_moves;
    let _: fn(&Board, &mut String) = Board::write_moves;
    let _: fn(&Board) -> Option<String> = Board::last_move;
    let _: fn(&mut Board, &str) -> Result<(), IllegalMove> = Board::play;
    let _: fn(&mut Board, &str) -> Result<(), IllegalMove> = Board::play_all;
    let _: fn(&mut Board, &mut Rng) -> bool = Board::play_random;
    let _: fn(&mut Board, usize) = Board::rewind;
    let _: fn(&Board) -> Option<Value> = Board::value;
    let _: fn(&Board, usize) -> Option<Value> = Board::value_after;
    let _: fn(&Board, u32) -> Option<u128> = Board::perft;
    let _: fn(&Board, u64, &mut Rng) -> Playouts = Board::playouts;
    fn position<G: Game>(this: &Board) -> Option<&G::Position> {
        Board::position::<G>(this)
    }
}

fn illegal_move() {
    implements!(IllegalMove: Clone, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);
    fn fields(this: IllegalMove) {
        let _: usize = this.number;
        let _: String = this.text;
        let _: String = this.reason;
    }
}

fn playouts() {
    implements!(Playouts: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
    fn fields(this: Playouts) {
        let _: [u64; 2] = this.wins;
        let _: u64 = this.plies;
    }
}

impl<T: Game> Game for Forward<T> {
    type Position = T::Position;

    type Move = T::Move;

    fn start(&self) -> Self::Position {
        self.0.start()
    }

    fn turn(&self, position: &Self::Position) -> Seat {
        self.0.turn(position)
    }

    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        self.0.outcome(position)
    }

    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) {
        self.0.moves(position, moves)
    }

    fn play(&self, position: &mut Self::Position, chosen: Self::Move) {
        self.0.play(position, chosen)
    }

    fn key(&self, position: &Self::Position, horizon: u32) -> u128 {
        self.0.key(position, horizon)
    }

    fn evaluate(&self, position: &Self::Position, evaluation: usize) -> i32 {
        self.0.evaluate(position, evaluation)
    }

    fn write_move(&self, chosen: Self::Move, text: &mut String) {
        self.0.write_move(chosen, text)
    }

    fn picture(&self, position: &Self::Position) -> Picture {
        self.0.picture(position)
    }

    fn parse_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, String> {
        self.0.parse_move(position, text)
    }

    fn roles(&self) -> [&'static str; 2] {
        self.0.roles()
    }

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn has_draws(&self) -> bool {
        self.0.has_draws()
    }

    fn evaluations(&self) -> &'static [&'static str] {
        self.0.evaluations()
    }

    fn captures(&self, position: &Self::Position) -> u32 {
        self.0.captures(position)
    }

    fn count_moves(&self, position: &Self::Position) -> usize {
        self.0.count_moves(position)
    }

    fn is_legal(&self, position: &Self::Position, chosen: Self::Move) -> bool {
        self.0.is_legal(position, chosen)
    }

    fn random_move(&self, position: &Self::Position, rng: &mut Rng) -> Self::Move {
        self.0.random_move(position, rng)
    }

    fn playout(&self, position: &Self::Position, rng: &mut Rng) -> (Outcome, u32) {
        self.0.playout(position, rng)
    }

    fn each_score(
        &self,
        position: &Self::Position,
        evaluation: usize,
        visit: impl FnMut(i32) -> bool,
    ) {
        self.0.each_score(position, evaluation, visit)
    }

    fn scores(&self, position: &Self::Position, evaluation: usize, scores: &mut Vec<i32>) {
        self.0.scores(position, evaluation, scores)
    }

    fn scan(&self, position: &Self::Position, evaluation: usize, enough: i32) -> Scan {
        self.0.scan(position, evaluation, enough)
    }
}

fn game() {
    fn supertraits<T: Game>(value: T) -> impl Sized + Send + Sync + 'static {
        value
    }
    fn bounds_of_position<T: Game>(value: T::Position) -> impl Copy + Debug + Send + Sync {
        value
    }
    fn bounds_of_move<T: Game>(value: T::Move) -> impl Copy + Debug + Eq + Send + Sync {
        value
    }
}

fn scan() {
    implements!(Scan: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    fn literal(score: i32, tried: usize) -> Scan {
        Scan { score, tried }
    }
    const _: Scan = Scan::NOTHING;
    let _: fn(&mut Scan, i32) -> i32 = Scan::add;
}

fn game_handle() {
    implements!(GameHandle: Send, Sync, Unpin, Clone, Debug);
    let _: fn(&GameHandle) -> &str = GameHandle::identity;
    let _: fn(&GameHandle) -> Board = GameHandle::board;
    let _: fn(&GameHandle, Side) -> &'static str = GameHandle::role;
    let _: fn(&GameHandle) -> usize = GameHandle::seats;
    let _: fn(&GameHandle) -> bool = GameHandle::has_draws;
    let _: fn(&GameHandle) -> &'static [&'static str] = GameHandle::evaluations;
    let _: fn(&GameHandle) -> Option<u32> = GameHandle::quick_from_ply;
    let _: fn(&GameHandle) -> Option<u32> = GameHandle::cheap_from_ply;
    fn new<G: Game>(identity: &str, game: G, oracle: Option<Arc<dyn Oracle<G>>>) -> GameHandle {
        GameHandle::new::<G>(identity, game, oracle)
    }
    fn game<G: Game>(this: &GameHandle) -> Option<&G> {
        GameHandle::game::<G>(this)
    }
    fn oracle<G: Game>(this: &GameHandle) -> Option<Arc<dyn Oracle<G>>> {
        GameHandle::oracle::<G>(this)
    }
}

fn manual() {
    implements!(Manual: Clone, Copy, Debug, AutoTraits);
    fn fields(this: Manual) {
        let _: &'static str = this.name;
        let _: &'static str = this.summary;
        let _: &'static [OptionManual] = this.options;
    }
    const fn new(
        name: &'static str,
        summary: &'static str,
        options: &'static [OptionManual],
    ) -> Manual {
        Manual::new(name, summary, options)
    }
}

fn option_manual() {
    implements!(OptionManual: Clone, Copy, Debug, AutoTraits);
    fn fields(this: OptionManual) {
        let _: &'static str = this.key;
        let _: &'static str = this.default;
        let _: &'static str = this.summary;
    }
    const fn new(key: &'static str, default: &'static str, summary: &'static str) -> OptionManual {
        OptionManual::new(key, default, summary)
    }
}

fn options() {
    implements!(Options<'static>: Clone, Debug, AutoTraits);
    fn new<'a>(spec: &'a Spec, manual: Manual) -> Result<Options<'a>, SpecError> {
        Options::new(spec, manual)
    }
    fn error<'a>(this: &Options<'a>, reason: &str) -> SpecError {
        Options::error(this, reason)
    }
    fn custom<'a, T>(
        this: &mut Options<'a>,
        key: &'static str,
        parse: impl FnOnce(&str) -> Result<(T, String), String>,
    ) -> Result<T, SpecError> {
        Options::custom::<T>(this, key, parse)
    }
    fn integer<'a>(
        this: &mut Options<'a>,
        key: &'static str,
        range: RangeInclusive<u32>,
    ) -> Result<u32, SpecError> {
        Options::integer(this, key, range)
    }
    fn real<'a>(
        this: &mut Options<'a>,
        key: &'static str,
        range: RangeInclusive<f64>,
    ) -> Result<f64, SpecError> {
        Options::real(this, key, range)
    }
    fn choice<'a>(
        this: &mut Options<'a>,
        key: &'static str,
        names: &[&str],
    ) -> Result<usize, SpecError> {
        Options::choice(this, key, names)
    }
    fn flag<'a>(this: &mut Options<'a>, key: &'static str) -> Result<bool, SpecError> {
        Options::flag(this, key)
    }
    fn one_of<'a>(this: &Options<'a>, keys: &[&'static str]) -> Result<&'static str, SpecError> {
        Options::one_of(this, keys)
    }
    fn identity<'a>(this: &Options<'a>) -> String {
        Options::identity(this)
    }
}

impl<G: Game, T: Oracle<G>> Oracle<G> for Forward<T> {
    fn value(&self, position: &G::Position) -> Value {
        self.0.value(position)
    }

    fn quick_from_ply(&self) -> u32 {
        self.0.quick_from_ply()
    }

    fn cheap_from_ply(&self) -> u32 {
        self.0.cheap_from_ply()
    }
}

fn oracle() {
    fn supertraits<G: Game, T: Oracle<G>>(value: T) -> impl Send + Sync + 'static {
        value
    }
    fn as_object<G: Game>(_: &dyn Oracle<G>) {}
}

fn value() {
    implements!(Value: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Value) {
        let _: Option<Side> = this.winner;
        let _: Option<u32> = this.plies;
    }
    const _: Value = Value::DRAW;
    let _: fn(Value, Side) -> i64 = Value::rank;
    const fn win(winner: Side, plies: Option<u32>) -> Value {
        Value::win(winner, plies)
    }
    const fn sign(this: Value, side: Side) -> i32 {
        Value::sign(this, side)
    }
}

fn ending() {
    implements!(Ending: Clone, Copy, Debug, PartialEq, Eq, Hash, Display, AutoTraits);
    const _: Ending = Ending::NO_MOVE;
    const _: Ending = Ending::TOO_FEW;
    const _: Ending = Ending::MOVE_CAP;
    const _: Ending = Ending::FORFEIT;
    const fn new(name: &'static str) -> Ending {
        Ending::new(name)
    }
    const fn name(this: Ending) -> &'static str {
        Ending::name(this)
    }
}

fn outcome() {
    implements!(Outcome: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    fn fields(this: Outcome) {
        let _: Option<Side> = this.winner;
        let _: Ending = this.ending;
    }
    const fn win(winner: Side, ending: Ending) -> Outcome {
        Outcome::win(winner, ending)
    }
    const fn draw(ending: Ending) -> Outcome {
        Outcome::draw(ending)
    }
    const fn sign(this: Outcome, side: Side) -> i32 {
        Outcome::sign(this, side)
    }
}

fn seat() {
    implements!(Seat: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, From<Side>, AutoTraits);
    const fn new(index: usize) -> Seat {
        Seat::new(index)
    }
    const fn index(this: Seat) -> usize {
        Seat::index(this)
    }
    const fn side(this: Seat) -> Side {
        Seat::side(this)
    }
}

fn side() {
    implements!(Side: Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, AutoTraits);
    const _: () = assert!(Side::First as u8 == 0);
    const _: () = assert!(Side::Second as u8 == 1);
    fn exhaustive(this: Side) {
        match this {
            Side::First | Side::Second => {}
        }
    }
    const _: [Side; 2] = Side::BOTH;
    const fn other(this: Side) -> Side {
        Side::other(this)
    }
    const fn index(this: Side) -> usize {
        Side::index(this)
    }
    const fn name(this: Side) -> &'static str {
        Side::name(this)
    }
    const fn winner_name(winner: Option<Side>) -> &'static str {
        Side::winner_name(winner)
    }
}

fn cell() {
    implements!(Cell: Clone, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Cell) {
        let _: String = this.name;
        let _: usize = this.column;
        let _: usize = this.row;
        let _: Option<Mark> = this.mark;
    }
    fn new(name: impl Into<String>, column: usize, row: usize, mark: Option<Mark>) -> Cell {
        Cell::new(name, column, row, mark)
    }
}

fn mark() {
    implements!(Mark: Clone, Copy, Debug, PartialEq, Eq, Hash, AutoTraits);
    fn fields(this: Mark) {
        let _: char = this.letter;
        let _: [u8; 3] = this.colour;
    }
    const fn new(letter: char, colour: [u8; 3]) -> Mark {
        Mark::new(letter, colour)
    }
}

fn picture() {
    implements!(Picture: Clone, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Picture) {
        let _: Style = this.style;
        let _: Vec<Cell> = this.cells;
        let _: Vec<[usize; 2]> = this.lines;
        let _: Vec<String> = this.column_labels;
        let _: Vec<String> = this.row_labels;
        let _: Vec<String> = this.notes;
    }
    let _: fn(Style, Vec<Cell>) -> Picture = Picture::new;
    let _: fn(&Picture) -> usize = Picture::columns;
    let _: fn(&Picture) -> usize = Picture::rows;
    let _: fn(&Picture, bool) -> String = Picture::to_text;
}

fn style() {
    implements!(Style: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    const _: () = assert!(Style::Squares as u8 == 0);
    const _: () = assert!(Style::Points as u8 == 1);
}

fn agent_handle() {
    implements!(AgentHandle: Send, Sync, Unpin, Clone, Debug);
    let _: fn(AgentHandle, bool) -> AgentHandle = AgentHandle::with_timed;
    let _: fn(&AgentHandle) -> &str = AgentHandle::identity;
    let _: fn(&AgentHandle) -> bool = AgentHandle::is_timed;
    let _: fn(&AgentHandle, Side, u32) -> Option<String> = AgentHandle::caution;
    let _: fn(&AgentHandle) -> Player = AgentHandle::player;
    fn new<G: Game, A: Agent<G>>(
        identity: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> AgentHandle {
        AgentHandle::new::<G, A>(identity, make)
    }
    fn from_text_agent<A: TextAgent>(
        identity: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> AgentHandle {
        AgentHandle::from_text_agent::<A>(identity, make)
    }
    fn with_caution(
        this: AgentHandle,
        caution: impl Fn(Side, u32) -> Option<String> + Send + Sync + 'static,
    ) -> AgentHandle {
        AgentHandle::with_caution(this, caution)
    }
}

fn player() {
    implements!(Player: Send, Unpin);
    let _: fn(&mut Player, &Board, Seat, u64) = Player::begin;
    let _: fn(&mut Player, &mut Board) -> Result<Option<Outcome>, Forfeit> = Player::play;
    let _: fn(&mut Player, &Board, Outcome) = Player::end;
    let _: fn(&Player) -> u64 = Player::nodes;
    let _: fn(&Player) -> Duration = Player::outside_cpu;
}

fn rng() {
    implements!(Rng: Clone, Debug, PartialEq, Eq, TryRng<Error = Infallible>, AutoTraits);
    const fn new(seed: u64) -> Rng {
        Rng::new(seed)
    }
    const fn word(this: &mut Rng) -> u64 {
        Rng::word(this)
    }
    const fn below(this: &mut Rng, bound: usize) -> usize {
        Rng::below(this, bound)
    }
    const fn fraction(this: &mut Rng) -> f64 {
        Rng::fraction(this)
    }
    fn shuffle<T>(this: &mut Rng, items: &mut [T]) {
        Rng::shuffle::<T>(this, items)
    }
}

fn seed() {
    implements!(Seed: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    let _: fn(u64, &[&str]) -> Seed = Seed::new;
    let _: fn(&Seed, u64) -> Rng = Seed::rng;
    fn words<const N: usize>(this: &Seed, stream: u64) -> [u64; N] {
        Seed::words::<N>(this, stream)
    }
}

fn spec() {
    implements!(Spec: Clone, Debug, PartialEq, Eq, Hash, Display, AutoTraits);
    let _: fn(&str) -> Result<Spec, SpecError> = Spec::parse;
    let _: fn(&str) -> Result<Vec<SweepPoint>, SpecError> = Spec::parse_sweep;
    let _: fn(&Spec) -> &str = Spec::name;
    let _: for<'s> fn(&'s Spec, &str) -> Option<&'s str> = Spec::get;
    fn options(this: &Spec) -> impl Iterator<Item = (&str, &str)> {
        Spec::options(this)
    }
}

fn spec_error() {
    implements!(SpecError: Clone, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);
    fn new(message: impl Into<String>) -> SpecError {
        SpecError::new(message)
    }
}

fn sweep_point() {
    implements!(SweepPoint: Clone, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: SweepPoint) {
        let _: Spec = this.spec;
        let _: Vec<(String, String)> = this.swept;
    }
}
