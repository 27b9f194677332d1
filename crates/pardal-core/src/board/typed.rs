//! The generic side of [`Board`].

use std::any::Any;
use std::sync::Arc;

use crate::handle::Rules;
use crate::{
    Agent, Board, Control, Error, Forfeit, Game, Oracle, Outcome, Picture, Playouts, Result, Rng,
    Seat, Turn, Value, perft, plain,
};

pub(crate) struct TypedBoard<G: Game> {
    rules: Arc<Rules<G>>,
    position: G::Position,
    history: Vec<G::Move>,
    /// The setup that it started from, and its position.
    origin: Option<Arc<(String, G::Position)>>,
}

/// The object-safe face of [`TypedBoard`]; [`Board`] documents each method.
pub(super) trait AnyBoard: Any + Send + Sync {
    fn plies(&self) -> usize;
    fn laid(&self) -> usize;
    fn setup(&self) -> Option<String>;
    fn origin(&self) -> Option<&str>;
    fn restart(&mut self, setup: &str) -> Result<(), String>;
    fn turn(&self) -> Seat;
    fn outcome(&self) -> Option<Outcome>;
    fn captures(&self) -> u32;
    fn key(&self, horizon: u32) -> u128;
    fn picture(&self) -> Picture;
    fn legal_moves(&self) -> Vec<String>;
    fn count_moves(&self) -> usize;
    fn legal_actions(&self, actions: &mut Vec<usize>);
    fn observe(&self, seat: Seat, entries: &mut [f32]);
    fn score(&self, evaluation: usize) -> i32;
    fn write_moves(&self, from_ply: usize, text: &mut String);
    fn play_action(&mut self, action: usize) -> bool;
    fn play(&mut self, text: &str) -> Result<(), String>;
    fn parts_of_move(&self, first: &str) -> usize;
    fn play_random(&mut self, rng: &mut Rng) -> bool;
    fn rewind(&mut self, plies: usize);
    fn prepare(&self, control: &Control) -> Result<()>;
    fn value(&self, control: &Control) -> Result<Value>;
    fn has_other_winner(&self, value: Value, control: &Control) -> Result<bool>;
    fn best(&self, control: &Control) -> Result<(Value, String)>;
    fn each_move(&self, control: &Control) -> Result<Vec<Value>>;
    fn perft(&self, depth: u32) -> Option<u128>;
    fn playouts(&self, count: u64, rng: &mut Rng) -> Playouts;
    fn duplicate(&self) -> Box<dyn AnyBoard>;
    fn copy_from(&mut self, source: &Board) -> bool;
}

impl<G: Game> TypedBoard<G> {
    pub(super) fn new(rules: Arc<Rules<G>>) -> Self {
        TypedBoard {
            position: rules.game.start(),
            history: Vec::new(),
            origin: None,
            rules,
        }
    }

    pub(crate) fn game(&self) -> &G {
        &self.rules.game
    }

    pub(crate) fn position(&self) -> &G::Position {
        &self.position
    }

    pub(crate) fn history(&self) -> &[G::Move] {
        &self.history
    }

    /// Plays the agent's move, and gives the result if that ends the game.
    pub(crate) fn ask(
        &mut self,
        agent: &mut impl Agent<G>,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<Option<Outcome>, Forfeit> {
        let game = self.game();
        let chosen = agent.choose(Turn::under(
            control,
            game,
            &self.position,
            &self.history,
            rng,
        ))?;
        self.accept(chosen)
    }

    // One copy serves all of a game's agents.
    #[inline(never)]
    fn accept(&mut self, chosen: G::Move) -> Result<Option<Outcome>, Forfeit> {
        let game = self.game();
        if !game.is_legal(&self.position, chosen) {
            let text = plain::move_text(game, chosen);
            return Err(Forfeit::new(format!(
                "it chose `{text}`, which is not legal"
            )));
        }
        self.push(chosen);
        Ok(self.outcome())
    }

    fn oracle(&self) -> Result<&dyn Oracle<G>> {
        (self.rules.oracle.as_deref()).ok_or_else(|| Error::unsolvable("this game has no solver"))
    }

    fn push(&mut self, chosen: G::Move) {
        self.rules.game.play(&mut self.position, chosen);
        self.history.push(chosen);
    }
}

impl<G: Game> AnyBoard for TypedBoard<G> {
    fn plies(&self) -> usize {
        self.history.len()
    }

    fn laid(&self) -> usize {
        self.origin
            .as_ref()
            .map_or(0, |origin| self.game().laid(&origin.1))
    }

    fn setup(&self) -> Option<String> {
        Some(self.game().setup(&self.position)?.to_string())
    }

    fn origin(&self) -> Option<&str> {
        Some(&self.origin.as_ref()?.0)
    }

    fn restart(&mut self, setup: &str) -> Result<(), String> {
        self.origin = match setup {
            "" => None,
            _ => {
                self.position = self.game().set_up(&setup.parse()?)?;
                Some(Arc::new((
                    self.setup().unwrap_or(setup.to_owned()),
                    self.position,
                )))
            }
        };
        self.rewind(0);
        Ok(())
    }

    fn turn(&self) -> Seat {
        self.game().turn(&self.position)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game().outcome(&self.position)
    }

    fn captures(&self) -> u32 {
        self.game().captures(&self.position)
    }

    fn key(&self, horizon: u32) -> u128 {
        self.game().key(&self.position, horizon)
    }

    fn picture(&self) -> Picture {
        self.game().picture(&self.position)
    }

    fn legal_moves(&self) -> Vec<String> {
        let moves = plain::moves(self.game(), &self.position);
        moves
            .into_iter()
            .map(|chosen| plain::move_text(self.game(), chosen))
            .collect()
    }

    fn count_moves(&self) -> usize {
        self.game().count_moves(&self.position)
    }

    fn legal_actions(&self, actions: &mut Vec<usize>) {
        let (game, mut moves) = (self.game(), Vec::with_capacity(64));
        game.moves(&self.position, &mut moves);
        actions.extend(moves.iter().map(|&chosen| game.action(chosen)));
    }

    fn observe(&self, seat: Seat, entries: &mut [f32]) {
        self.game().observe_into(&self.position, seat, entries);
    }

    fn score(&self, evaluation: usize) -> i32 {
        plain::score(self.game(), &self.position, evaluation, self.turn().side())
    }

    fn play_action(&mut self, action: usize) -> bool {
        let is_legal = |&chosen: &G::Move| {
            self.outcome().is_none() && self.game().is_legal(&self.position, chosen)
        };
        let chosen = self.game().action_move(action).filter(is_legal);
        chosen.inspect(|&chosen| self.push(chosen)).is_some()
    }

    fn write_moves(&self, from_ply: usize, text: &mut String) {
        for (index, &chosen) in self.history[from_ply..].iter().enumerate() {
            if index > 0 {
                text.push(' ');
            }
            self.game().write_move(chosen, text);
        }
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        if let Some(outcome) = self.outcome() {
            return Err(format!("the game is already over ({})", outcome.ending));
        }
        self.push(self.game().parse_move(&self.position, text.trim())?);
        Ok(())
    }

    fn parts_of_move(&self, first: &str) -> usize {
        self.game().parts_of_move(first)
    }

    fn play_random(&mut self, rng: &mut Rng) -> bool {
        let unfinished = self.outcome().is_none();
        if unfinished {
            self.push(self.game().random_move(&self.position, rng));
        }
        unfinished
    }

    fn rewind(&mut self, plies: usize) {
        self.history.truncate(plies);
        self.position = self
            .origin
            .as_ref()
            .map_or_else(|| self.game().start(), |origin| origin.1);
        for &chosen in &self.history {
            self.rules.game.play(&mut self.position, chosen);
        }
    }

    fn prepare(&self, control: &Control) -> Result<()> {
        (self.rules.oracle.iter()).try_for_each(|oracle| oracle.prepare(&self.position, control))
    }

    fn value(&self, control: &Control) -> Result<Value> {
        self.oracle()?.value(&self.position, control)
    }

    fn has_other_winner(&self, value: Value, control: &Control) -> Result<bool> {
        for chosen in plain::moves(self.game(), &self.position) {
            let after = plain::after(self.game(), &self.position, chosen);
            if self.oracle()?.value(&after, control)?.winner != value.winner {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn best(&self, control: &Control) -> Result<(Value, String)> {
        let (value, best) = self.oracle()?.best(self.game(), &self.position, control)?;
        Ok((value, plain::move_text(self.game(), best)))
    }

    fn each_move(&self, control: &Control) -> Result<Vec<Value>> {
        self.oracle()?
            .each_move(self.game(), &self.position, control)
    }

    fn perft(&self, depth: u32) -> Option<u128> {
        perft(self.game(), &self.position, depth)
    }

    fn playouts(&self, count: u64, rng: &mut Rng) -> Playouts {
        let mut totals = Playouts::default();
        for _ in 0..count {
            let (outcome, plies) = self.game().playout(&self.position, rng);
            if let Some(winner) = outcome.winner {
                totals.wins[winner.index()] += 1;
            }
            totals.plies += u64::from(plies);
        }
        totals
    }

    fn duplicate(&self) -> Box<dyn AnyBoard> {
        // A copy is usually made to be played on.
        let mut history = Vec::with_capacity(self.history.len() + 1);
        history.extend_from_slice(&self.history);
        Box::new(TypedBoard {
            rules: Arc::clone(&self.rules),
            position: self.position,
            history,
            origin: self.origin.clone(),
        })
    }

    fn copy_from(&mut self, source: &Board) -> bool {
        let same_game = source
            .typed::<G>()
            .filter(|other| Arc::ptr_eq(&other.rules, &self.rules));
        if let Some(source) = same_game {
            self.position = source.position;
            self.history.clone_from(&source.history);
            self.origin.clone_from(&source.origin);
        }
        same_game.is_some()
    }
}
