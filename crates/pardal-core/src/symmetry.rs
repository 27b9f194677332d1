//! The turns and flips of a board.

/// A way to turn or flip the board that leaves the rules and the start as they are. The image of a
/// position has the same value, the images of its actions, and the images of its observation's entries.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symmetry {
    /// The image of each [action](crate::Game::action).
    pub actions: Vec<usize>,
    /// The image of each entry of an [observation](crate::Game::observe).
    pub entries: Vec<usize>,
}

impl Symmetry {
    /// A symmetry with these images.
    pub fn new(actions: Vec<usize>, entries: Vec<usize>) -> Symmetry {
        Symmetry { actions, entries }
    }

    pub(crate) fn identity(actions: usize, entries: usize) -> Symmetry {
        Symmetry::new((0..actions).collect(), (0..entries).collect())
    }
}
