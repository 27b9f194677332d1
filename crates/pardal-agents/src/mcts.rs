//! The MCTS agent: UCT, with a solver and other methods that combine freely.

mod amaf;
mod findings;
mod halving;
mod iteration;
mod playout;
mod selection;
mod settings;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use halving::Halving;
use iteration::{Search, proof_in_sight};
use pardal_core::cpu::tuned;
use pardal_core::memory::NoMemory;
use pardal_core::{
    Agent, AgentHandle, Estimate, Findings, Forfeit, Game, Options, Rng, Seat, Side, SpecError,
    Turn, plain,
};
pub(crate) use settings::MANUAL;
use settings::Settings;
use tree::ROOT;

use crate::{Parts, Proof};

const MOST_ITERATIONS_BETWEEN_LOOKS: u64 = 16;

pub(crate) fn configure<G: Game>(
    game: &G,
    options: &mut Options<'_>,
    parts: &Parts<G>,
) -> Result<AgentHandle, SpecError> {
    let settings = Arc::new(Settings::read(game, options, parts)?);
    let is_timed = settings.budget.is_timed();
    let handle = AgentHandle::new(&options.identity(), move || {
        Mcts::new(Arc::clone(&settings))
    });
    Ok(handle.with_timed(is_timed))
}

struct Mcts<G: Game> {
    settings: Arc<Settings<G>>,
    search: Search<G>,
    /// The position at the root of the tree, and the number of moves that led to it.
    root: Option<(G::Position, usize)>,
    /// The child that the last move went to and who made it, unless it was the only move.
    chosen: Option<(usize, Side)>,
    iterations: u64,
}

impl<G: Game> Mcts<G> {
    fn new(settings: Arc<Settings<G>>) -> Self {
        Mcts {
            search: Search::new(&settings),
            settings,
            root: None,
            chosen: None,
            iterations: 0,
        }
    }

    /// The node of the last tree that stands for `position`, if it is worth keeping.
    fn find(&self, game: &G, position: &G::Position, history: &[G::Move]) -> Option<usize> {
        let (root, plies) = self.root.filter(|_| self.settings.reuse)?;
        let moves = history.get(plies..)?;
        let node = self.search.tree.follow(moves)?;
        // Moves may have been taken back since.
        let reached =
            (moves.iter()).fold(root, |before, &chosen| plain::after(game, &before, chosen));
        (game.key(&reached, u32::MAX) == game.key(position, u32::MAX)).then_some(node)
    }

    /// Makes `position` the root, of a new tree or of a part of the last.
    fn plant(
        &mut self,
        game: &G,
        position: &G::Position,
        history: &[G::Move],
        any: G::Move,
        rng: &mut Rng,
    ) -> Result<(), NoMemory> {
        let kept = match self.find(game, position, history) {
            Some(node) => self.search.tree.keep(node)?,
            None => {
                self.search.tree.plant(any);
                self.search
                    .expand(ROOT, game, &self.settings, position, rng);
                Vec::new()
            }
        };
        let tallies = self.search.amaf.keep(&kept)?;
        self.search.tree.charge(tallies);
        self.search.playouts.forget();
        self.root = Some((*position, history.len()));
        Ok(())
    }

    /// The first of the root's children that wins at once, which is then proven.
    fn win_in_one(&mut self, game: &G, root: &G::Position) -> Option<usize> {
        let (tree, side) = (&mut self.search.tree, game.turn(root).side());
        if !game.has_win_in_one(root) {
            return None;
        }
        let wins = |&child: &usize| plain::is_win(game, root, tree.move_to(child));
        let (child, winner) = (tree.children(ROOT).find(wins)?, Some(side));
        tree.prove(child, side, Proof { winner, plies: 0 });
        Some(child)
    }

    /// Searches a position with a choice of moves, of which `any` is one, and gives the child to play.
    fn best_child(&mut self, turn: Turn<'_, G>, any: G::Move) -> Result<usize, NoMemory> {
        let settings = &*Arc::clone(&self.settings);
        let (game, root, rng) = (settings.judge.rules(turn.game), turn.position, turn.rng);
        let side = game.turn(root).side();
        let mut meter = settings
            .budget
            .start(MOST_ITERATIONS_BETWEEN_LOOKS, turn.stop);
        self.plant(game, root, turn.history, any, rng)?;
        if settings.solver
            && let Some(child) = self.win_in_one(game, root)
        {
            return Ok(child);
        }
        let search = &mut self.search;
        let mut halving =
            (settings.halving).then(|| Halving::new(&search.tree, side, settings.budget));
        tuned(
            #[inline(always)]
            |_| {
                while search.tree.proof(ROOT).is_none() && !meter.is_spent() {
                    let first =
                        (halving.as_mut()).map(|halving| halving.next(&search.tree, &meter));
                    search.iterate(game, settings, root, first, rng);
                    meter.spent += 1;
                    search.tree.shortage.map_or(Ok(()), Err)?;
                }
                Ok::<(), NoMemory>(())
            },
        )?;
        self.iterations += meter.spent;
        let tree = &mut search.tree;
        loop {
            let favourite = match &mut halving {
                Some(halving) => halving.favourite(tree),
                None => tree
                    .best_of(tree.children(ROOT), side)
                    .expect("the root has moves"),
            };
            if !settings.solver || tree.proof(favourite).is_some() {
                return Ok(favourite);
            }
            // With more moves than iterations, the favourite's replies may never have been seen.
            match proof_in_sight(game, &plain::after(game, root, tree.move_to(favourite))) {
                Some(proof) => tree.prove(favourite, side, proof),
                None => return Ok(favourite),
            }
        }
    }
}

impl<G: Game> Agent<G> for Mcts<G> {
    fn begin(&mut self, _game: &G, _seat: Seat, _seed: u64) {
        self.root = None;
    }

    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let (moves, side) = (
            plain::moves(turn.game, turn.position),
            turn.game.turn(turn.position).side(),
        );
        let best = (moves.len() > 1).then(|| self.best_child(turn, moves[0]));
        // What is left of the tree is of no use, and others need its memory.
        let start_afresh = |_: &_| *self = Mcts::new(Arc::clone(&self.settings));
        self.chosen = (best.transpose().inspect_err(start_afresh)?).map(|child| (child, side));
        Ok(self
            .chosen
            .map_or(moves[0], |(child, _)| self.search.tree.move_to(child)))
    }

    fn nodes(&self) -> u64 {
        self.iterations
    }

    fn estimate(&self) -> Option<Estimate> {
        let (child, side) = self.chosen?;
        findings::of_root(&self.search.tree, child, side)
    }

    fn findings(&self, game: &G) -> Option<Findings<G::Move>> {
        let ((root, _), (child, _)) = self.root.zip(self.chosen)?;
        Some(findings::findings(&self.search.tree, game, &root, child))
    }
}
