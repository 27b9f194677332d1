//! Times our searches and the peer's on the same positions, in turn, by CPU time.

use std::hint::black_box;

use cpu_time::ProcessTime;
use minimax::Strategy;
use pardal::Catalogue;
use pardal_core::{Board, Game, GameHandle, Player, Rng, Spec};

use crate::peer::{self, Limit, Rules, State};

/// The peer's alpha-beta gets the better of its default table and a larger one.
const TABLE_MEGABYTES: [usize; 2] = [1, 8];

const TABLES: [&str; 2] = ["exact", "deeper"];

/// Each side's best of so many turns counts, since other work on a machine only ever slows it.
/// That also leaves out the first allocation of our table, as that of the peer's is left out.
const TURNS: usize = 5;

/// Seeded positions of one game.
pub struct Bench<G: Game> {
    name: &'static str,
    rules: &'static Rules<G>,
    game: GameHandle,
    boards: Vec<Board>,
}

fn seconds<R>(work: impl FnOnce() -> R) -> f64 {
    let start = ProcessTime::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

impl<G: Game + Clone> Bench<G> {
    /// A position after each of these numbers of random plies. Each has a choice of moves.
    pub fn new(
        name: &'static str,
        rules: &'static Rules<G>,
        plies: impl Iterator<Item = usize>,
    ) -> Self {
        let (game, mut rng) = (GameHandle::new(name, rules.game.clone(), None), Rng::new(1));
        let boards = plies.map(|plies| {
            loop {
                let mut board = game.board();
                while board.plies() < plies && board.play_random(&mut rng) {}
                if board.count_moves() > 1 {
                    break board;
                }
            }
        });
        Bench {
            name,
            rules,
            boards: boards.collect(),
            game,
        }
    }

    fn ours(&self, agent: &str) -> Player {
        let agent = Catalogue::standard().agent(&self.game, &Spec::parse(agent).unwrap());
        agent.unwrap().player()
    }

    /// The seconds for all the positions, each from an empty table, and the nodes or iterations.
    fn time_ours(&self, player: &mut Player) -> (f64, u64) {
        let before = player.nodes();
        let times = self.boards.iter().cloned().map(|mut board| {
            seconds(|| {
                player.begin(&board, board.turn(), 1);
                player.play(&mut board)
            })
        });
        (times.sum(), player.nodes() - before)
    }

    /// The same, without the time that the peer takes to set up its table.
    fn time_peer<S: Strategy<peer::Wrapped<G>>>(&self, make: impl Fn() -> S) -> f64 {
        let times = self.boards.iter().map(|board| {
            let (mut search, position) = (make(), *board.position::<G>().unwrap());
            seconds(|| {
                search.choose_move(&State {
                    rules: self.rules,
                    position,
                })
            })
        });
        times.sum()
    }

    pub fn mcts(&self, iterations: u32) {
        let mut player = self.ours(&format!("mcts:iterations={iterations}"));
        let (mut ours, mut peers) = (0f64, 0f64);
        for _ in 0..TURNS {
            // Ours stops once it proves the root, so only the iterations that it really made count.
            let (seconds, made) = self.time_ours(&mut player);
            ours = ours.max(made as f64 / seconds);
            let seconds = self.time_peer(|| peer::mcts(Limit::Count(iterations)));
            peers = peers.max(f64::from(iterations) * self.boards.len() as f64 / seconds);
        }
        let what = format!("mcts, {iterations} iterations");
        println!(
            "{:<15} {what:<24} {ours:>10.0}/s {peers:>10.0}/s {:>6.1}x",
            self.name,
            ours / peers
        );
    }

    /// Ours twice: with its exact table, and with one that uses deeper entries as the peer's does.
    pub fn alphabeta(&self, depth: u32) {
        let mut players =
            TABLES.map(|table| self.ours(&format!("alphabeta:depth={depth},table={table}")));
        let (mut ours, mut peers) = ([f64::MAX; 2], f64::MAX);
        for _ in 0..TURNS {
            for (ours, player) in ours.iter_mut().zip(&mut players) {
                *ours = ours.min(self.time_ours(player).0);
            }
            for megabytes in TABLE_MEGABYTES {
                peers =
                    peers.min(self.time_peer(|| peer::alphabeta(Limit::Count(depth), megabytes)));
            }
        }
        for (ours, table) in ours.into_iter().zip(TABLES) {
            let [ours, peers] =
                [ours, peers].map(|total| 1000.0 * total / self.boards.len() as f64);
            let what = format!("depth {depth}, {table} table");
            println!(
                "{:<15} {what:<24} {ours:>9.4} ms {peers:>9.4} ms {:>6.1}x",
                self.name,
                peers / ours
            );
        }
    }
}
