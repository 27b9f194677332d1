//! One iteration: selection, playout and backup.

use pardal_core::{Game, Rng, Side};

use super::amaf::{self, Amaf};
use super::playout::{Deed, Playouts, Policy, Reward};
use super::settings::Settings;
use super::tree::{ROOT, Tree};
use crate::scored::Scored;
use crate::{Branch, Proof};

/// Below the root, a win in one is looked for only among this many moves or fewer. With more it is
/// rare, and the search for it costs many playouts.
const FEW_MOVES: usize = 128;

/// What is proven by looking no further than one ply from `position`.
#[inline(always)]
pub(super) fn proof_in_sight<G: Game>(game: &G, position: &G::Position) -> Option<Proof> {
    match game.outcome(position) {
        Some(outcome) => Some(Proof {
            winner: outcome.winner,
            plies: 0,
        }),
        None => game.has_win_in_one(position).then(|| Proof {
            winner: Some(game.turn(position).side()),
            plies: 1,
        }),
    }
}

/// The tree, and all else that iterations change.
pub(super) struct Search<G: Game> {
    pub(super) tree: Tree<G::Move>,
    pub(super) amaf: Amaf,
    pub(super) playouts: Playouts<G::Move>,
    /// The nodes of this iteration below the root, each with the side that moved to it.
    path: Vec<(usize, Side)>,
    /// The nodes that this iteration moved from.
    parents: Vec<usize>,
    scored: Scored<G::Move>,
    /// Whether selection needs more than the tree's own, and playouts more than the game's own.
    steers: bool,
    has_methods: bool,
}

impl<G: Game> Search<G> {
    pub(super) fn new(settings: &Settings<G>) -> Self {
        let is_random = matches!(settings.policy, Policy::Random);
        Search {
            tree: Tree::new(settings),
            amaf: Amaf::new(),
            playouts: Playouts::new(settings),
            path: Vec::new(),
            parents: Vec::new(),
            scored: Scored::default(),
            steers: settings.lists_moves() || settings.selection.is_some(),
            has_methods: !is_random || settings.cutoff.is_some() || settings.amaf.is_some(),
        }
    }

    /// Gives a node all its moves.
    pub(super) fn expand(
        &mut self,
        node: usize,
        game: &G,
        settings: &Settings<G>,
        position: &G::Position,
        rng: &mut Rng,
    ) {
        if settings.scores_moves() {
            self.scored.list(game, &settings.judge, position);
            self.tree
                .adopt_scored(node, &self.scored, &settings.judge, rng);
        } else {
            self.tree.adopt_all(node, game, position, rng);
        }
    }

    /// Walks down to a new node, through the root's child `first` if that is given, plays the game
    /// out from it, and credits the path.
    #[inline(always)]
    pub(super) fn iterate(
        &mut self,
        game: &G,
        settings: &Settings<G>,
        root: &G::Position,
        mut first: Option<usize>,
        rng: &mut Rng,
    ) {
        let (mut node, mut position) = (ROOT, *root);
        let mut found = None;
        self.path.clear();
        while self.tree.proof(node).is_none() {
            if settings.solver
                && self.tree.is_leaf(node)
                && game.count_moves(&position) <= FEW_MOVES
            {
                found = proof_in_sight(game, &position);
                if found.is_some() {
                    break;
                }
            }
            let steered = match first.take() {
                None if self.steers => self.steer(node, game, settings, &position, rng),
                given => given,
            };
            let step = match steered {
                Some(child) => Some(self.tree.enter(node, child)),
                None => self.tree.descend(node, game, &position, rng),
            };
            let Some((child, is_new)) = step else {
                break;
            };
            self.path.push((child, game.turn(&position).side()));
            game.play(&mut position, self.tree.move_to(child));
            node = child;
            if is_new {
                break;
            }
        }
        let (known, mut ended) = (found.or(self.tree.proof(node)), None);
        let reward = match known {
            _ if self.has_methods => {
                ended = game.outcome(&position);
                self.play_and_learn(game, settings, &position, known, rng)
            }
            Some(proof) => Reward::of(proof.winner),
            None => {
                let (outcome, plies) = game.playout(&position, rng);
                ended = (plies == 0).then_some(outcome);
                Reward::of(outcome.winner)
            }
        };
        if let Some(outcome) = ended.filter(|_| settings.solver && known.is_none()) {
            found = Some(Proof {
                winner: outcome.winner,
                plies: 0,
            });
        }
        self.tree.credit(&self.path, reward);
        if let Some(proof) = found {
            self.tree.back_up(&self.path, proof);
        }
    }

    /// Expands a leaf as the methods need it, and gives the child to visit unless the tree's own
    /// choice will do.
    #[inline(never)]
    fn steer(
        &mut self,
        node: usize,
        game: &G,
        settings: &Settings<G>,
        position: &G::Position,
        rng: &mut Rng,
    ) -> Option<usize> {
        if self.tree.is_leaf(node) {
            let moves = game.count_moves(position);
            if !settings.lists_moves() || moves == 0 || moves > self.tree.room() {
                return None;
            }
            if self.tree.folds(node, moves) {
                let adopted = self.tree.adopt_folded(node, moves, game, position, rng);
                self.tree.unless_short(adopted)?;
            } else if self.tree.make_room(moves) {
                self.expand(node, game, settings, position, rng);
            } else {
                return None;
            }
        }
        let (tree, side) = (&self.tree, game.turn(position).side());
        let has_untried = tree.tried(node) != tree.children(node);
        if settings.amaf.is_none() && (has_untried || settings.selection.is_none()) {
            return None;
        }
        let amaf = settings.amaf.map(|amaf| {
            let mut above = self.path.iter().rev().map(|&(above, _)| above);
            let reference = above.find(|&above| tree.visits(above) > amaf.reference);
            (self.amaf.below(reference.unwrap_or(ROOT)), amaf.bias)
        });
        let (parent_visits, weight) = (tree.visits(node), tree.weight(node));
        if let (Some((tally_of, bias)), true) = (&amaf, settings.blends_quickly()) {
            let tally_of = |chosen| tally_of(Deed::new(game, chosen, side));
            let child = amaf::best_child(tree, node, tally_of, *bias)?;
            drop(amaf);
            let placed = (self.tree).place(node, child, |old, new| self.amaf.renumber(old, new));
            // After a shortage any child will do, since the search is given up.
            return self.tree.unless_short(placed);
        }
        let log_parent_visits =
            (settings.selection.as_ref()).map_or(0.0, |_| libm::logf(parent_visits.max(1) as f32));
        let mut best = None;
        for child in tree.children(node).filter(|&child| !tree.is_lost(child)) {
            let (mut value, visits) = (tree.value(child).unwrap_or(0.0), tree.visits(child));
            if let Some((tally_of, bias)) = &amaf {
                let tally = tally_of(Deed::new(game, tree.move_to(child), side));
                value = amaf::blend(value, visits, tally, *bias);
            }
            let (value, visits) = (value + tree.bonus(child), visits.max(1));
            let score = match &settings.selection {
                None => value + weight * (1.0 / visits as f32).sqrt(),
                Some(rule) => rule(
                    Branch {
                        value,
                        variance: tree.variance(child),
                        visits,
                        parent_visits,
                        log_parent_visits,
                        exploration: settings.exploration,
                    },
                    rng,
                ),
            };
            if best.is_none_or(|(top, _)| score > top) {
                best = Some((score, child));
            }
        }
        best.map(|(_, child)| child)
    }

    /// The reward of the iteration, from a playout unless it is `known`. AMAF and MAST are told.
    #[inline(never)]
    fn play_and_learn(
        &mut self,
        game: &G,
        settings: &Settings<G>,
        position: &G::Position,
        known: Option<Proof>,
        rng: &mut Rng,
    ) -> Reward {
        if let Some(deeds) = &mut self.playouts.deeds {
            deeds.clear();
            let deed =
                |&(node, mover): &(usize, Side)| Deed::new(game, self.tree.move_to(node), mover);
            deeds.extend(self.path.iter().map(deed));
        }
        let reward = match known {
            Some(proof) => Reward::of(proof.winner),
            None => self.playouts.play(game, settings, *position, rng),
        };
        if let Policy::Mast { .. } = settings.policy {
            self.playouts.learn(reward);
        }
        if let (Some(_), Some(deeds)) = (settings.amaf, &self.playouts.deeds) {
            self.parents.clear();
            self.parents.push(ROOT);
            self.parents.extend(self.path.iter().map(|&(node, _)| node));
            self.parents.pop();
            let credited = (self.amaf).credit(&self.parents, deeds, reward, self.tree.room());
            if let Some(added) = self.tree.unless_short(credited) {
                self.tree.charge(added);
            }
        }
        reward
    }
}
