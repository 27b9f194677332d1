//! What a person's game needs on any screen: an agent's replies, hints, and a review that names the
//! move that lost it.
//!
//! ```
//! use pardal_catalogue::Catalogue;
//! use pardal_core::{Side, Spec};
//! use pardal_play::Review;
//!
//! let game = Catalogue::standard().game(&Spec::parse("leopards")?)?;
//! let mut board = game.board();
//! board.play_all("b0")?;
//! let review = Review::new(&game, &board, None)?;
//! assert!(review.conclusion(Some(Side::First)).contains("lost from the start"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod consent;
mod hint;
mod replies;
mod review;
mod solved;
pub mod words;

pub use consent::{Consent, Permit, catch_unsolved};
pub use hint::Hint;
pub use replies::Replies;
pub use review::{Blunder, Review};
/// For the board in the browser.
#[doc(hidden)]
pub use solved::is_hopeless;
