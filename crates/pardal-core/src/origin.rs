//! Where an agent's code comes from, by which a run tells whether the agent has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::AgentHandle;

/// Whose code an agent is.
#[derive(Clone, Default)]
pub enum Origin {
    /// Pardal's, so that its identity says all there is to say.
    Shipped,
    /// Compiled into the running program by its user.
    #[default]
    Compiled,
    /// Outside the running program's own code, as a Python object or another program is.
    Foreign(Arc<dyn Foreign>),
}

/// An agent or a game whose code is not Rust.
pub trait Foreign: Send + Sync {
    /// What can be seen of it now.
    fn digests(&self) -> Digests {
        Digests::default()
    }

    /// A copy of it, for games that are to leave no trace.
    fn afresh(&self) -> Option<AgentHandle> {
        None
    }

    /// Its games are over for now, so it should write whatever it writes on leaving.
    fn rest(&self) {}
}

/// Digests of an agent's parts, by names that a message can show.
#[derive(Clone, Debug, Default)]
pub struct Digests {
    /// Those that only its author changes.
    pub code: BTreeMap<String, String>,
    /// Its settings, and whatever it keeps for itself, such as a cache.
    pub data: BTreeMap<String, String>,
    /// Whether its code reads a clock or makes a set, so that another run may see other moves.
    pub may_vary: bool,
}

impl Digests {
    /// Stands for the digest of a part that holds nothing, as a cache does at first.
    pub const EMPTY: &str = "";
    /// Begins the digest of a number, a text or a list of them, which is no cache.
    pub const PLAIN: char = '=';
}

/// A fault whose mending changed an agent's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mend {
    /// The first release without the fault.
    pub release: &'static str,
    /// What the agent did before, as a clause.
    pub fault: &'static str,
}
