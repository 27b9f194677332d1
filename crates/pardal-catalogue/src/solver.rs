//! The best solver that a game has, behind one face.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::path::Path;

use pardal_core::{Board, Game, GameHandle, Side, SolveError, Supervisor, Value, plain};
use pardal_leopards::{FileHunt, Hunt};
use pardal_pentomino::{Move, Pentomino};
use pardal_solve::{FirstMoves, HuntOracle, LayerCounts, PentominoSolver, Progress};

/// What a position leads to under perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The position's value.
    pub value: Value,
    /// A move that keeps the value, or `None` if the game is over.
    pub best: Option<String>,
    /// Each legal move with the value of the position after it, if that was asked for.
    pub moves: Option<Vec<(String, Value)>>,
}

impl Answer {
    /// The answer whose best move is the first of those that are best for `mover`.
    fn from_moves(value: Value, mover: Side, moves: Vec<(String, Value)>) -> Answer {
        let best = moves
            .iter()
            .min_by_key(|(_, value)| Reverse(value.rank(mover)));
        Answer {
            value,
            best: best.map(|(text, _)| text.clone()),
            moves: Some(moves),
        }
    }

    fn from_winners(game: &Pentomino, mover: Side, winners: Vec<(Move, Side)>) -> Answer {
        let wins = winners.iter().any(|&(_, winner)| winner == mover);
        let value = Value::win(if wins { mover } else { mover.other() }, None);
        let moves = winners
            .into_iter()
            .map(|(chosen, winner)| (plain::move_text(game, chosen), Value::win(winner, None)));
        Answer::from_moves(value, mover, moves.collect())
    }
}

/// Solves the positions of one game. The pentomino games are searched, with the settings below;
/// any other game asks its oracle, which those settings do not concern.
pub struct Solver {
    game: GameHandle,
    search: Option<PentominoSolver>,
}

impl Solver {
    /// The solver of `game`, or a refusal if it has none.
    pub fn new(game: &GameHandle) -> Result<Solver, SolveError> {
        let search = game.game::<Pentomino>().map(PentominoSolver::new);
        if search.is_none() && game.quick_from_ply().is_none() {
            return Err(SolveError::no_solver(game));
        }
        Ok(Solver {
            game: game.clone(),
            search,
        })
    }

    /// Whether it searches, and so heeds its settings.
    pub fn is_search(&self) -> bool {
        self.search.is_some()
    }

    fn setting(self, set: impl FnOnce(PentominoSolver) -> PentominoSolver) -> Solver {
        Solver {
            search: self.search.map(set),
            ..self
        }
    }

    /// See [`PentominoSolver::with_threads`].
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Solver {
        self.setting(|search| search.with_threads(threads))
    }

    /// See [`PentominoSolver::with_stored_results`].
    #[must_use]
    pub fn with_stored_results(self, uses_stored: bool) -> Solver {
        self.setting(|search| search.with_stored_results(uses_stored))
    }

    /// See [`PentominoSolver::with_progress`].
    #[must_use]
    pub fn with_progress(self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Solver {
        self.setting(|search| search.with_progress(watcher))
    }

    /// See [`PentominoSolver::with_checkpoint`].
    pub fn with_checkpoint(mut self, path: &Path) -> Result<Solver, SolveError> {
        let search = self.search.map(|search| search.with_checkpoint(path));
        self.search = search.transpose()?;
        Ok(self)
    }

    /// The value of a board of this game, and a best move.
    pub fn solve(&self, board: &Board) -> Result<Answer, SolveError> {
        let Some(((search, game), position)) = self.placing().zip(board.position::<Pentomino>())
        else {
            let answer = self.ask_oracle(board)?;
            return Ok(Answer {
                moves: None,
                ..answer
            });
        };
        search.check_memory()?;
        let solution = search.solve(position)?;
        Ok(Answer {
            value: Value::win(solution.winner, None),
            best: solution.best.map(|best| plain::move_text(game, best)),
            moves: None,
        })
    }

    /// The same, with the value after each legal move.
    pub fn each_move(&self, board: &Board) -> Result<Answer, SolveError> {
        let Some(((search, game), position)) = self.placing().zip(board.position::<Pentomino>())
        else {
            return self.ask_oracle(board);
        };
        if board.plies() == 0
            && let Some((answer, _)) = self.first_moves(|_| Ok::<(), SolveError>(()))?
        {
            return Ok(answer);
        }
        search.check_memory()?;
        let winners = search.each_move(position)?;
        Ok(Answer::from_winners(game, board.turn().side(), winners))
    }

    /// For the game `pentomino`, [`each_move`](Solver::each_move) at the start, with its proofs; for
    /// any other, `None`. See [`PentominoSolver::openings`] for `watch`.
    pub fn first_moves<E: From<pardal_solve::CheckpointError> + From<SolveError> + Send>(
        &self,
        watch: impl Fn(&FirstMoves) -> Result<(), E> + Sync,
    ) -> Result<Option<(Answer, FirstMoves)>, E> {
        let Some((search, game)) = self.placing() else {
            return Ok(None);
        };
        search.check_memory()?;
        Ok(search.openings(watch)?.map(|table| {
            let winner = |first| table.winner(first).expect("every first move is decided");
            let moves = plain::moves(game, &game.start()).into_iter();
            let winners = moves.map(|first| (first, winner(first))).collect();
            (Answer::from_winners(game, Side::First, winners), table)
        }))
    }

    /// For a hunt whose few start on the board, who wins how many arrangements.
    pub fn counts(&self, supervisor: &dyn Supervisor) -> Result<Vec<LayerCounts>, SolveError> {
        let label = self.game.label();
        match (self.game.game::<Hunt>(), self.game.game::<FileHunt>()) {
            (Some(game), _) => HuntOracle::new(game).counts(supervisor),
            (_, Some(game)) => HuntOracle::of_file(game, label).counts(supervisor),
            _ => Err(SolveError::Refused(format!(
                "counts are for hunts, and `{label}` is none"
            ))),
        }
    }

    fn placing(&self) -> Option<(&PentominoSolver, &Pentomino)> {
        self.search.as_ref().zip(self.game.game())
    }

    fn ask_oracle(&self, board: &Board) -> Result<Answer, SolveError> {
        board.prepare()?;
        let unsolved = || SolveError::no_solver(&self.game);
        let value = board.value().ok_or_else(unsolved)?;
        let moves = board.legal_moves().into_iter().enumerate();
        let moves = moves.map(|(index, text)| Some((text, board.value_after(index)?)));
        let moves = moves.collect::<Option<_>>().ok_or_else(unsolved)?;
        Ok(Answer::from_moves(value, board.turn().side(), moves))
    }
}
