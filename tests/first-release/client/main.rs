//! A program written against release 0.1.0, which every later release must build and pass.
//!
//! **It is never edited to follow a change.** If it fails, the change has broken someone's
//! program: mend the library, and keep an old name as an alias of the new one. What a later release
//! adds belongs in a client of that release.
//!
//! `names` holds every public item to its signature, `nim` implements each trait with no more than
//! it then required, and the other modules check results.

// A later release may deprecate a name, and a later Clippy may dislike what cannot be edited.
#![allow(deprecated, clippy::all)]

mod libraries;
mod names;
mod nim;
mod runs;
