//! Distinct positions from play, with their solved values.

use std::collections::{HashSet, VecDeque};

use pardal_core::{AgentHandle, Board, Control, GameHandle, Result, Rng, Seed, Side, Value};

use crate::moves::play_out;
use crate::parallel;
use crate::part::{Part, Sieve};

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

impl SolvedPosition {
    /// The columns of its row in a CSV file.
    pub const COLUMNS: [&str; 8] = [
        "moves", "side", "winner", "plies", "legal", "keeping", "board", "setup",
    ];

    /// That row.
    pub fn cells(&self) -> [String; 8] {
        let board = &self.board;
        [
            board.to_string(),
            board.turn().side().to_string(),
            Side::winner_name(self.value.winner).to_owned(),
            self.value
                .plies
                .map(|plies| plies.to_string())
                .unwrap_or_default(),
            board.legal_moves().join(" "),
            self.keeping.join(" "),
            one_line(board),
            board.setup().unwrap_or_default(),
        ]
    }
}

/// The cells row by row, the side on turn, and the notes, such as the pieces in hand.
fn one_line(board: &Board) -> String {
    let mut picture = board.picture();
    picture.cells.sort_by_key(|cell| (cell.row, cell.column));
    let rows = picture.cells.chunk_by(|one, next| one.row == next.row);
    let rows = rows.map(|row| {
        String::from_iter(
            row.iter()
                .map(|cell| cell.mark.map_or('.', |mark| mark.letter)),
        )
    });
    let mut parts = vec![
        Vec::from_iter(rows).join("/"),
        board.turn().side().to_string(),
    ];
    parts.append(&mut picture.notes);
    parts.join(" | ")
}

/// A seeded sequence of one game's solved positions, in which no board comes twice. It depends
/// neither on the threads nor on how many are taken at a time.
///
/// ```
/// use pardal_catalogue::Catalogue;
/// use pardal_core::Spec;
/// use pardal_lab::DataSet;
///
/// let game = Catalogue::standard().game(&Spec::parse("pentomino:board=5x5")?)?;
/// let positions = DataSet::new(&game, None, 1)?.take(20)?;
/// assert_eq!(positions.len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DataSet {
    game: GameHandle,
    control: Control,
    agent: Option<AgentHandle>,
    streams: Seed,
    least_plies: usize,
    sieve: Sieve,
    games_played: u64,
    seen: HashSet<u128>,
    /// How many positions in a row were not new.
    repeats: usize,
    unsolved: VecDeque<Board>,
}

impl DataSet {
    /// Positions from the games of `agent` against itself, or else from random games, at the plies
    /// that are cheap to solve.
    pub fn new(game: &GameHandle, agent: Option<&AgentHandle>, seed: u64) -> Result<DataSet> {
        let player = agent.map_or("", AgentHandle::identity);
        Ok(DataSet {
            game: game.clone(),
            control: Control::default(),
            agent: agent.cloned(),
            streams: Seed::new(seed, &["data set", game.identity(), player]),
            least_plies: game.reach()?.cheap as usize,
            sieve: Sieve::new(game, None),
            games_played: 0,
            seen: HashSet::new(),
            repeats: 0,
            unsolved: VecDeque::new(),
        })
    }

    /// Works under `control`.
    #[must_use]
    pub fn under(self, control: &Control) -> DataSet {
        DataSet {
            control: control.clone(),
            ..self
        }
    }

    /// Keeps to positions whose next move is this ply, counted from 1, or a later one.
    #[must_use]
    pub fn with_first_ply(mut self, ply: u32) -> DataSet {
        self.least_plies = ply.saturating_sub(1) as usize;
        self
    }

    /// Keeps to the boards of one part, if one is given.
    #[must_use]
    pub fn with_part(self, part: Option<Part>) -> DataSet {
        DataSet {
            sieve: Sieve::new(&self.game, part),
            ..self
        }
    }

    /// The next `count` positions. They are fewer only if the games bring no new ones.
    pub fn take(&mut self, count: usize) -> Result<Vec<SolvedPosition>> {
        self.game.board().prepare(&self.control)?;
        crate::threads::in_pool(&self.control.clone(), || {
            while self.unsolved.len() < count && self.repeats < PATIENCE {
                let games = (count - self.unsolved.len()).div_ceil(self.per_game());
                self.play(
                    games
                        .max(rayon::current_num_threads())
                        .min(MOST_GAMES_AT_ONCE),
                )?;
            }
            let boards = Vec::from_iter(self.unsolved.drain(..count.min(self.unsolved.len())));
            parallel(boards.len(), &self.control, &|index, control| {
                solve(&boards[index], control)
            })
        })
    }

    fn per_game(&self) -> usize {
        self.agent.as_ref().map_or(1, |_| PER_AGENT_GAME)
    }

    fn play(&mut self, games: usize) -> Result<()> {
        let sample = |index, control: &Control| {
            self.sample(self.streams.rng(self.games_played + index as u64), control)
        };
        let samples = parallel(games, &self.control, &sample)?;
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

    /// Plays a game, and gives some of its positions, each as likely as any other.
    fn sample(&self, mut rng: Rng, control: &Control) -> Result<Vec<Board>> {
        let mut played = self.game.board();
        if let Some(agent) = &self.agent {
            let mut players =
                Vec::from_iter((0..self.game.seats()).map(|_| agent.player_under(control)));
            play_out(&mut played, &mut players, &mut rng, control)?;
        }
        while played.play_random(&mut rng) {}
        let mut plies = Vec::from_iter(self.least_plies..played.plies());
        rng.shuffle(&mut plies);
        Ok(plies
            .into_iter()
            .map(|plies| played.at(plies))
            .filter(|board| self.sieve.admits(board))
            .take(self.per_game())
            .collect())
    }
}

fn solve(board: &Board, control: &Control) -> Result<SolvedPosition> {
    let (value, mut keeping, mut after) = (board.value(control)?, Vec::new(), board.clone());
    let is_lost = value.sign(board.turn().side()) < 0;
    for text in board.legal_moves() {
        after.clone_from(board);
        after.play(&text)?;
        if is_lost || after.value(control)?.winner == value.winner {
            keeping.push(text);
        }
    }
    Ok(SolvedPosition {
        board: board.clone(),
        value,
        keeping,
    })
}
