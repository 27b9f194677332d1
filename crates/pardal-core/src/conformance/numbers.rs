//! Checks a game's actions, observations and symmetries.

use std::collections::{HashMap, HashSet};

use crate::{Game, Rng, Seat, Symmetry, plain};

pub(super) fn check<G: Game>(game: &G, games: u64) -> Result<(), String> {
    let (actions, size) = (game.actions(), game.observation_size());
    if actions == 0 && size == 0 {
        return Ok(());
    }
    let mut texts = HashSet::new();
    for action in 0..actions {
        let chosen = game.action_move(action);
        let chosen = chosen.filter(|&chosen| game.action(chosen) == action);
        require!(
            chosen.is_some_and(|chosen| texts.insert(plain::move_text(game, chosen))),
            "action {action} has no move of its own"
        );
    }
    require!(
        game.action_move(actions).is_none(),
        "action {actions} has a move"
    );
    let symmetries = game.symmetries();
    let identity = Symmetry::identity(actions, size);
    require!(
        symmetries.first() == Some(&identity),
        "the first symmetry is not the identity"
    );
    for (index, symmetry) in symmetries.iter().enumerate() {
        require!(
            images(&identity.actions, &symmetry.actions) == identity.actions
                && images(&identity.entries, &symmetry.entries) == identity.entries,
            "symmetry {index} is not a permutation"
        );
    }
    let mut seen = HashMap::new();
    (0..games).try_for_each(|seed| check_game(game, &symmetries, seed, &mut seen))
}

/// The images of those of `numbers` that have one, sorted.
fn images(numbers: &[usize], map: &[usize]) -> Vec<usize> {
    let mut images = Vec::from_iter(numbers.iter().filter_map(|&it| map.get(it).copied()));
    images.sort_unstable();
    images
}

fn legal_actions<G: Game>(game: &G, position: &G::Position) -> Vec<usize> {
    let moves = plain::moves(game, position).into_iter();
    moves.map(|chosen| game.action(chosen)).collect()
}

fn observation<G: Game>(game: &G, position: &G::Position, seat: Seat) -> Vec<usize> {
    let mut entries = Vec::new();
    game.observe(position, seat, |entry| entries.push(entry));
    entries
}

/// Plays a random game, and its image under each symmetry beside it.
fn check_game<G: Game>(
    game: &G,
    symmetries: &[Symmetry],
    seed: u64,
    seen: &mut HashMap<Vec<usize>, Vec<usize>>,
) -> Result<(), String> {
    let (mut rng, mut played) = (Rng::new(seed), Vec::new());
    let mut twins = vec![game.start(); symmetries.len()];
    loop {
        let position = twins[0];
        let mut pairs = symmetries.iter().zip(&twins).enumerate();
        check_position(game, &position, seen)
            .and_then(|()| {
                pairs.try_for_each(|(index, (symmetry, twin))| {
                    check_image(game, &position, symmetry, twin)
                        .map_err(|error| format!("symmetry {index} {error}"))
                })
            })
            .map_err(|error| format!("after \"{}\": {error}", played.join(" ")))?;
        if game.outcome(&position).is_some() {
            return Ok(());
        }
        let chosen = game.random_move(&position, &mut rng);
        played.push(plain::move_text(game, chosen));
        for (symmetry, twin) in symmetries.iter().zip(&mut twins) {
            let image = game.action_move(symmetry.actions[game.action(chosen)]);
            game.play(twin, image.expect("every action has a move"));
        }
    }
}

fn check_position<G: Game>(
    game: &G,
    position: &G::Position,
    seen: &mut HashMap<Vec<usize>, Vec<usize>>,
) -> Result<(), String> {
    for seat in (0..game.seats()).map(Seat::new) {
        let entries = observation(game, position, seat);
        require!(
            entries.is_sorted_by(|one, next| one < next)
                && entries.last() < Some(&game.observation_size()),
            "`observe` visits {entries:?}"
        );
    }
    if game.outcome(position).is_some() {
        return Ok(());
    }
    let allowed = (0..game.actions()).filter_map(|action| game.action_move(action));
    let allowed = allowed.filter(|&chosen| game.is_legal(position, chosen));
    require!(
        allowed.eq(plain::moves(game, position)),
        "the legal moves are not those of the legal actions, in their order"
    );
    let legal = legal_actions(game, position);
    let known = seen.entry(observation(game, position, game.turn(position)));
    require!(
        *known.or_insert_with(|| legal.clone()) == legal,
        "a position with other moves has the same observation"
    );
    Ok(())
}

fn check_image<G: Game>(
    game: &G,
    position: &G::Position,
    symmetry: &Symmetry,
    twin: &G::Position,
) -> Result<(), String> {
    require!(
        game.turn(twin) == game.turn(position) && game.outcome(twin) == game.outcome(position),
        "changes the turn or the result"
    );
    require!(
        legal_actions(game, twin) == images(&legal_actions(game, position), &symmetry.actions),
        "does not keep the legal moves"
    );
    for seat in (0..game.seats()).map(Seat::new) {
        let entries = images(&observation(game, position, seat), &symmetry.entries);
        require!(
            observation(game, twin, seat) == entries,
            "does not keep the observation"
        );
    }
    Ok(())
}
