//! Draws a seeded set of solved positions in which a blunder is possible.

use std::collections::HashSet;

use pardal_core::{Board, GameHandle, Rng, Seed, Side, Value};
use rayon::prelude::*;

use super::verdict::is_decision;

/// How many random games are tried at a time. The set does not depend on it.
const BATCH: u64 = 64;

/// A side is given up after this many random games in a row bring nothing new.
const PATIENCE: u64 = 2000;

pub(super) struct Question {
    pub board: Board,
    pub value: Value,
}

/// Up to `count` positions, half for each side as far as the game has that many. So that they are
/// independent, each comes from a random game of its own, and no board comes again at another ply.
pub(super) fn draw(
    game: &GameHandle,
    count: usize,
    seed: u64,
    from_ply: u32,
    progress: &dyn Fn(u64),
) -> Vec<Question> {
    let [mut first, mut second] = Side::BOTH.map(|side| questions(game, side, seed, from_ply));
    let mut found = Vec::new();
    let mut fill = |source: &mut dyn Iterator<Item = Question>, up_to: usize| {
        for question in source.take(up_to.saturating_sub(found.len())) {
            found.push(question);
            progress(found.len() as u64);
        }
    };
    fill(&mut first, count.div_ceil(2));
    fill(&mut second, count);
    fill(&mut first, count);
    found
}

fn questions(
    game: &GameHandle,
    side: Side,
    seed: u64,
    from_ply: u32,
) -> impl Iterator<Item = Question> {
    let streams = Seed::new(seed, &["positions", game.identity(), side.name()]);
    let batch = move |batch: u64| {
        let games = (batch * BATCH..(batch + 1) * BATCH).into_par_iter();
        games
            .map(|number| question(game, side, from_ply, streams.rng(number)))
            .collect::<Vec<_>>()
    };
    let (mut seen, mut fruitless) = (HashSet::new(), 0);
    let fresh = (0..).flat_map(batch).map_while(move |question| {
        let question = question.filter(|question| seen.insert(question.board.key_within(0)));
        fruitless = if question.is_some() { 0 } else { fruitless + 1 };
        (fruitless < PATIENCE).then_some(question)
    });
    fresh.fuse().flatten()
}

/// One of the decisions that `side` meets in a random game, each as likely as any other.
fn question(game: &GameHandle, side: Side, from_ply: u32, mut rng: Rng) -> Option<Question> {
    let (mut played, mut turns) = (game.board(), Vec::new());
    while played.outcome().is_none() {
        if played.turn().side() == side && played.plies() + 1 >= from_ply as usize {
            turns.push(played.plies());
        }
        played.play_random(&mut rng);
    }
    rng.shuffle(&mut turns);
    turns.into_iter().find_map(|plies| {
        let mut board = played.clone();
        board.rewind(plies);
        let value = board.value()?;
        is_decision(&board, value).then_some(Question { board, value })
    })
}
