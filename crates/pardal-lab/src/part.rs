//! Divides a game's boards into those to learn from and those to be tested on.

use std::ops::Range;
use std::str::FromStr;

use pardal_core::{Board, Error, GameHandle, Result, Rng, Symmetry, unknown};

/// One in so many boards is for the test.
const SHARES: u64 = 5;

/// One of two sets of boards, which are the same for every seed and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Four fifths of all boards.
    Train,
    /// The others.
    Test,
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Part> {
        match text.trim().to_lowercase().as_str() {
            "train" => Ok(Part::Train),
            "test" => Ok(Part::Test),
            _ => Err(Error::input(unknown("part", text, ["train", "test"]))),
        }
    }
}

/// Tells the boards of one part of a game, or lets all through.
pub(crate) struct Sieve {
    part: Option<Part>,
    symmetries: Vec<Symmetry>,
    entries: usize,
    of_the_cap: Range<usize>,
}

impl Sieve {
    pub(crate) fn new(game: &GameHandle, part: Option<Part>) -> Sieve {
        Sieve {
            part,
            symmetries: part.map_or(Vec::new(), |_| game.symmetries()),
            entries: game.observation_size(),
            of_the_cap: game.cap_entries(),
        }
    }

    pub(crate) fn admits(&self, board: &Board) -> bool {
        self.part
            .is_none_or(|part| mix(self.name(board)).is_multiple_of(SHARES) == (part == Part::Test))
    }

    /// The same for a board and its images, at any ply.
    fn name(&self, board: &Board) -> u64 {
        if self.entries == 0 {
            let key = board.key_within(0);
            return mix(key as u64) ^ (key >> 64) as u64;
        }
        let mut seen = vec![0.0; self.entries];
        board.observe(board.turn(), &mut seen);
        let set = Vec::from_iter(
            (0..self.entries)
                .filter(|entry| seen[*entry] != 0.0 && !self.of_the_cap.contains(entry)),
        );
        let image = |symmetry: &Symmetry| {
            set.iter()
                .map(|&entry| mix(symmetry.entries[entry] as u64))
                .fold(0, u64::wrapping_add)
        };
        self.symmetries.iter().map(image).min().unwrap_or(0)
    }
}

fn mix(word: u64) -> u64 {
    Rng::new(word).word()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use pardal_catalogue::Catalogue;
    use pardal_core::Spec;

    use super::*;

    #[test]
    fn a_fifth_of_the_boards_are_for_the_test_with_their_images_and_at_any_ply() {
        for name in [
            "leopards",
            "hare-and-hounds",
            "bagh-chal",
            "pentomino",
            "pentomino-teams",
        ] {
            let game = Catalogue::standard()
                .game(&Spec::parse(name).unwrap())
                .unwrap();
            let [train, test] = [Part::Train, Part::Test].map(|part| Sieve::new(&game, Some(part)));
            let (mut parts, mut rng, mirror) = (
                HashMap::new(),
                Rng::new(1),
                game.symmetries().pop().unwrap(),
            );
            for _ in 0..300 {
                let (mut board, mut image) = (game.board(), game.board());
                while board.outcome().is_none() {
                    let mut actions = Vec::new();
                    board.legal_actions(&mut actions);
                    let action = actions[rng.below(actions.len())];
                    assert!(board.play_action(action) && image.play_action(mirror.actions[action]));
                    let is_test = test.admits(&board);
                    assert!(
                        train.admits(&board) != is_test && test.admits(&image) == is_test,
                        "{name}"
                    );
                    if board.outcome().is_none() {
                        assert_eq!(
                            *parts.entry(board.key_within(0)).or_insert(is_test),
                            is_test,
                            "{name}"
                        );
                    }
                }
            }
            let share =
                parts.values().filter(|&&is_test| is_test).count() as f64 / parts.len() as f64;
            assert!((0.16..0.24).contains(&share), "{share} in {name}");
        }
    }
}
