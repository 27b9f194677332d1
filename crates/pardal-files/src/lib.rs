//! Reads the files that people type, and writes results so that nothing is lost.

mod csv_file;
mod delivery;
mod game_file;
mod lock;
mod node;
mod place;
mod replace;
mod shell;
mod text;

pub use csv_file::{CsvFile, csv_cell};
pub use delivery::Delivery;
pub use game_file::GameText;
pub use lock::Lock;
pub use node::{Node, Value};
pub use place::Place;
pub use replace::{back_up, free_saved_path, replace_file};
pub use shell::shell_word;
pub use text::{load_spec, read_text, read_text_within, spec_text};

/// Training always writes this file, so its folder has the telling name.
pub const USUAL_NETWORK: &str = "net.safetensors";
