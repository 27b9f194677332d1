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
    use pardal::pardal_core::{Control, Rng, Side, Spec, Value, WIN, conformance, perft, plain};

    use super::*;

    #[test]
    fn the_game_conforms() {
        for columns in [4, 7, 9] {
            assert_eq!(
                conformance::check(&game::ConnectFour { columns, rows: 6 }, 30),
                Ok(())
            );
        }
    }

    #[test]
    fn only_a_full_column_limits_the_first_seven_moves() {
        assert_eq!(
            perft(
                &game::ConnectFour {
                    columns: 7,
                    rows: 6
                },
                &[0, 0],
                7
            ),
            Some(7u128.pow(7) - 7)
        );
    }

    #[test]
    fn a_small_board_is_solved_as_minimax_solves_it() {
        let spec = Spec::parse("connect-four:columns=4,rows=4").unwrap();
        let (handle, control) = (catalogue().game(&spec).unwrap(), Control::default());
        assert_eq!(handle.board().value(&control), Ok(Value::DRAW));
        let (game, mut rng, mut wins) =
            (handle.game::<game::ConnectFour>().unwrap(), Rng::new(1), 0);
        for _ in 0..200 {
            let mut board = handle.board();
            while board.plies() < 9 && board.play_random(&mut rng) {}
            let position = board.position::<game::ConnectFour>().unwrap();
            let value = board.value(&control).unwrap();
            let score = value.sign(Side::First) * (WIN - value.plies.unwrap_or(0) as i32);
            assert_eq!(
                score,
                plain::minimax(game, position, 0, Side::First, 7),
                "{board}"
            );
            wins += i32::from(value.winner.is_some());
        }
        assert!(wins > 20);
    }

    #[test]
    fn the_full_board_is_too_large_to_list() {
        let game = catalogue()
            .game(&Spec::parse("connect-four").unwrap())
            .unwrap();
        let error = game.board().value(&Control::default()).unwrap_err();
        assert!(
            error.to_string().contains("more than 50 million"),
            "{error}"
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
