//! The solved deals and picks of 8×8 that ship with the crate. The example `deals` makes them.

use std::collections::HashMap;
use std::sync::OnceLock;

use pardal_core::{Game, Side};
use pardal_pentomino::{Grid, Move, Pentomino, Piece, Position};

use super::OWN_HANDS;
use super::solver::Solution;

const DEALS: &str = include_str!("../../data/pentomino-deals.csv");
const TEAM_PICKS: &str = include_str!("../../data/pentomino-team-picks.csv");

/// Whether every way to pick ends in a stored deal.
pub(crate) fn are_stored(game: &Pentomino) -> bool {
    game.grid() == Grid::STANDARD && game.variant().has_picks() && game.variant() != OWN_HANDS
}

/// The solution of a position in a game with picks, if the tables have it.
pub(super) fn solution(game: &Pentomino, position: &Position) -> Option<Solution> {
    let winning_move = match (game.grid(), game.variant()) {
        (Grid::STANDARD, OWN_HANDS) => team_pick(position)?,
        _ if are_stored(game) && position.ply() == Piece::ALL.len() => {
            let hand = game.playable(position, game.turn(position));
            let best =
                first_placements().get(&String::from_iter(hand.iter().map(Piece::letter)))?;
            best.map(|text| {
                game.parse_move(position, text)
                    .expect("a stored move is legal")
            })
        }
        _ => return None,
    };
    Some(Solution::with(game, position, winning_move))
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect())
}

/// By the hand of the side that places first, the placement with which it wins, if it does.
fn first_placements() -> &'static HashMap<String, Option<&'static str>> {
    static PARSED: OnceLock<HashMap<String, Option<&str>>> = OnceLock::new();
    let entry =
        |row: Vec<&'static str>| (row[0].to_owned(), (row[2] == "placer").then_some(row[3]));
    PARSED.get_or_init(|| rows(DEALS).map(entry).collect())
}

/// A winning first or second pick, or `Some(None)` if the side on turn has none.
fn team_pick(position: &Position) -> Option<Option<Move>> {
    let piece = |letter: &str| Piece::from_letter(letter.chars().next()?);
    match position.ply() {
        0 => {
            let winning = rows(TEAM_PICKS).find(|row| row[1] == Side::First.name());
            Some(winning.and_then(|row| piece(row[0])).map(Move::pick))
        }
        1 => {
            let is_taken =
                |row: &Vec<&str>| piece(row[0]).is_some_and(|one| !position.pool().contains(one));
            Some(piece(rows(TEAM_PICKS).find(is_taken)?[2]).map(Move::pick))
        }
        _ => None,
    }
}
