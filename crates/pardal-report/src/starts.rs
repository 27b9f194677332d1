//! Where a game's rounds start, and so which of its games may depend on each other.

use std::collections::HashMap;

use pardal_core::GameHandle;
use pardal_stats::Dependence;
use pardal_tournament::GameEntry;

/// Which games may depend on each other, and so count as one cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clustering {
    /// None: all start from one position, with seeds of their own.
    Independent,
    /// Those of one round, whose opening is drawn without regard to any other round's.
    Drawn,
    /// Those from one position of a list, in however many lines and rounds it is used.
    Listed,
}

impl Clustering {
    pub fn dependence(self) -> Dependence {
        match self {
            Clustering::Independent => Dependence::None,
            Clustering::Drawn | Clustering::Listed => Dependence::WithinClusters,
        }
    }
}

/// A game's openings, with the listed ones known by the board that they lead to.
pub(crate) struct Starts<'a> {
    pub clustering: Clustering,
    /// The number of different boards in the list.
    pub boards: usize,
    /// The number of each listed line's board.
    lines: HashMap<&'a str, usize>,
}

impl<'a> Starts<'a> {
    pub fn new(entry: &'a GameEntry, game: &GameHandle) -> Starts<'a> {
        let (mut boards, mut lines) = (HashMap::new(), HashMap::new());
        for line in &entry.openings.listed {
            let mut board = game.board();
            // A line that cannot be played, as in an absent game, stands for itself.
            let key = (board.play_all(line).map(|()| board.key_within(0))).map_err(|_| line);
            let next = boards.len();
            lines.insert(line.as_str(), *boards.entry(key).or_insert(next));
        }
        let clustering = match boards.len() {
            0 if !entry.openings.at_start() || entry.has_clustered_rounds() => Clustering::Drawn,
            0 | 1 => Clustering::Independent,
            _ => Clustering::Listed,
        };
        Starts {
            clustering,
            boards: boards.len(),
            lines,
        }
    }

    /// The number of an opening's board, up to `boards` for one that is not in the list.
    pub fn board(&self, opening: &str) -> usize {
        self.lines.get(opening).copied().unwrap_or(self.boards)
    }

    /// Whether different lines lead to one board.
    pub fn has_transpositions(&self) -> bool {
        self.boards < self.lines.len()
    }
}
