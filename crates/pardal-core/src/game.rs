//! The rules of a game.

use std::fmt::Debug;
use std::ops::Range;

use crate::{Outcome, Picture, Rng, Seat, Setup, Side, Symmetry, plain};

/// The score of a won game; a lost one scores `-WIN` and a drawn one 0.
pub const WIN: i32 = 1_000_000;

/// No evaluation is further from 0 than this, so that none is taken for a result.
pub const MAX_EVALUATION: i32 = 100_000;

/// What [`Game::scan`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan {
    /// The best score among the moves tried.
    pub score: i32,
    /// How many moves were tried.
    pub tried: usize,
}

impl Scan {
    /// A scan before its first move.
    pub const NOTHING: Scan = Scan {
        score: -WIN,
        tried: 0,
    };

    /// Counts one more move with this score, and gives the best score so far.
    #[inline(always)]
    pub fn add(&mut self, score: i32) -> i32 {
        self.tried += 1;
        self.score = self.score.max(score);
        self.score
    }
}

/// What [`Game::endgame`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endgame {
    /// The side that wins under best play, or `None` for a draw.
    pub winner: Option<Side>,
    /// The positions that it took, which count against a search's budget.
    pub nodes: u64,
}

impl Endgame {
    /// An endgame with these parts.
    pub const fn new(winner: Option<Side>, nodes: u64) -> Endgame {
        Endgame { winner, nodes }
    }
}

/// The rules of a finite two-sided game with no chance and nothing hidden: shared and immutable,
/// apart from the small positions that they act on.
///
/// The methods from [`actions`](Game::actions) to [`symmetries`](Game::symmetries) put the game into
/// numbers for a learner. A game gives the first five together, or none of them.
///
/// The methods from [`count_moves`](Game::count_moves) on are bulk operations. A game may replace
/// them with faster ones, which [`conformance::check`](crate::conformance::check) holds equal to
/// those in [`plain`].
pub trait Game: Sized + Send + Sync + 'static {
    /// Everything that decides how the game goes on, including who is to move.
    type Position: Copy + Debug + Send + Sync;
    /// One ply.
    type Move: Copy + Debug + Eq + Send + Sync;

    /// The position before the first move, with `first` to move.
    fn start(&self) -> Self::Position;

    /// The seat to move. A side may move twice in a row.
    fn turn(&self, position: &Self::Position) -> Seat;

    /// The result, if the game is over.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// Appends the legal moves in the game's one fixed order: none exactly when it is over.
    fn moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>);

    /// Plays a legal move, unchecked.
    fn play(&self, position: &mut Self::Position, chosen: Self::Move);

    /// A name for the position, not a hash: positions with one key have the same turn, moves,
    /// evaluations and results for the next `horizon` plies. Only a game with a move cap needs
    /// `horizon`, to give a board one key wherever the cap is out of sight. A position that is too
    /// large for that may give a [`digest`](crate::digest) of all that names it.
    fn key(&self, position: &Self::Position, horizon: u32) -> u128;

    /// How good an unfinished position is for the side on turn, within [`MAX_EVALUATION`].
    /// `evaluation` is an index into [`evaluations`](Game::evaluations).
    fn evaluate(&self, position: &Self::Position, evaluation: usize) -> i32;

    /// Appends the move's notation, which has no spaces, commas, semicolons or quotes.
    fn write_move(&self, chosen: Self::Move, text: &mut String);

    /// The position as shapes to draw.
    fn picture(&self, position: &Self::Position) -> Picture;

    /// Reads a legal move of an unfinished position in any letter case, or says why it is not one.
    fn parse_move(&self, position: &Self::Position, text: &str) -> Result<Self::Move, String> {
        plain::parse_move(self, position, text)
    }

    /// In a list of moves, how many words between commas make up the move that begins with `first`.
    /// That is one, unless [`parse_move`](Game::parse_move) reads such as `c4,d4,d5,e5,f5`.
    fn parts_of_move(&self, _first: &str) -> usize {
        1
    }

    /// The position as one word, in a game that can start from one.
    fn setup(&self, _position: &Self::Position) -> Option<Setup> {
        None
    }

    /// The position of such a word, or why there is none. Any move cap counts from there.
    fn set_up(&self, _setup: &Setup) -> Result<Self::Position, String> {
        Err("this game cannot start from a given position".to_owned())
    }

    /// How many pieces have been picked, laid or dropped. In a setup they stand for as many plies.
    fn laid(&self, _position: &Self::Position) -> usize {
        0
    }

    /// The rules in a few sentences, for a newcomer.
    fn rule_book(&self) -> Vec<String> {
        Vec::new()
    }

    /// The game's words for `first` and `second`, such as `tiger` and `leopards`.
    fn roles(&self) -> [&'static str; 2] {
        ["first", "second"]
    }

    /// The number of seats: 2, or 4 in a game of teams.
    fn seats(&self) -> usize {
        2
    }

    /// Whether any game can end in a draw. If not, a search for drawn positions is refused at once.
    fn has_draws(&self) -> bool {
        true
    }

    /// Whether a side that cannot move wins.
    fn is_misere(&self) -> bool {
        false
    }

    /// The names of the evaluations. The first is `standard`, the agents' default.
    fn evaluations(&self) -> &'static [&'static str] {
        &["standard"]
    }

    /// The evaluation at which the side on turn expects three quarters of a win. Searches that need
    /// a value from -1 to 1 take x / (|x| + scale).
    fn scale(&self, _evaluation: usize) -> i32 {
        100
    }

    /// The weights of an evaluation, each with its name. An agent's option `w-NAME` sets one.
    fn weights(&self, _evaluation: usize) -> Vec<(&'static str, i32)> {
        Vec::new()
    }

    /// The same game with other [`weights`](Game::weights) for one evaluation, given in their
    /// order; `None` if it has no weights. None is further from 0 than 1,000.
    fn with_weights(&self, _evaluation: usize, _weights: &[i32]) -> Option<Self> {
        None
    }

    /// How many pieces have been captured so far.
    fn captures(&self, _position: &Self::Position) -> u32 {
        0
    }

    /// A number under which searches keep a move's statistics from one position to another. The
    /// default is a hash of its notation, which is slow, and which a few moves may share.
    fn move_number(&self, chosen: Self::Move) -> u16 {
        let text = plain::move_text(self, chosen);
        let mix = |hash: u64, byte: u8| Rng::new(hash ^ u64::from(byte)).word();
        text.bytes().fold(0, mix) as u16
    }

    /// The result of an unfinished position that is near enough to the end for the game to search
    /// it out at once, in a way of its own. It uses no stored results, and is the same on every
    /// processor.
    fn endgame(&self, _position: &Self::Position) -> Option<Endgame> {
        None
    }

    /// How many action numbers there are, or 0 if the game has neither those nor observations.
    fn actions(&self) -> usize {
        0
    }

    /// A move's action: a number below [`actions`](Game::actions) that no other move has, and that
    /// is the same in every position. The legal moves come in the order of their actions.
    fn action(&self, _chosen: Self::Move) -> usize {
        0
    }

    /// The move with this action, legal or not; `None` from [`actions`](Game::actions) on.
    fn action_move(&self, _action: usize) -> Option<Self::Move> {
        None
    }

    /// How many entries an observation has.
    fn observation_size(&self) -> usize {
        0
    }

    /// The position as `seat` sees it, usually the seat on [`turn`](Game::turn). Each entry of an
    /// observation is 0 or 1, and this visits those that are 1, in rising order.
    fn observe(&self, _position: &Self::Position, _seat: Seat, _visit: impl FnMut(usize)) {}

    /// Writes it into `entries`, which are all 0. A game may replace this to give other numbers than 1.
    #[inline(always)]
    fn observe_into(&self, position: &Self::Position, seat: Seat, entries: &mut [f32]) {
        self.observe(position, seat, |entry| entries[entry] = 1.0);
    }

    /// The entries that tell only how far off the move cap is, and so are no part of the board.
    fn cap_entries(&self) -> Range<usize> {
        0..0
    }

    /// With how many boards an observation begins. Each has an entry for every cell of the
    /// [`picture`](Game::picture), in their order.
    fn observed_boards(&self) -> usize {
        0
    }

    /// The board's symmetries, the identity first. They are worked out on each call.
    fn symmetries(&self) -> Vec<Symmetry> {
        vec![Symmetry::identity(self.actions(), self.observation_size())]
    }

    /// The number of legal moves.
    fn count_moves(&self, position: &Self::Position) -> usize {
        plain::moves(self, position).len()
    }

    /// Whether `chosen` is among the legal moves of an unfinished position.
    fn is_legal(&self, position: &Self::Position, chosen: Self::Move) -> bool {
        plain::moves(self, position).contains(&chosen)
    }

    /// Appends those of the legal moves that capture, in their order.
    fn capturing_moves(&self, position: &Self::Position, moves: &mut Vec<Self::Move>) {
        moves.extend(plain::capturing_moves(self, position));
    }

    /// Whether a legal move of an unfinished position ends the game in a win for its side.
    #[inline(always)]
    fn has_win_in_one(&self, position: &Self::Position) -> bool {
        self.scan(position, 0, WIN).score == WIN
    }

    /// The same for a caller that has listed all the legal `moves`.
    #[inline(always)]
    fn wins_at_once(&self, position: &Self::Position, moves: &[Self::Move]) -> bool {
        (moves.iter()).any(|&chosen| plain::is_win(self, position, chosen))
    }

    /// A uniformly random legal move of an unfinished position. It may be drawn in any way that
    /// is the same on every processor.
    fn random_move(&self, position: &Self::Position, rng: &mut Rng) -> Self::Move {
        let mut moves = Vec::with_capacity(64);
        self.moves(position, &mut moves);
        moves[rng.below(moves.len())]
    }

    /// Plays each [`random_move`](Game::random_move) to the end, and gives the result and the
    /// number of plies played.
    fn playout(&self, position: &Self::Position, rng: &mut Rng) -> (Outcome, u32) {
        plain::playout(self, position, rng)
    }

    /// Plays each [`random_move`](Game::random_move) to the end or for so many plies, and shows it to
    /// `visit` with its side.
    #[inline(always)]
    fn play_randomly(
        &self,
        position: &mut Self::Position,
        plies: u32,
        rng: &mut Rng,
        visit: impl FnMut(Self::Move, Side),
    ) {
        plain::play_randomly(self, position, plies, rng, visit);
    }

    /// Visits the [`score`](plain::score) of each legal move for the side on turn, in order, for as
    /// long as `visit` returns true. [`scores`](Game::scores) and [`scan`](Game::scan) are built on it.
    fn each_score(
        &self,
        position: &Self::Position,
        evaluation: usize,
        visit: impl FnMut(i32) -> bool,
    ) {
        plain::each_score(self, position, evaluation).all(visit);
    }

    /// Appends the score of each legal move.
    #[inline(always)]
    fn scores(&self, position: &Self::Position, evaluation: usize, scores: &mut Vec<i32>) {
        self.each_score(
            position,
            evaluation,
            #[inline(always)]
            |score| {
                scores.push(score);
                true
            },
        );
    }

    /// The last ply of a search: scores the moves of an unfinished position in order, and stops
    /// after the first that reaches `enough`.
    #[inline(always)]
    fn scan(&self, position: &Self::Position, evaluation: usize, enough: i32) -> Scan {
        let mut scan = Scan::NOTHING;
        self.each_score(
            position,
            evaluation,
            #[inline(always)]
            |score| scan.add(score) < enough,
        );
        scan
    }
}
