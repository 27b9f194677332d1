//! One harness that every game must pass, driven by seeded random play.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;

use crate::{Ending, Game, MAX_EVALUATION, Picture, Rng, Side, WIN, cpu, plain};

/// A random game longer than this is taken never to end.
const MAX_PLIES: usize = 100_000;

/// How many of a position's moves have their notation checked.
const MOVES_SAMPLED: usize = 8;

/// In so many of the games, `random_move` is tested for evenness, with this many draws a move.
const GAMES_DRAWN_FROM: u64 = 2;
const DRAWS: usize = 30;

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

mod numbers;

/// Plays `games` random games on each CPU path of this processor, and checks every position
/// against the promises of [`Game`]. The error names the first broken one and the moves to it.
pub fn check<G: Game>(game: &G, games: u64) -> Result<(), String> {
    require!(
        game.turn(&game.start()).side() == Side::First,
        "`first` does not move first"
    );
    require!(
        game.evaluations().first() == Some(&"standard"),
        "no `standard` evaluation"
    );
    require!([2, 4].contains(&game.seats()), "a game has 2 or 4 seats");
    let (mut seen, mut records) = (HashMap::new(), HashMap::new());
    // The path is the whole process's, and tests run side by side.
    static FORCING: Mutex<()> = Mutex::new(());
    let _turn = FORCING.lock();
    let before = cpu::current();
    let result = cpu::Path::available().try_for_each(|path| {
        cpu::force(path).map_err(|error| error.to_string())?;
        (0..games).try_for_each(|seed| {
            let played = check_game(game, seed, &mut seen)
                .map_err(|error| format!("{error} ({path} path)"))?;
            let record = records.entry(seed).or_insert_with(|| played.clone());
            require!(
                *record == played,
                "the {path} path plays \"{played}\", not \"{record}\""
            );
            Ok(())
        })
    });
    cpu::force(before).map_err(|error| error.to_string())?;
    result.and_then(|()| numbers::check(game, games))
}

/// Gives the moves of the game.
fn check_game<G: Game>(
    game: &G,
    seed: u64,
    seen: &mut HashMap<u128, String>,
) -> Result<String, String> {
    let mut rng = Rng::new(seed);
    let (mut position, mut played) = (game.start(), Vec::new());
    let frame = frame(game.picture(&position));
    let mut earlier = Vec::new();
    while played.len() < MAX_PLIES {
        let moves = plain::moves(game, &position);
        check_rules(game, &position, &moves, &frame)
            .and_then(|()| check_key(game, &position, &moves, seen))
            .and_then(|()| check_notation(game, &position, &moves, &earlier, &mut rng))
            .and_then(|()| check_setup(game, &position, &moves))
            .and_then(|()| check_bulk(game, &position, &moves, &mut rng))
            .and_then(|()| match seed < GAMES_DRAWN_FROM {
                true => check_evenness(game, &position, &moves, &mut rng),
                false => Ok(()),
            })
            .map_err(|error| format!("after \"{}\": {error}", played.join(" ")))?;
        if moves.is_empty() {
            return Ok(played.join(" "));
        }
        let chosen = game.random_move(&position, &mut rng);
        played.push(plain::move_text(game, chosen));
        earlier.extend([chosen, moves[rng.below(moves.len())]]);
        game.play(&mut position, chosen);
    }
    Err(format!("a random game is not over after {MAX_PLIES} plies"))
}

/// What must stay the same in all of a game's pictures.
fn frame(mut picture: Picture) -> Picture {
    picture.notes.clear();
    picture.cells.iter_mut().for_each(|cell| cell.mark = None);
    picture
}

fn check_rules<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[G::Move],
    start_frame: &Picture,
) -> Result<(), String> {
    let outcome = game.outcome(position);
    require!(
        outcome.is_some() == moves.is_empty(),
        "{} moves with {outcome:?}",
        moves.len()
    );
    require!(
        game.turn(position).index() < game.seats(),
        "the seat on turn does not exist"
    );
    require!(
        frame(game.picture(position)) == *start_frame,
        "the picture's cells changed"
    );
    let mut twice = moves.to_vec();
    game.moves(position, &mut twice);
    require!(
        twice == [moves, moves].concat(),
        "`moves` does not append the same moves again"
    );
    for evaluation in (0..game.evaluations().len()).filter(|_| outcome.is_none()) {
        let value = game.evaluate(position, evaluation);
        require!(
            value.abs() <= MAX_EVALUATION,
            "evaluation {evaluation} is {value}"
        );
    }
    Ok(())
}

fn check_key<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[G::Move],
    seen: &mut HashMap<u128, String>,
) -> Result<(), String> {
    let mut scores = Vec::new();
    plain::scores(game, position, 0, &mut scores);
    let future = format!(
        "{:?}",
        (game.turn(position), game.outcome(position), moves, scores)
    );
    let known = seen
        .entry(game.key(position, 1))
        .or_insert_with(|| future.clone());
    require!(
        *known == future,
        "a position with another future has the same key"
    );
    Ok(())
}

fn check_notation<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[G::Move],
    earlier: &[G::Move],
    rng: &mut Rng,
) -> Result<(), String> {
    if moves.is_empty() {
        return Ok(());
    }
    let texts: HashSet<_> = moves
        .iter()
        .map(|&chosen| plain::move_text(game, chosen))
        .collect();
    require!(
        texts.len() == moves.len(),
        "two legal moves are written the same"
    );
    let legal = (0..MOVES_SAMPLED).map(|_| moves[rng.below(moves.len())]);
    // Moves of earlier positions are the likeliest to be wrongly accepted.
    for chosen in legal.chain(earlier.iter().rev().take(MOVES_SAMPLED).copied()) {
        let text = plain::move_text(game, chosen);
        let separates = |letter: char| letter.is_whitespace() || ",;\"'".contains(letter);
        require!(
            !text.is_empty() && !text.contains(separates),
            "a move is written {text:?}"
        );
        let is_legal = moves.contains(&chosen);
        require!(
            game.is_legal(position, chosen) == is_legal,
            "`is_legal` is wrong on {text}"
        );
        for form in [text.to_uppercase(), text.to_lowercase()] {
            let read = game.parse_move(position, &form);
            let written = read.clone().ok().map(|read| plain::move_text(game, read));
            require!(
                written.as_ref() == texts.get(&text),
                "{form} is read as {read:?}"
            );
        }
    }
    Ok(())
}

fn check_setup<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> Result<(), String> {
    let Some(setup) = game.setup(position) else {
        return Ok(());
    };
    let word = setup.to_string();
    let read = word
        .to_uppercase()
        .parse()
        .and_then(|setup| game.set_up(&setup));
    let read = read.map_err(|reason| format!("{word} is refused: {reason}"))?;
    let is_same = match game.outcome(position) {
        None => game.key(&read, 0) == game.key(position, 0) && plain::moves(game, &read) == moves,
        Some(outcome) => outcome.ending == Ending::MOVE_CAP || game.outcome(&read) == Some(outcome),
    };
    require!(
        is_same && game.setup(&read) == Some(setup),
        "{word} is read as another position"
    );
    Ok(())
}

fn check_bulk<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[G::Move],
    rng: &mut Rng,
) -> Result<(), String> {
    require!(
        game.count_moves(position) == moves.len(),
        "`count_moves` differs from `moves`"
    );
    let mut capturing = Vec::new();
    game.capturing_moves(position, &mut capturing);
    require!(
        capturing == plain::capturing_moves(game, position),
        "`capturing_moves` differs from the plain one"
    );
    let wins = (moves.iter()).any(|&chosen| plain::is_win(game, position, chosen));
    require!(
        game.wins_at_once(position, moves) == wins && game.has_win_in_one(position) == wins,
        "`wins_at_once` or `has_win_in_one` differs from the plain one"
    );
    let mut twin = rng.clone();
    let same = game.playout(position, rng) == plain::playout(game, position, &mut twin);
    require!(same && *rng == twin, "`playout` differs from the plain one");
    let (plies, mut ends, mut seen) = (
        rng.clone().below(12) as u32,
        [*position; 2],
        [Vec::new(), Vec::new()],
    );
    game.play_randomly(&mut ends[0], plies, rng, |chosen, side| {
        seen[0].push((chosen, side))
    });
    plain::play_randomly(game, &mut ends[1], plies, &mut twin, |chosen, side| {
        seen[1].push((chosen, side))
    });
    let same = seen[0] == seen[1] && game.key(&ends[0], u32::MAX) == game.key(&ends[1], u32::MAX);
    require!(
        same && *rng == twin,
        "`play_randomly` differs from the plain one"
    );
    if moves.is_empty() {
        return Ok(());
    }
    require!(
        moves.contains(&game.random_move(position, rng)),
        "`random_move` is not legal"
    );
    for evaluation in 0..game.evaluations().len() {
        let (mut scores, mut expected) = (Vec::new(), Vec::new());
        game.scores(position, evaluation, &mut scores);
        plain::scores(game, position, evaluation, &mut expected);
        require!(scores == expected, "`scores` differs from the plain one");
        for enough in [WIN, scores[rng.below(scores.len())]] {
            let same = game.scan(position, evaluation, enough)
                == plain::scan(game, position, evaluation, enough);
            require!(same, "`scan` differs from the plain one");
        }
    }
    Ok(())
}

/// A chi-squared test, with a bound that chance passes less than once in a billion times.
fn check_evenness<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[G::Move],
    rng: &mut Rng,
) -> Result<(), String> {
    let key = |chosen| game.key(&plain::after(game, position, chosen), u32::MAX);
    // Moves cannot be hashed, so they are counted by where they lead.
    let mut counts: HashMap<u128, [f64; 2]> = HashMap::new();
    for &chosen in moves {
        counts.entry(key(chosen)).or_default()[0] += DRAWS as f64;
    }
    for _ in 0..DRAWS * moves.len() {
        counts
            .entry(key(game.random_move(position, rng)))
            .or_default()[1] += 1.0;
    }
    let statistic: f64 = counts
        .values()
        .map(|[expected, drawn]| (drawn - expected).powi(2) / expected)
        .sum();
    let classes = counts.len() as f64;
    let is_even = statistic <= classes + 10.0 * classes.sqrt() + 40.0;
    require!(is_even, "`random_move` is not uniform");
    Ok(())
}
