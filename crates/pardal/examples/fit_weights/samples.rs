//! Seeded positions, each with its result for the side on turn: 1, 0 or -1.

use pardal::pardal_core::{AgentHandle, Control, Game, GameHandle, Oracle, Rng, Seed, Side, plain};

const SAMPLES: usize = 60_000;

/// A search seldom evaluates a position this early.
const FIRST_PLY: usize = 6;

/// Later plies add little but repeated positions.
const LAST_SOLVED_PLY: usize = 40;
const LAST_PLAYED_PLY: usize = 60;

/// In games for the solver, the share of random moves; the others keep the solved value.
const NOISE: f64 = 0.55;

/// In an agent's games, the share of random moves before [`LAST_PLAYED_PLY`].
const SLIPS: f64 = 0.06;

pub type Samples<G> = Vec<(<G as Game>::Position, i32)>;

/// Some positions of noisy games, and of those one random move away, with their solved values.
pub fn solved<G: Game>(game: &G, oracle: &dyn Oracle<G>) -> Samples<G> {
    let (mut samples, mut rng) = (Vec::new(), Seed::new(1, &["fit_weights"]).rng(0));
    for _ in 0..SAMPLES {
        let mut position = game.start();
        for ply in 0..LAST_SOLVED_PLY {
            if game.outcome(&position).is_some() {
                break;
            }
            let aside = plain::after(game, &position, game.random_move(&position, &mut rng));
            for met in [position, aside] {
                if ply >= FIRST_PLY && game.outcome(&met).is_none() && rng.below(4) == 0 {
                    samples.push((met, sign(oracle, &met, game.turn(&met).side())));
                }
            }
            position = match rng.fraction() < NOISE {
                true => aside,
                false => sound_step(game, oracle, &position, &mut rng),
            };
        }
        if samples.len() >= SAMPLES {
            break;
        }
    }
    samples
}

fn sign<G: Game>(oracle: &dyn Oracle<G>, position: &G::Position, side: Side) -> i32 {
    let value = oracle.value(position, &Control::default());
    value.expect("the tables are prepared").sign(side)
}

/// The position after a random one of the moves that keep the value. A side that is lost, and
/// half of the time any other, also gives nothing away by the `standard` evaluation.
fn sound_step<G: Game>(
    game: &G,
    oracle: &dyn Oracle<G>,
    position: &G::Position,
    rng: &mut Rng,
) -> G::Position {
    let side: Side = game.turn(position).side();
    let value = sign(oracle, position, side);
    let moves = plain::moves(game, position).into_iter();
    let mut next: Vec<_> = moves
        .map(|chosen| plain::after(game, position, chosen))
        .collect();
    next.retain(|next| sign(oracle, next, side) == value);
    if value < 0 || rng.below(2) == 0 {
        let score = |next: &G::Position| plain::minimax(game, next, 0, side, 1);
        let best = next.iter().map(score).max().unwrap_or(0);
        next.retain(|next| score(next) > best - game.scale(0) / 2);
    }
    next[rng.below(next.len())]
}

/// Positions of an agent's games against itself, with how those ended. A game starts with random
/// moves and has a few more, and only the positions after the last of them count.
pub fn played<G: Game>(handle: &GameHandle, game: &G, agent: &AgentHandle) -> Option<Samples<G>> {
    let (mut samples, mut rng) = (Vec::new(), Seed::new(1, &["fit_weights"]).rng(1));
    let mut player = agent.player();
    for _ in 0..SAMPLES {
        let (mut board, mut met) = (handle.board(), Vec::new());
        let last_slip = rng.below(LAST_PLAYED_PLY);
        player.begin(&board, board.turn(), rng.word());
        while board.outcome().is_none() {
            let ply = board.plies();
            if ply < FIRST_PLY / 2
                || ply == last_slip
                || (ply < last_slip && rng.fraction() < SLIPS)
            {
                board.play_random(&mut rng);
                continue;
            }
            if (last_slip.max(FIRST_PLY)..LAST_PLAYED_PLY + FIRST_PLY).contains(&ply)
                && rng.below(2) == 0
            {
                met.push(*board.position::<G>()?);
            }
            player.play(&mut board).ok()?;
        }
        let outcome = board.outcome()?;
        samples.extend(
            met.into_iter()
                .map(|met| (met, outcome.sign(game.turn(&met).side()))),
        );
        if samples.len() >= SAMPLES {
            break;
        }
    }
    Some(samples)
}
