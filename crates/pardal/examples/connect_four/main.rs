//! Adds a game and an agent to Pardal from outside, and gets its whole command line:
//!
//! ```text
//! cargo run --release --example connect_four -- run --game connect-four \
//!     --agent centrist --agent random --agent mcts --rounds 100
//! ```

mod agent;
mod game;

use std::process::ExitCode;

use pardal::Catalogue;

fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::standard();
    catalogue
        .add_game(game::MANUAL, game::ConnectFour::configure)
        .add_agent(agent::MANUAL, agent::configure);
    catalogue
}

fn main() -> ExitCode {
    pardal::cli::main(&catalogue())
}

#[cfg(test)]
mod tests {
    use pardal::pardal_core::{Spec, conformance, perft};

    use super::*;

    #[test]
    fn the_game_conforms() {
        for columns in [4, 7, 9] {
            assert_eq!(
                conformance::check(&game::ConnectFour { columns }, 30),
                Ok(())
            );
        }
    }

    #[test]
    fn only_a_full_column_limits_the_first_seven_moves() {
        assert_eq!(
            perft(&game::ConnectFour { columns: 7 }, &[0, 0], 7),
            Some(7u128.pow(7) - 7)
        );
    }

    #[test]
    fn the_agent_is_refused_for_other_games() {
        let catalogue = catalogue();
        let leopards = catalogue.game(&Spec::parse("leopards").unwrap()).unwrap();
        let error = catalogue
            .agent(&leopards, &Spec::parse("centrist").unwrap())
            .unwrap_err();
        assert!(error.to_string().contains("cannot play"), "{error}");
    }

    #[test]
    fn a_tournament_gives_tables_and_charts() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        let command = "pardal run --game connect-four --agent centrist --agent random --agent alphabeta --agent mcts:iterations=50 --rounds 20 --out";
        assert_eq!(
            pardal::cli::run(&catalogue(), command.split(' ').chain([out])),
            ExitCode::SUCCESS
        );

        let mut rates = csv::Reader::from_path(folder.path().join("win-rates.csv")).unwrap();
        let mut rows = rates.records().map(Result::unwrap);
        let row = rows
            .find(|row| (&row[1], &row[2]) == ("centrist", "random"))
            .unwrap();
        assert!(row[4].parse::<u32>().unwrap() >= 17, "{row:?}");

        let charts = std::fs::read_dir(folder.path().join("charts")).unwrap();
        let names: Vec<_> = charts
            .map(|chart| chart.unwrap().file_name().into_string().unwrap())
            .collect();
        for ending in [".svg", ".png"] {
            assert!(
                names
                    .iter()
                    .any(|name| name.contains("connect-four") && name.ends_with(ending)),
                "{names:?}"
            );
        }
    }
}
