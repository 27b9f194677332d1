//! What can go wrong.

/// Why a network or a checkpoint cannot be used, or training cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error(reason.into()))
}
