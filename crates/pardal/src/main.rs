//! The `pardal` program.

fn main() -> std::process::ExitCode {
    pardal::cli::main(&pardal::Catalogue::standard())
}
