//! Operations that take one move at a time: conveniences, and the standard that
//! faster versions are tested against.

use crate::{Game, Outcome, Rng, Scan, Side, WIN, nearest};

/// The legal moves.
pub fn moves<G: Game>(game: &G, position: &G::Position) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.moves(position, &mut moves);
    moves
}

/// The position after a legal move.
#[inline(always)]
pub fn after<G: Game>(game: &G, position: &G::Position, chosen: G::Move) -> G::Position {
    let mut next = *position;
    game.play(&mut next, chosen);
    next
}

/// A move's notation.
pub fn move_text<G: Game>(game: &G, chosen: G::Move) -> String {
    let mut text = String::new();
    game.write_move(chosen, &mut text);
    text
}

/// What a position is worth to `side` with no search: its result in units of [`WIN`], or else its
/// evaluation.
#[inline(always)]
pub fn score<G: Game>(game: &G, position: &G::Position, evaluation: usize, side: Side) -> i32 {
    match game.outcome(position) {
        Some(outcome) => WIN * outcome.sign(side),
        None if game.turn(position).side() == side => game.evaluate(position, evaluation),
        None => -game.evaluate(position, evaluation),
    }
}

/// The value of the position for `side` by unpruned minimax, `depth` plies deep. A result loses
/// one point for each ply on the way to it, so the quickest win and the slowest loss score best.
pub fn minimax<G: Game>(
    game: &G,
    position: &G::Position,
    evaluation: usize,
    side: Side,
    depth: u32,
) -> i32 {
    if depth == 0 || game.outcome(position).is_some() {
        return score(game, position, evaluation, side);
    }
    let values = moves(game, position).into_iter().map(|chosen| {
        let value = minimax(
            game,
            &after(game, position, chosen),
            evaluation,
            side,
            depth - 1,
        );
        if value.abs() > crate::MAX_EVALUATION {
            value - value.signum()
        } else {
            value
        }
    });
    let best = if game.turn(position).side() == side {
        values.max()
    } else {
        values.min()
    };
    best.expect("an unfinished game has a move")
}

pub(crate) fn parse_move<G: Game>(
    game: &G,
    position: &G::Position,
    text: &str,
) -> Result<G::Move, String> {
    let moves = moves(game, position);
    let names: Vec<String> = moves
        .iter()
        .map(|&chosen| move_text(game, chosen))
        .collect();
    let exact = names.iter().position(|name| name == text);
    match exact.or_else(|| {
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(text))
    }) {
        Some(found) => Ok(moves[found]),
        None => Err(match nearest(text, names.iter().map(String::as_str)) {
            Some(name) => format!("it is not a legal move; the nearest is `{name}`"),
            None => "it is not a legal move".to_owned(),
        }),
    }
}

pub(crate) fn playout<G: Game>(game: &G, position: &G::Position, rng: &mut Rng) -> (Outcome, u32) {
    let (mut position, mut plies) = (*position, 0);
    loop {
        if let Some(outcome) = game.outcome(&position) {
            return (outcome, plies);
        }
        position = after(game, &position, game.random_move(&position, rng));
        plies += 1;
    }
}

#[inline(always)]
pub(crate) fn play_randomly<G: Game>(
    game: &G,
    position: &mut G::Position,
    plies: u32,
    rng: &mut Rng,
    mut visit: impl FnMut(G::Move, Side),
) {
    for _ in 0..plies {
        if game.outcome(position).is_some() {
            break;
        }
        let chosen = game.random_move(position, rng);
        visit(chosen, game.turn(position).side());
        game.play(position, chosen);
    }
}

/// Whether a legal move ends the game in a win for the side that makes it.
#[inline(always)]
pub fn is_win<G: Game>(game: &G, position: &G::Position, chosen: G::Move) -> bool {
    let outcome = game.outcome(&after(game, position, chosen));
    outcome.is_some_and(|outcome| outcome.winner == Some(game.turn(position).side()))
}

pub(crate) fn capturing_moves<G: Game>(game: &G, position: &G::Position) -> Vec<G::Move> {
    let mut moves = moves(game, position);
    moves.retain(|&chosen| game.captures(&after(game, position, chosen)) > game.captures(position));
    moves
}

/// The [`score`] of each legal move, for the side on turn.
pub fn each_score<G: Game>(
    game: &G,
    position: &G::Position,
    evaluation: usize,
) -> impl Iterator<Item = i32> {
    let side = game.turn(position).side();
    let moves = moves(game, position).into_iter();
    moves.map(move |chosen| score(game, &after(game, position, chosen), evaluation, side))
}

pub(crate) fn scores<G: Game>(
    game: &G,
    position: &G::Position,
    evaluation: usize,
    scores: &mut Vec<i32>,
) {
    scores.extend(each_score(game, position, evaluation));
}

pub(crate) fn scan<G: Game>(
    game: &G,
    position: &G::Position,
    evaluation: usize,
    enough: i32,
) -> Scan {
    let mut scan = Scan::NOTHING;
    for score in each_score(game, position, evaluation) {
        if scan.add(score) >= enough {
            break;
        }
    }
    scan
}
