//! Finds the move that decided a game.

use pardal_core::{Board, Control, GameHandle, Result, Setup, Side, Value, words};
use pardal_report::accuracy::Verdict;

/// Judges a game's moves from `from_ply` on. Telling which were decisions solves moves that were not
/// played, so that is done only if it `finds_decisions`.
pub(crate) fn verdicts(
    game: &GameHandle,
    moves: &str,
    from_ply: u32,
    finds_decisions: bool,
    control: &Control,
) -> Result<Vec<Verdict>> {
    let (setup, moves) = Setup::split(moves);
    let mut board = game.position(setup)?;
    let (mut earlier, mut verdicts) = (board.clone(), Vec::<Verdict>::new());
    for (ply, text) in (1..).zip(moves.split_whitespace()) {
        board.play(text)?;
        if ply >= from_ply {
            let before = verdicts
                .last()
                .map_or_else(|| earlier.value(control), |last| Ok(last.after))?;
            let (side, after) = (earlier.turn().side(), board.value(control)?);
            let is_decision = before.winner != after.winner
                || (finds_decisions && earlier.is_decision(before, control)?);
            verdicts.push(Verdict {
                ply,
                side,
                before,
                after,
                is_decision,
            });
        }
        earlier.clone_from(&board);
    }
    Ok(verdicts)
}

/// A move that worsened the solved value, or hastened a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blunder {
    /// Its place in the game, from 1.
    pub ply: u32,
    /// Who made it.
    pub side: Side,
    /// The move.
    pub played: String,
    /// A move that would have kept the value.
    pub better: String,
    /// Those before it and after it.
    pub values: [Value; 2],
}

impl Blunder {
    /// Such as `turns a draw into a loss in 16 plies. Better: c1xa1`. Both distances count the move itself.
    pub fn remark(&self) -> String {
        let [before, after] = self.values;
        let [before, after] =
            [before, after.with_move()].map(|value| words::value(value, self.side));
        format!("turns a {before} into a {after}. Better: {}", self.better)
    }
}

/// A game, finished or not, held against perfect play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The first ply that was judged, from 1.
    pub from_ply: u32,
    /// The blunders of both sides, in order. The last one decided the game.
    pub blunders: Vec<Blunder>,
    /// If there is none: the loser's move that shortened the game most, where distances are known.
    pub hastening: Option<Blunder>,
    /// The side that wins with perfect play, if the other had lost from the game's own start.
    pub favoured: Option<Side>,
    game: GameHandle,
    /// That of the last position, unless it comes before those that were solved.
    value: Option<Value>,
    is_over: bool,
}

impl Review {
    /// Judges the moves that led to `board`, from `from_ply` on or else from the first that is
    /// [solved within seconds](pardal_core::Reach::bearable).
    pub fn new(
        game: &GameHandle,
        board: &Board,
        from_ply: Option<u32>,
        control: &Control,
    ) -> Result<Review> {
        let laid = (board.depth() - board.plies()) as u32;
        let from_ply = from_ply
            .unwrap_or(game.reach()?.bearable.saturating_sub(laid) + 1)
            .max(1);
        board.at(from_ply as usize - 1).prepare(control)?;
        let (moves, _task) = (board.to_string(), control.wait("Reviewing the game"));
        let verdicts = verdicts(game, &moves, from_ply, false, control)?;
        let explain = |verdict: &Verdict| -> Result<Blunder> {
            let plies = verdict.ply as usize - 1;
            Ok(Blunder {
                ply: verdict.ply,
                side: verdict.side,
                played: board.at(plies + 1).last_move().unwrap_or_default(),
                better: board.at(plies).solve(control)?.best.unwrap_or_default(),
                values: [verdict.before, verdict.after],
            })
        };
        let blunders: Vec<_> = verdicts
            .iter()
            .filter(|own| own.is_blunder())
            .map(explain)
            .collect::<Result<_>>()?;
        let is_reached = board.plies() + 1 >= from_ply as usize;
        let value = is_reached.then(|| board.value(control)).transpose()?;
        let winner = value
            .and_then(|value| value.winner)
            .filter(|_| blunders.is_empty());
        let haste = |own: &&Verdict| Some(own.before.plies?.saturating_sub(own.after.plies? + 1));
        let of_loser = verdicts
            .iter()
            .rev()
            .filter(|own| winner == Some(own.side.other()) && haste(own) > Some(0));
        Ok(Review {
            from_ply,
            blunders,
            hastening: of_loser.max_by_key(haste).map(explain).transpose()?,
            favoured: winner.filter(|_| from_ply == 1 && board.origin().is_none()),
            game: game.clone(),
            value,
            is_over: board.outcome().is_some(),
        })
    }

    /// Says which move decided the game and what was better, or that none did. The side of `reader`
    /// is called "you".
    pub fn conclusion(&self, reader: Option<Side>) -> String {
        let from_ply = self.from_ply;
        let Some(value) = self.value else {
            return format!("No move is reviewed, since the review begins at move {from_ply}.");
        };
        let name = |side| match reader {
            Some(reader) if reader == side => "you".to_owned(),
            _ => words::side(&self.game, side),
        };
        let loser = value.winner.map(|winner| name(winner.other()));
        let mut cause = match (self.blunders.last(), loser) {
            (Some(blunder), loser) => {
                let effect = match loser {
                    Some(_) => "lost the game",
                    None => "gave away the win",
                };
                let (ply, played) = (blunder.ply, &blunder.played);
                let (side, remark) = (name(blunder.side), blunder.remark());
                format!("Move {ply}, {played}, {effect} for {side}: it {remark}.")
            }
            (None, Some(loser)) if from_ply == 1 => format!(
                "For {loser} the game was lost from the start: against perfect play, no move would \
                 have saved it."
            ),
            (None, Some(loser)) => format!(
                "For {loser} the game was already lost before move {from_ply}, where the review \
                 begins."
            ),
            (None, None) if from_ply == 1 => {
                "The game was a draw from the start, and neither side let it go.".to_owned()
            }
            (None, None) => format!(
                "The game was a draw before move {from_ply}, where the review begins, and stayed one."
            ),
        };
        if let Some(own) = &self.hastening {
            cause += &format!(
                " Move {}, {}, shortened it most: it {}.",
                own.ply,
                own.played,
                own.remark()
            );
        }
        if let Some(side) = self.favoured.filter(|side| reader == Some(side.other())) {
            cause += &format!(
                " Try playing {}, which can always win.",
                words::side(&self.game, side)
            );
        }
        match self.is_over {
            true => cause,
            false => {
                format!("The game is not over, so this assumes perfect play from here. {cause}")
            }
        }
    }
}
