//! Distinct positions from play, with their solved values.

use std::collections::{HashSet, VecDeque};

use pardal_core::{AgentHandle, Board, GameHandle, Player, Rng, Seed, SolveError, Value};
use pardal_tournament::internal::play_out;
use rayon::prelude::*;

/// An agent's games are costly, so each gives this many positions. A random game gives one.
const PER_AGENT_GAME: usize = 10;

/// The set ends after this many positions in a row that it has had before.
const PATIENCE: usize = 2000;

const MOST_GAMES_AT_ONCE: usize = 4096;

/// An unfinished position, with what perfect play makes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolvedPosition {
    /// The position, and the moves that led to it.
    pub board: Board,
    /// Its value.
    pub value: Value,
    /// The legal moves after which the winner is the same, in the game's order.
    pub keeping: Vec<String>,
}

/// A seeded sequence of one game's solved positions, in which no board comes twice. It depends
/// neither on the threads nor on how many are taken at a time.
///
/// ```
/// use pardal_catalogue::{Catalogue, DataSet};
/// use pardal_core::Spec;
///
/// let game = Catalogue::standard().game(&Spec::parse("pentomino:board=5x5")?)?;
/// let positions = DataSet::new(&game, None, 1)?.take(20)?;
/// assert_eq!(positions.len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DataSet {
    game: GameHandle,
    agent: Option<AgentHandle>,
    streams: Seed,
    least_plies: usize,
    games_played: u64,
    seen: HashSet<u128>,
    /// How many positions in a row were not new.
    repeats: usize,
    unsolved: VecDeque<Board>,
}

impl DataSet {
    /// Positions from the games of `agent` against itself, or else from random games, at the plies
    /// that are cheap to solve. It [prepares](Board::prepare) the solver, which can take minutes and
    /// all cores, so call it outside a `rayon` pool.
    pub fn new(
        game: &GameHandle,
        agent: Option<&AgentHandle>,
        seed: u64,
    ) -> Result<DataSet, SolveError> {
        let cheap = game.cheap_from_ply();
        let cheap = cheap.ok_or_else(|| SolveError::no_solver(game))?;
        game.board().prepare()?;
        let player = agent.map_or("", AgentHandle::identity);
        Ok(DataSet {
            game: game.clone(),
            agent: agent.cloned(),
            streams: Seed::new(seed, &["data set", game.identity(), player]),
            least_plies: cheap as usize,
            games_played: 0,
            seen: HashSet::new(),
            repeats: 0,
            unsolved: VecDeque::new(),
        })
    }

    /// Keeps to positions whose next move is this ply, counted from 1, or a later one.
    #[must_use]
    pub fn with_first_ply(mut self, ply: u32) -> DataSet {
        self.least_plies = ply.saturating_sub(1) as usize;
        self
    }

    /// The next `count` positions, found on the threads of the current `rayon` pool. They are fewer
    /// only if the games bring no new ones.
    pub fn take(&mut self, count: usize) -> Result<Vec<SolvedPosition>, SolveError> {
        while self.unsolved.len() < count && self.repeats < PATIENCE {
            let games = (count - self.unsolved.len()).div_ceil(self.per_game());
            self.play(
                games
                    .max(rayon::current_num_threads())
                    .min(MOST_GAMES_AT_ONCE),
            )?;
        }
        let boards = Vec::from_iter(self.unsolved.drain(..count.min(self.unsolved.len())));
        let solved = boards.into_par_iter().with_max_len(1).map(solve);
        (solved.collect::<Option<_>>()).ok_or_else(|| SolveError::no_solver(&self.game))
    }

    fn per_game(&self) -> usize {
        self.agent.as_ref().map_or(1, |_| PER_AGENT_GAME)
    }

    fn play(&mut self, games: usize) -> Result<(), SolveError> {
        let players = || {
            let seats = (0..self.game.seats()).filter_map(|_| self.agent.as_ref());
            Vec::from_iter(seats.map(AgentHandle::player))
        };
        let samples = (0..games)
            .into_par_iter()
            .map_init(players, |players, index| {
                self.sample(players, self.streams.rng(self.games_played + index as u64))
            });
        let samples: Vec<Vec<Board>> = samples.collect::<Result<_, _>>()?;
        self.games_played += games as u64;
        for sample in samples {
            if self.repeats >= PATIENCE {
                break;
            }
            let known = self.unsolved.len();
            let is_new = |board: &Board| self.seen.insert(board.key_within(0));
            self.unsolved.extend(sample.into_iter().filter(is_new));
            self.repeats = match self.unsolved.len() > known {
                true => 0,
                false => self.repeats + self.per_game(),
            };
        }
        Ok(())
    }

    /// Plays a game, at random if there are no `players`, and gives some of its positions, each as
    /// likely as any other.
    fn sample(&self, players: &mut [Player], mut rng: Rng) -> Result<Vec<Board>, SolveError> {
        let mut played = self.game.board();
        if players.is_empty() {
            while played.play_random(&mut rng) {}
        } else if let Err(forfeit) = play_out(&mut played, players, &mut rng, |_| {}) {
            return Err(SolveError::Failed(format!(
                "the agent gave no move after the moves \"{played}\": {forfeit}"
            )));
        }
        let mut plies = Vec::from_iter(self.least_plies..played.plies());
        rng.shuffle(&mut plies);
        let at = |plies| {
            let mut board = played.clone();
            board.rewind(plies);
            board
        };
        Ok(plies.into_iter().take(self.per_game()).map(at).collect())
    }
}

fn solve(board: Board) -> Option<SolvedPosition> {
    let value = board.value()?;
    let is_lost = value.sign(board.turn().side()) < 0;
    let mut keeping = Vec::new();
    for (index, text) in board.legal_moves().into_iter().enumerate() {
        if is_lost || board.value_after(index)?.winner == value.winner {
            keeping.push(text);
        }
    }
    Some(SolvedPosition {
        board,
        value,
        keeping,
    })
}
