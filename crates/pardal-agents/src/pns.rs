//! The proof-number agent.

mod tree;

use pardal_core::{
    Agent, AgentHandle, Candidate, Estimate, Findings, Forfeit, Game, Manual, OptionManual,
    Options, Side, SpecError, Turn, Value, plain,
};
use tree::{Goal, ROOT, Tree};

use crate::budget::{Budget, TREE_MEMORY, read_memory};

pub(crate) const MANUAL: Manual = Manual::new(
    "pns",
    "Proof-number search: looks for a forced win, with no evaluation",
    &[
        OptionManual::new("nodes", "10000", "positions to search a move, up to 1e9"),
        Budget::MS,
        OptionManual::new(
            "endgame",
            "true",
            "whether to use the game's own search near the end",
        ),
        TREE_MEMORY,
    ],
);

const MOST_NODES_BETWEEN_LOOKS: u64 = 256;

pub(crate) fn configure<G: Game>(options: &mut Options<'_>) -> Result<AgentHandle, SpecError> {
    let budget = Budget::read(options, options.one_of(&["nodes", "ms"])?)?;
    let (endgames, memory) = (options.flag("endgame")?, read_memory(options)?);
    let handle = AgentHandle::new(&options.identity(), move || Pns::<G> {
        budget,
        tree: Tree::new(memory, endgames),
        last: None,
        nodes: 0,
    });
    Ok(handle.with_timed(budget.is_timed()))
}

struct Pns<G: Game> {
    budget: Budget,
    tree: Tree<G>,
    /// What the tree set out to prove, if the last move was searched.
    last: Option<Conclusion>,
    nodes: u64,
}

#[derive(Clone, Copy)]
struct Conclusion {
    goal: Goal,
    has_draws: bool,
}

impl Conclusion {
    /// What a move is worth, from whether it is known to reach the goal.
    fn estimate(self, reaches: Option<bool>) -> Option<Estimate> {
        let Goal { side, accepts_draw } = self.goal;
        let win = |winner: Side| Value::win(winner, None);
        let result = match (reaches?, accepts_draw) {
            (true, false) => win(side),
            // A draw is accepted only once no move wins.
            (true, true) => Value::DRAW,
            (false, false) if self.has_draws => {
                let mut no_win = Estimate::new(0.0);
                no_win.at_most = true;
                return Some(no_win);
            }
            (false, _) => win(side.other()),
        };
        Some(Estimate::proven(result, side))
    }
}

impl<G: Game> Agent<G> for Pns<G> {
    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let (game, root) = (turn.game, turn.position);
        let mut meter = self.budget.start(MOST_NODES_BETWEEN_LOOKS, turn.stop);
        self.last = None;
        if game.count_moves(root) == 1 {
            return Ok(plain::moves(game, root)[0]);
        }
        let (side, has_draws) = (game.turn(root).side(), game.has_draws());
        for accepts_draw in [false, true] {
            let goal = Goal { side, accepts_draw };
            self.last = Some(Conclusion { goal, has_draws });
            self.tree
                .search(game, root, goal, &mut meter, turn.rng)
                .inspect_err(|_| self.last = None)?;
            if self.tree.reaches_goal(ROOT) != Some(false) || !has_draws {
                break;
            }
        }
        self.nodes += meter.spent;
        Ok(self.tree.move_to(self.tree.favourite()))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn estimate(&self) -> Option<Estimate> {
        self.last?
            .estimate(self.tree.reaches_goal(self.tree.favourite()))
    }

    fn findings(&self, _game: &G) -> Option<Findings<G::Move>> {
        let (tree, verdict) = (&self.tree, self.last?);
        let candidate = |child| {
            let estimate = verdict.estimate(tree.reaches_goal(child));
            Candidate::new(tree.move_to(child), tree.work(child), estimate)
        };
        let moves = tree.ranking().into_iter().map(candidate).collect();
        Some(Findings::new(tree.depth(), tree.line(), moves))
    }
}
