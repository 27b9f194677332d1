//! One thread's games.

use std::ops::Range;
use std::sync::atomic::Ordering;
use std::time::Duration;

use pardal_core::{Board, Ending, Error, Outcome, Player, Result, Seat};

use super::batch::{Batch, Course};
use super::meter::{Lap, Meter, Stopwatch};
use super::{Shared, Thought};
use crate::lineup::{Lineup, of_seat};
use crate::{Contestant, Pairing, Usage};

/// Players keep their search memory from game to game, so a thread keeps only so many.
const MAX_IDLE_PLAYERS: usize = 64;
/// After a game that took it longer, a player may hold much memory, and is cheap to make anew.
const WORTH_KEEPING: Duration = Duration::from_millis(20);

/// A game, an agent and a seat.
type PlayerKey = (usize, usize, Seat);

struct Seated {
    key: PlayerKey,
    player: Player,
    is_outside: bool,
    /// The player's nodes after its last move, if thoughts are kept.
    thought_nodes: u64,
    /// The player's totals when its last game ended.
    nodes: u64,
    outside_cpu: Duration,
}

/// A game's board, and the opening of the round that was last played on it.
struct Setting {
    board: Board,
    opening: Board,
    round: u64,
}

pub(super) struct Worker<'a> {
    lineup: &'a Lineup,
    shared: &'a Shared,
    /// The row in hand, and the seat whose agent is at work in it.
    row: u64,
    acting: Option<Seat>,
    /// By game.
    settings: Vec<Setting>,
    /// By pairing.
    meters: Vec<Meter>,
    clock_overhead: Duration,
    /// By seat.
    seated: Vec<Seated>,
    /// Oldest first.
    idle: Vec<Seated>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(lineup: &'a Lineup, shared: &'a Shared) -> Worker<'a> {
        let settings = lineup.games.iter().map(|game| Setting {
            board: game.board(),
            opening: game.board(),
            round: 0,
        });
        Worker {
            lineup,
            shared,
            row: 0,
            acting: None,
            settings: settings.collect(),
            meters: vec![Meter::default(); lineup.experiment.pairings().len()],
            clock_overhead: Stopwatch::overhead(),
            seated: Vec::new(),
            idle: Vec::new(),
        }
    }

    pub(super) fn is_quick(&self, row: u64) -> bool {
        self.meters[self.lineup.experiment.slot(row).1].is_quick() || (self.shared.skip)(row)
    }

    /// Plays these rows, unless it is stopped.
    pub(super) fn play(&mut self, rows: Range<u64>) -> Result<Batch> {
        let experiment = &self.lineup.experiment;
        let mut batch = Batch::new(rows.clone());
        for row in rows {
            if (self.shared.skip)(row) {
                batch.skip();
                continue;
            }
            (self.row, self.acting) = (row, None);
            let (round, index) = experiment.slot(row);
            let pairing = experiment.pairings()[index];
            self.set_up(pairing.game, round)?;
            self.seat(pairing);
            let course = self.play_game(index, round)?;
            if course.usage.iter().any(|usage| usage.cpu > WORTH_KEEPING) {
                self.seated.clear();
            }
            batch.add(&self.settings[pairing.game].board, course);
        }
        Ok(batch)
    }

    /// Says who panicked while it played, and in which game.
    pub(super) fn blame(&self, panic: &str) -> Error {
        let experiment = &self.lineup.experiment;
        let pairing = experiment.pairings()[experiment.slot(self.row).1];
        let culprit = self.acting.map_or("the game".to_owned(), |seat| {
            let agent = &experiment.agents()[pairing.agent(seat.side())];
            format!("`{}` ({})", agent.label, seat.side())
        });
        Error::failure(format!(
            "in {}, {culprit} panicked: {}",
            experiment.describe(self.row),
            panic
        ))
    }

    fn set_up(&mut self, game: usize, round: u64) -> Result<()> {
        let (setting, openings) = (&mut self.settings[game], &self.lineup.openings[game]);
        if setting.round != round {
            openings.prepare(round, self.lineup.experiment.rounds_after(round));
            openings.set(round, &mut setting.opening)?;
            setting.round = round;
        }
        setting.board.clone_from(&setting.opening);
        Ok(())
    }

    fn seat(&mut self, pairing: Pairing) {
        let lineup = self.lineup;
        let key = |seat: Seat| (pairing.game, pairing.agent(seat.side()), seat);
        if lineup
            .seats(pairing)
            .map(key)
            .eq(self.seated.iter().map(|seated| seated.key))
        {
            return;
        }
        self.idle.append(&mut self.seated);
        for seat in lineup.seats(pairing) {
            self.acting = Some(seat);
            let known = self.idle.iter().position(|idle| idle.key == key(seat));
            self.seated.push(match known {
                Some(index) => self.idle.remove(index),
                None => Seated {
                    key: key(seat),
                    player: (lineup.agent(pairing, seat))
                        .expect("the games of programs that were not started are skipped")
                        .player_under(&self.shared.control),
                    is_outside: matches!(
                        of_seat(
                            &lineup.experiment.agent_in(pairing.game, key(seat).1).seats,
                            seat
                        ),
                        Contestant::Program(_)
                    ),
                    thought_nodes: 0,
                    nodes: 0,
                    outside_cpu: Duration::ZERO,
                },
            });
        }
        self.idle
            .drain(..self.idle.len().saturating_sub(MAX_IDLE_PLAYERS));
    }

    fn play_game(&mut self, pairing: usize, round: u64) -> Result<Course> {
        let entries = self.lineup.experiment.pairings()[pairing];
        let (board, meter) = (
            &mut self.settings[entries.game].board,
            &mut self.meters[pairing],
        );
        let seeds = self.lineup.seeds(pairing, round);
        let (keeps_thoughts, mut thoughts) = (self.shared.keeps_thoughts, Vec::new());
        let is_timed = meter.is_due() || keeps_thoughts;
        let mut stopwatch = is_timed.then(|| Stopwatch::start(self.clock_overhead));
        let mut lap = |seat: Seat| stopwatch.as_mut().map(|own| own.lap(seat.side()));
        for (seated, seed) in self.seated.iter_mut().zip(seeds) {
            self.acting = Some(seated.seat());
            seated.player.begin(board, seated.seat(), seed);
            lap(seated.seat());
        }
        let opening_plies = board.plies() as u32;
        let (mut usage, mut forfeit) = ([Usage::default(); 2], None);
        let (mut ended, mut untold_moves) = (board.outcome(), 0);
        let outcome = loop {
            if let Some(outcome) = ended {
                break outcome;
            }
            if self.shared.stop.load(Ordering::Relaxed) {
                return Err(Error::stopped("the games were stopped"));
            }
            let seat = board.turn();
            self.acting = Some(seat);
            match self.seated[seat.index()].player.play(board) {
                Ok(outcome) => {
                    usage[seat.side().index()].moves += 1;
                    ended = outcome;
                }
                Err(reason) if reason.by_machine => {
                    let agent = &self.lineup.experiment.agents()[entries.agent(seat.side())];
                    return Err(Error::failure(format!("`{}`: {reason}", agent.label)));
                }
                Err(reason) => {
                    forfeit = Some(Box::new(reason));
                    ended = Some(Outcome::win(seat.side().other(), Ending::FORFEIT));
                }
            }
            untold_moves += 1;
            let Some(lap) = lap(seat) else { continue };
            if keeps_thoughts && forfeit.is_none() {
                thoughts.push(self.seated[seat.index()].thought(lap));
            }
            if !lap.is_short() {
                let moves = std::mem::take(&mut untold_moves);
                self.shared.moves.fetch_add(moves, Ordering::Relaxed);
            }
        };
        for seated in &mut self.seated {
            self.acting = Some(seated.seat());
            seated.finish(board, outcome, &mut usage[seated.seat().side().index()]);
        }
        self.acting = None;
        meter.charge(stopwatch, &mut usage);
        Ok(Course {
            outcome,
            opening_plies,
            usage,
            forfeit,
            thoughts,
        })
    }
}

impl Seated {
    fn seat(&self) -> Seat {
        self.key.2
    }

    fn thought(&mut self, lap: Lap) -> Thought {
        let nodes = self.player.nodes();
        Thought {
            seat: self.seat(),
            cpu: (!self.is_outside).then_some(lap.cpu),
            wall: lap.wall,
            nodes: nodes.saturating_sub(std::mem::replace(&mut self.thought_nodes, nodes)),
            estimate: self.player.estimate(),
        }
    }

    /// Ends the player's game, and adds what it spent on it to `usage`.
    fn finish(&mut self, board: &Board, outcome: Outcome, usage: &mut Usage) {
        self.player.end(board, outcome);
        let (nodes, outside_cpu) = (self.player.nodes(), self.player.outside_cpu());
        usage.nodes += nodes.saturating_sub(self.nodes);
        usage.cpu += outside_cpu.saturating_sub(self.outside_cpu);
        (self.nodes, self.outside_cpu) = (nodes, outside_cpu);
    }
}
