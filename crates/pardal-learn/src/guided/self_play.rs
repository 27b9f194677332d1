//! Whole games of a model against itself, many at a time.

use pardal_core::{Error, Game, Result, Rng, Seed, Side, memory, plain};

use super::{Answers, Heard, Model, Questions};
use crate::search::Search;
use crate::search::gumbel::{EXPLORATION, Halving};

/// Games to play.
#[derive(Clone, Copy, Debug)]
pub struct Episodes {
    /// How many.
    pub count: u64,
    /// How many are under way at once, and so the most positions in a call of the model.
    pub batch: usize,
    /// The most for each move; at least 2.
    pub simulations: usize,
    /// Each begins with a random number of random moves, up to this.
    pub opening_plies: usize,
    /// Their seed.
    pub seed: Seed,
}

/// A row for each searched position, game by game.
#[derive(Default)]
pub struct Lessons {
    /// The positions.
    pub questions: Questions,
    /// For each action, its share of the policy as the search has improved it.
    pub policies: Vec<f32>,
    /// The game's result for the side on turn: 1, 0 or -1.
    pub values: Vec<f32>,
    /// How many simulations all the searches made.
    pub simulations: u64,
}

/// A game under way. It waits for the model's opinion of `asked`.
struct Episode<G: Game> {
    number: u64,
    rng: Rng,
    search: Search<G, Heard<G>>,
    root: G::Position,
    asked: G::Position,
    /// `None` until the root is judged.
    halving: Option<Halving>,
    lessons: Lessons,
}

impl<G: Game> Episode<G> {
    fn new(game: &G, episodes: &Episodes, number: u64) -> Self {
        let (mut rng, mut root, mut search) = (
            episodes.seed.rng(number),
            game.start(),
            Heard::search(EXPLORATION),
        );
        for _ in 0..rng.below(episodes.opening_plies + 1) {
            let next = plain::after(game, &root, game.random_move(&root, &mut rng));
            if game.outcome(&next).is_some() {
                break;
            }
            root = next;
        }
        search.clear(game, &root);
        Episode {
            number,
            rng,
            search,
            root,
            asked: root,
            halving: None,
            lessons: Lessons::default(),
        }
    }

    /// Goes on to its next question, and says whether it has one.
    fn advance(
        &mut self,
        game: &G,
        simulations: usize,
        answers: &Answers,
        row: usize,
    ) -> Result<bool> {
        let search = &mut self.search;
        let opinion = search.judge.hear(game, answers, row)?;
        let halving = match &mut self.halving {
            Some(halving) => {
                search.settle(game, &self.asked, opinion);
                halving
            }
            none => {
                search.plant(game, &self.root, opinion);
                none.insert(search.halve(game, &self.root, simulations, &mut self.rng))
            }
        };
        while let Some(edge) = search.next_edge(halving) {
            self.lessons.simulations += 1;
            self.asked = self.root;
            if search.descend(game, &mut self.asked, edge) {
                return Ok(true);
            }
        }
        let (lesson, lessons) = (search.lesson(halving), &mut self.lessons);
        let (start, moves) = (
            lessons.policies.len(),
            Vec::from_iter(lesson.policy.iter().map(|&(chosen, _)| chosen)),
        );
        lessons.questions.add(game, &self.root, &moves);
        lessons.policies.resize(start + game.actions(), 0.0);
        lesson
            .policy
            .iter()
            .for_each(|&(chosen, share)| lessons.policies[start + game.action(chosen)] = share);
        lessons
            .values
            .push(if game.turn(&self.root).side() == Side::First {
                1.0
            } else {
                -1.0
            });
        game.play(&mut self.root, lesson.drawn.0);
        if let Some(outcome) = game.outcome(&self.root) {
            // Adding zero turns -0 into 0.
            lessons
                .values
                .iter_mut()
                .for_each(|value| *value = *value * outcome.sign(Side::First) as f32 + 0.0);
            return Ok(false);
        }
        (self.asked, self.halving) = (self.root, None);
        search.clear(game, &self.root);
        Ok(true)
    }
}

impl Lessons {
    fn append(&mut self, more: Lessons) -> Result<()> {
        fn join<T>(all: &mut Vec<T>, more: Vec<T>) -> Result<()> {
            memory::reserve(all, all.len() + more.len(), usize::MAX)?;
            all.extend(more);
            Ok(())
        }
        self.questions.rows += more.questions.rows;
        self.simulations += more.simulations;
        join(
            &mut self.questions.observations,
            more.questions.observations,
        )?;
        join(&mut self.questions.masks, more.questions.masks)?;
        join(&mut self.policies, more.policies)?;
        join(&mut self.values, more.values)
    }
}

/// Plays the games with the search of training. `progress` hears how many are done.
pub fn self_play<G: Game>(
    game: &G,
    episodes: &Episodes,
    model: &mut Model<'_>,
    progress: &dyn Fn(u64),
) -> Result<Lessons> {
    if game.outcome(&game.start()).is_some() {
        return Err(Error::input("the game is over before its first move"));
    }
    let (mut all, mut numbers) = (Lessons::default(), 0..episodes.count);
    // Those that have ended wait for earlier ones, so that the batch changes no row's place.
    let (mut playing, mut ended, mut done) = (Vec::new(), std::collections::BTreeMap::new(), 0);
    while done < episodes.count {
        let room = episodes.batch - playing.len();
        playing.extend(
            numbers
                .by_ref()
                .take(room)
                .map(|number| Box::new(Episode::new(game, episodes, number))),
        );
        let mut questions = Questions::default();
        playing
            .iter()
            .for_each(|own| questions.add(game, &own.asked, &own.search.judge.moves));
        let answers = model(questions)?;
        for (row, mut episode) in std::mem::take(&mut playing).into_iter().enumerate() {
            match episode.advance(game, episodes.simulations, &answers, row)? {
                true => playing.push(episode),
                false => drop(ended.insert(episode.number, episode.lessons)),
            }
        }
        while let Some(lessons) = ended.remove(&done) {
            all.append(lessons)?;
            done += 1;
        }
        progress(done + ended.len() as u64);
    }
    Ok(all)
}
