//! Tiger and leopards: three hunt games on a triangle of lines.
//!
//! ```
//! use pardal_core::{Game, plain};
//! use pardal_leopards::{Hunt, Variant};
//!
//! let game = Hunt::standard(Variant::Small);
//! let mut position = game.start();
//! for text in ["b0", "a1", "b0xa2"] {
//!     position = plain::after(&game, &position, game.parse_move(&position, text)?);
//! }
//! assert_eq!(game.captures(&position), 1);
//! assert_eq!(position.in_hand(), 6);
//! # Ok::<(), String>(())
//! ```

mod board;
mod evaluation;
mod notation;
mod picture;
mod position;
mod random;
mod rules;
mod scores;
mod variant;

pub use position::{Move, Position};
pub use rules::Hunt;
pub use variant::Variant;
