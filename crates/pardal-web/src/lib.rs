//! A board in the browser, to play, analyse and lay puzzles on. It is served on loopback alone.
//!
//! The page keeps the game, and knows no rules: it sends the moves so far, and gets back the
//! position with what each legal move does to it. Whatever may take long is a job on a thread of its
//! own, which the page polls and can stop.
//!
//! ```no_run
//! use pardal_catalogue::Catalogue;
//! use pardal_core::Spec;
//! use pardal_web::{Server, Preset};
//!
//! let mut preset = Preset::default();
//! preset.game = Spec::parse("kaooa")?;
//! let server = Server::start(&Catalogue::standard(), preset, None)?;
//! println!("{}", server.address());
//! server.wait();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod games;
mod guard;
mod jobs;
mod menu;
mod page;
mod position;
mod puzzle;
mod server;
mod tasks;
mod tray;

pub use menu::Preset;
pub use server::Server;

/// What the page is told, or why it is refused, in words for the user.
type Answer<T = serde_json::Value> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
