//! Hunt games: *the few* jump and capture, and *the many* win by blocking them.
//!
//! One engine plays them all, from [`Rules`] as data. A [`Hunt`] is one of the three games of tiger
//! and leopards, and a [`FileHunt`] any that a [`GameFile`] describes.
//!
//! ```
//! use pardal_core::{Game, plain};
//! use pardal_leopards::{Hunt, Variant};
//!
//! let game = Hunt::standard(Variant::Small);
//! let mut position = game.start();
//! for text in ["b0", "a1"] {
//!     position = plain::after(&game, &position, game.parse_move(&position, text)?);
//! }
//! let jump = game.parse_move(&position, "b0xa2")?;
//! let name = |point: Option<usize>| point.map(|point| game.rules().points[point].as_str());
//! assert_eq!(name(jump.captured()), Some("a1"));
//!
//! game.play(&mut position, jump);
//! assert_eq!(game.captures(&position), 1);
//! assert_eq!(position.in_hand(), 6);
//! # Ok::<(), String>(())
//! ```

mod engine;
mod evaluation;
mod file;
mod games;
mod look;
mod position;
mod rule_book;
mod rules;
mod symmetry;
mod variant;

pub use file::GameFile;
pub use games::{FileHunt, Hunt};
pub use position::{Move, Points, Position};
pub use rules::{Party, Rules};
pub use variant::Variant;
