//! The MCTS agent: UCT with an optional solver.

mod tree;

use pardal_core::cpu::tuned;
use pardal_core::{
    Agent, AgentHandle, Forfeit, Game, Manual, OptionManual, Options, Rng, Side, SpecError, Turn,
    WIN, plain,
};

use crate::budget::{Budget, MS, read_memory};
use crate::greedy::Greedy;
use tree::{Proof, ROOT, Tree};

pub(crate) const MANUAL: Manual = Manual::new(
    "mcts",
    "Monte Carlo tree search (UCT)",
    &[
        OptionManual::new("iterations", "1000", "iterations a move, up to 1e9"),
        MS,
        OptionManual::new("c", "0.3", "exploration, for scores from 0 to 1; 0 to 100"),
        OptionManual::new("playout", "random", "random or greedy"),
        OptionManual::new(
            "solver",
            "true",
            "whether to back up proven wins and losses",
        ),
        OptionManual::new(
            "memory",
            "256",
            "the most megabytes for the tree, up to 16384",
        ),
    ],
);

const ITERATIONS_BETWEEN_CLOCK_READINGS: u64 = 16;

/// Below the root, a win in one is looked for only among this many moves or fewer. With more it is
/// rare, and the search for it costs many playouts.
const FEW_MOVES: usize = 128;

#[derive(Clone, Copy, Debug)]
struct Settings {
    budget: Budget,
    exploration: f32,
    greedy_playouts: bool,
    solver: bool,
    memory: usize,
}

pub(crate) fn configure<G: Game>(options: &mut Options<'_>) -> Result<AgentHandle, SpecError> {
    let settings = Settings {
        budget: Budget::read(options, options.one_of(&["iterations", "ms"])?)?,
        exploration: options.real("c", 0.0..=100.0)? as f32,
        greedy_playouts: options.choice("playout", &["random", "greedy"])? == 1,
        solver: options.flag("solver")?,
        memory: read_memory(options)?,
    };
    let handle = AgentHandle::new(&options.identity(), move || Mcts::<G> {
        settings,
        tree: Tree::new(settings.exploration, settings.memory),
        path: Vec::new(),
        greedy: Greedy::new(0),
        iterations: 0,
    });
    Ok(handle.with_timed(matches!(settings.budget, Budget::Time(_))))
}

struct Mcts<G: Game> {
    settings: Settings,
    tree: Tree<G::Move>,
    /// The nodes of this iteration below the root, each with the side that moved to it.
    path: Vec<(usize, Side)>,
    greedy: Greedy<G>,
    iterations: u64,
}

/// Whether a move wins at once, in an unfinished position.
#[inline(always)]
fn has_win_in_one<G: Game>(game: &G, position: &G::Position) -> bool {
    game.scan(position, 0, WIN).score == WIN
}

/// What is proven by looking no further than one ply from `position`.
#[inline(always)]
fn proof_in_sight<G: Game>(game: &G, position: &G::Position) -> Option<Proof> {
    match game.outcome(position) {
        Some(outcome) => Some(Proof {
            winner: outcome.winner,
            plies: 0,
        }),
        None => has_win_in_one(game, position).then(|| Proof {
            winner: Some(game.turn(position).side()),
            plies: 1,
        }),
    }
}

impl<G: Game> Mcts<G> {
    fn search(&mut self, game: &G, root: &G::Position, rng: &mut Rng) -> G::Move {
        let moves = plain::moves(game, root);
        if moves.len() == 1 {
            return moves[0];
        }
        let side = game.turn(root).side();
        let mut meter = self
            .settings
            .budget
            .start(ITERATIONS_BETWEEN_CLOCK_READINGS);
        self.tree.plant(moves, rng);
        if self.settings.solver && has_win_in_one(game, root) {
            let wins = |&chosen: &G::Move| {
                plain::score(game, &plain::after(game, root, chosen), 0, side) == WIN
            };
            return self
                .tree
                .root_moves()
                .find(wins)
                .expect("the scan found one");
        }
        tuned(
            #[inline(always)]
            |_| {
                while self.tree.proof(ROOT).is_none() && !meter.is_spent() {
                    self.iterate(game, root, rng);
                    meter.spent += 1;
                }
            },
        );
        self.iterations += meter.spent;
        loop {
            let favourite = self.tree.favourite(side);
            let chosen = self.tree.move_to(favourite);
            if !self.settings.solver || self.tree.proof(favourite).is_some() {
                return chosen;
            }
            // With more moves than iterations, the favourite's replies may never have been seen.
            match proof_in_sight(game, &plain::after(game, root, chosen)) {
                Some(proof) => self.tree.prove(favourite, side, proof),
                None => return chosen,
            }
        }
    }

    /// Walks down to a new node, plays the game out from it, and credits the path.
    #[inline(always)]
    fn iterate(&mut self, game: &G, root: &G::Position, rng: &mut Rng) {
        let (mut node, mut position) = (ROOT, *root);
        let mut found = None;
        self.path.clear();
        while self.tree.proof(node).is_none() {
            if self.settings.solver
                && self.tree.is_leaf(node)
                && game.count_moves(&position) <= FEW_MOVES
            {
                found = proof_in_sight(game, &position);
                if found.is_some() {
                    break;
                }
            }
            let Some((child, is_new)) = self.tree.descend(node, game, &position, rng) else {
                break;
            };
            self.path.push((child, game.turn(&position).side()));
            game.play(&mut position, self.tree.move_to(child));
            node = child;
            if is_new {
                break;
            }
        }
        let winner = match found.or(self.tree.proof(node)) {
            Some(proof) => proof.winner,
            None => {
                let (winner, plies) = self.playout(game, position, rng);
                found = (plies == 0 && self.settings.solver).then_some(Proof { winner, plies: 0 });
                winner
            }
        };
        self.tree.credit(&self.path, winner);
        if let Some(proof) = found {
            self.tree.back_up(&self.path, proof);
        }
    }

    /// The winner of one game played on from `position`, and the plies that it took.
    #[inline(always)]
    fn playout(
        &mut self,
        game: &G,
        mut position: G::Position,
        rng: &mut Rng,
    ) -> (Option<Side>, u32) {
        if !self.settings.greedy_playouts {
            let (outcome, plies) = game.playout(&position, rng);
            return (outcome.winner, plies);
        }
        let mut plies = 0;
        while let Some(chosen) = self.greedy.best(game, &position, rng) {
            game.play(&mut position, chosen);
            plies += 1;
        }
        (
            game.outcome(&position).and_then(|outcome| outcome.winner),
            plies,
        )
    }
}

impl<G: Game> Agent<G> for Mcts<G> {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        Ok(self.search(turn.game, turn.position, turn.rng))
    }

    fn nodes(&self) -> u64 {
        self.iterations
    }
}
