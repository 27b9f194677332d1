//! The network's search with any model in its place, which is asked about many positions at once.

mod self_play;

use pardal_core::{Error, Game, Result};
pub use self_play::{Episodes, Lessons, self_play};

use crate::search::{Judge, Opinion, Search, to_priors};

/// Positions for a model, a row for each.
#[derive(Default)]
pub struct Questions {
    /// How many there are.
    pub rows: usize,
    /// Each as the side on turn sees it.
    pub observations: Vec<f32>,
    /// For each action, whether it is legal.
    pub masks: Vec<bool>,
}

/// What a model says of them.
pub struct Answers {
    /// One for each action of each position. Only those of legal actions are read.
    pub logits: Vec<f32>,
    /// For the side on turn, from -1 to 1.
    pub values: Vec<f32>,
}

/// A function from the one to the other.
pub type Model<'a> = dyn FnMut(Questions) -> Result<Answers> + 'a;

impl Questions {
    fn add<G: Game>(&mut self, game: &G, position: &G::Position, moves: &[G::Move]) {
        let (entries, actions) = (self.observations.len(), self.masks.len());
        self.observations
            .resize(entries + game.observation_size(), 0.0);
        game.observe_into(
            position,
            game.turn(position),
            &mut self.observations[entries..],
        );
        self.masks.resize(actions + game.actions(), false);
        moves
            .iter()
            .for_each(|&chosen| self.masks[actions + game.action(chosen)] = true);
        self.rows += 1;
    }
}

/// Keeps what a model has said of one search's positions.
struct Heard<G: Game> {
    moves: Vec<G::Move>,
    priors: Vec<f32>,
}

impl<G: Game> Heard<G> {
    fn search(exploration: f32) -> Search<G, Heard<G>> {
        Search::new(
            Heard {
                moves: Vec::new(),
                priors: Vec::new(),
            },
            exploration,
        )
    }

    /// Takes one row of `answers` for the position whose moves are listed.
    fn hear(&mut self, game: &G, answers: &Answers, row: usize) -> Result<Opinion> {
        let (logits, value, memory) = (
            &answers.logits[row * game.actions()..],
            answers.values[row],
            self.priors.len(),
        );
        self.priors
            .extend(self.moves.iter().map(|&chosen| logits[game.action(chosen)]));
        if let Some(logit) = self.priors[memory..]
            .iter()
            .find(|logit| logit.is_nan() || **logit == f32::INFINITY)
        {
            return Err(Error::input(format!(
                "the model gave the logit {logit} for a legal action"
            )));
        }
        // Floats of 16 bits may round a little beyond 1.
        if !(-1.01..=1.01).contains(&value) {
            return Err(Error::input(format!(
                "a value must be from -1 to 1, and the model gave {value}"
            )));
        }
        to_priors(&mut self.priors[memory..]);
        Ok((value.clamp(-1.0, 1.0), memory))
    }
}

impl<G: Game> Judge<G> for Heard<G> {
    fn clear(&mut self) {
        self.priors.clear();
    }

    fn list(&mut self, game: &G, position: &G::Position) -> &[G::Move] {
        self.moves.clear();
        game.moves(position, &mut self.moves);
        &self.moves
    }

    fn policy(&mut self, _: &G, _: &G::Position, memory: usize) -> (&[G::Move], &[f32]) {
        (&self.moves, &self.priors[memory..memory + self.moves.len()])
    }
}

/// The move that a network's agent would choose in an unfinished position, were it this model.
pub fn choose<G: Game>(
    game: &G,
    root: &G::Position,
    simulations: u64,
    exploration: f32,
    model: &mut Model<'_>,
) -> Result<G::Move> {
    let mut ask = |judge: &mut Heard<G>, position: &G::Position| {
        let mut questions = Questions::default();
        questions.add(game, position, &judge.moves);
        judge.hear(game, &model(questions)?, 0)
    };
    let mut search = Heard::search(exploration);
    search.clear(game, root);
    let opinion = ask(&mut search.judge, root)?;
    search.plant(game, root, opinion);
    if simulations > 0 && game.count_moves(root) > 1 {
        search.take_any_win(game, root);
        for _ in 0..simulations {
            if search.is_over() {
                break;
            }
            let (edge, mut position) = (search.select(), *root);
            if search.descend(game, &mut position, edge) {
                let opinion = ask(&mut search.judge, &position)?;
                search.settle(game, &position, opinion);
            }
        }
    }
    Ok(search.best_move())
}
