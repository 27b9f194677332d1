//! Every public item of `pardal-solve` 0.1.0.

use std::fmt::{Debug, Display};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use pardal_core::{AgentHandle, Game, GameHandle, Manual, Options, Oracle, Side, SpecError};
use pardal_leopards::Hunt;
use pardal_pentomino::{Move, Pentomino, Position};
use pardal_solve::{
    CheckpointError, HuntOracle, Opening, Openings, PentominoOracle, PentominoSolver, Progress,
    Solution, perfect,
};

use super::AutoTraits;

fn functions_and_constants() {
    const _: Manual = perfect::MANUAL;
    let _: fn(&GameHandle, &Pentomino, &mut Options<'_>) -> Result<AgentHandle, SpecError> =
        perfect::configure_pentomino;
    fn configure<G: Game>(
        handle: &GameHandle,
        game: &G,
        options: &mut Options<'_>,
    ) -> Result<AgentHandle, SpecError> {
        perfect::configure::<G>(handle, game, options)
    }
}

fn hunt_oracle() {
    implements!(HuntOracle: Oracle<Hunt>, AutoTraits);
    let _: fn(&Hunt) -> HuntOracle = HuntOracle::new;
    let _: fn(&HuntOracle) -> usize = HuntOracle::positions;
}

fn checkpoint_error() {
    implements!(CheckpointError: Send, Sync, Unpin, Debug, std::error::Error, Display);
    let _ = |path: PathBuf, reason: String| CheckpointError::Refused { path, reason };
    let _ = |path: PathBuf, source: std::io::Error| CheckpointError::Io { path, source };
}

fn opening() {
    implements!(Opening: Clone, Debug, PartialEq, Eq, AutoTraits);
    let _: fn(&Opening) -> Move = Opening::placement;
    let _: fn(&Opening) -> usize = Opening::replies;
    let _: fn(&Opening) -> Option<Side> = Opening::winner;
    let _: fn(&Opening) -> Option<Move> = Opening::refutation;
    let _: fn(&Opening, Move) -> Option<Move> = Opening::answer;
}

fn openings() {
    implements!(Openings: AutoTraits);
    let _: fn(&Openings) -> &Pentomino = Openings::game;
    let _: fn(&Openings) -> &[Opening] = Openings::rows;
    let _: fn(&Openings, Move) -> Option<Side> = Openings::winner;
    let _: fn(&Openings) -> String = Openings::to_csv;
    let _: fn(&Openings) -> String = Openings::proofs_to_csv;
}

fn pentomino_oracle() {
    implements!(PentominoOracle: Send, Sync, Unpin, Oracle<Pentomino>);
    let _: fn(&Pentomino) -> PentominoOracle = PentominoOracle::new;
}

fn pentomino_solver() {
    implements!(PentominoSolver: Send, Sync, Unpin);
    let _: fn(&Pentomino) -> PentominoSolver = PentominoSolver::new;
    let _: fn(PentominoSolver, NonZeroUsize) -> PentominoSolver = PentominoSolver::with_threads;
    let _: fn(PentominoSolver, bool) -> PentominoSolver = PentominoSolver::with_stored_results;
    let _: fn(PentominoSolver, &Path) -> Result<PentominoSolver, CheckpointError> =
        PentominoSolver::with_checkpoint;
    let _: fn(&PentominoSolver, &Position) -> Result<Solution, CheckpointError> =
        PentominoSolver::solve;
    let _: fn(&PentominoSolver, &Position) -> Result<Vec<(Move, Side)>, CheckpointError> =
        PentominoSolver::each_move;
    fn openings<E: From<CheckpointError> + Send>(
        this: &PentominoSolver,
        watch: impl Fn(&Openings) -> Result<(), E> + Sync,
    ) -> Result<Option<Openings>, E> {
        PentominoSolver::openings::<E>(this, watch)
    }
    fn with_progress(
        this: PentominoSolver,
        watcher: impl Fn(Progress) + Send + Sync + 'static,
    ) -> PentominoSolver {
        PentominoSolver::with_progress(this, watcher)
    }
}

fn progress() {
    implements!(Progress: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
    fn fields(this: Progress) {
        let _: usize = this.done;
        let _: usize = this.total;
        let _: u64 = this.searched;
    }
}

fn solution() {
    implements!(Solution: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
    fn fields(this: Solution) {
        let _: Side = this.winner;
        let _: Option<Move> = this.best;
    }
}
