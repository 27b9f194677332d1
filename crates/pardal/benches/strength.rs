//! The blunders and the CPU time of the best searches at 2 ms a move, beside the first release's:
//! `cargo bench --bench strength`. Add `-- GAME` for one game.

use std::error::Error;
use std::time::Duration;

use cpu_time::ThreadTime;
use pardal::Catalogue;
use pardal_core::{Board, Control, GameHandle, Spec};

const BEST: &str = include_str!("../../../results/search/best.csv");

/// No weight or option was chosen on the positions of this seed.
const SEED: &str = "2025";

/// Each game with its number of positions, and the first release's searches with their best options.
const RIVALS: [(&str, &str, &[&str]); 2] = [
    (
        "pentomino",
        "1000",
        &[
            "alphabeta:eval=standard/mobility",
            "mcts:c=0.1/0.3",
            "mcts:playout=greedy",
        ],
    ),
    (
        "leopards-large",
        "2000",
        &[
            "alphabeta:eval=standard/material/mobility",
            "mcts:c=0.3/1,playout=random/greedy",
        ],
    ),
];

/// The positions that `pardal grade` draws.
fn positions(
    catalogue: &Catalogue,
    name: &str,
    game: &GameHandle,
    count: &str,
) -> Result<Vec<Board>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let out = folder.path().to_string_lossy();
    let flags = [
        "--game",
        name,
        "--agent",
        "random",
        "--positions",
        count,
        "--seed",
        SEED,
        "--out",
        &out,
    ];
    pardal::cli::run_to(
        catalogue,
        ["pardal", "grade"].iter().chain(&flags),
        &mut Vec::new(),
    );
    let mut reader = csv::Reader::from_path(folder.path().join("grade-positions.csv"))?;
    let moves = reader
        .headers()?
        .iter()
        .position(|column| column == "moves");
    let mut boards = Vec::new();
    for row in reader.records() {
        let mut board = game.board();
        board.play_all(&row?[moves.ok_or("no column of moves")?])?;
        boards.push(board);
    }
    Ok(boards)
}

fn main() -> Result<(), Box<dyn Error>> {
    let catalogue = Catalogue::standard();
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, count, rivals) in RIVALS {
        if !wanted.is_empty() && !wanted.iter().any(|word| word == name) {
            continue;
        }
        let game = catalogue.game(&Spec::parse(name)?)?;
        let boards = positions(&catalogue, name, &game, count)?;
        let best = BEST
            .lines()
            .filter_map(|row| row.strip_prefix(name)?.strip_prefix(','));
        let value = |board: &Board, side| {
            board
                .value(&Control::default())
                .ok()
                .map(|value| value.sign(side))
        };
        let values: Vec<_> = boards
            .iter()
            .map(|board| value(board, board.turn().side()))
            .collect();
        println!(
            "{name}, {} positions\nblunders  CPU ms a move  agent",
            boards.len()
        );
        for agent in best
            .map(|agent| agent.trim_matches('"'))
            .chain(rivals.iter().copied())
        {
            let separator = if agent.contains(':') { ',' } else { ':' };
            for point in Spec::parse_sweep(&format!("{agent}{separator}ms=2"))? {
                let mut player = catalogue.agent(&game, &point.spec)?.player();
                let (mut blunders, mut cpu) = (0, Duration::ZERO);
                for (seed, (board, &before)) in (0..).zip(boards.iter().zip(&values)) {
                    let (mut board, seat) = (board.clone(), board.turn());
                    let started = ThreadTime::now();
                    player.begin(&board, seat, seed);
                    player.play(&mut board)?;
                    cpu += started.elapsed();
                    blunders += u32::from(value(&board, seat.side()) < before);
                }
                let ms = 1000.0 * cpu.as_secs_f64() / boards.len() as f64;
                println!("{blunders:>8}  {ms:>13.2}  {}", point.spec);
            }
        }
    }
    Ok(())
}
