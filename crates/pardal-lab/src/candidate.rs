//! An agent that takes an exam.

use pardal_core::{AgentHandle, Board, Control, Error, Forfeit, Player, Result, Seat, Seed, Task};
use pardal_report::accuracy::{Answer, Exam, Question};
use pardal_tournament::{Usage, thread_time};
use parking_lot::Mutex;

use crate::parallel;

pub(crate) struct Candidate<'a> {
    exam: &'a Exam,
    label: &'a str,
    agent: &'a AgentHandle,
    /// Kept, since one may be a process that is slow to start.
    idle: Mutex<Vec<Player>>,
}

impl<'a> Candidate<'a> {
    pub(crate) fn new(exam: &'a Exam, label: &'a str, agent: &'a AgentHandle) -> Candidate<'a> {
        Candidate {
            exam,
            label,
            agent,
            idle: Mutex::default(),
        }
    }

    /// Its moves in the positions with these indices.
    pub(crate) fn answers(
        &self,
        indices: impl IntoIterator<Item = usize>,
        task: Option<&Task>,
        control: &Control,
    ) -> Result<Vec<Answer>> {
        let (seeds, indices) = (self.seeds("grade"), Vec::from_iter(indices));
        parallel(indices.len(), control, &|offset, control| {
            let index = indices[offset];
            let Question { board, value } = &self.exam.questions[index];
            let (mut after, [seed]) = (board.clone(), seeds.words(index as u64));
            let (player, cost) = self.attempt(board, control, || {
                let mut player = self.seated(board, board.turn(), seed, control);
                let (nodes, outside) = (player.nodes(), player.outside_cpu());
                let (played, cpu) = thread_time(|| player.play(&mut after));
                let cpu = cpu + player.outside_cpu().saturating_sub(outside);
                let cost = Usage::of_move(cpu, player.nodes().saturating_sub(nodes));
                played.map(|_| (player, cost))
            })?;
            self.idle.lock().push(player);
            task.inspect(|task| task.advance(1));
            Ok(Answer {
                played: after.last_move().unwrap_or_default(),
                is_blunder: after.value(control)?.winner != value.winner,
                cost,
                kept: None,
            })
        })
    }

    /// Whether it keeps the value of the position with this index to the end, against `perfect`.
    pub(crate) fn keeps(
        &self,
        index: usize,
        perfect: &Candidate,
        control: &Control,
    ) -> Result<bool> {
        let Question { board, value } = &self.exam.questions[index];
        let (own, mut board) = (board.turn().side(), board.clone());
        let seated = |seat: usize| {
            if Seat::new(seat).side() == own {
                self
            } else {
                perfect
            }
        };
        let seat = |seat: usize| {
            let seeds: [u64; 4] = seated(seat).seeds("play on").words(index as u64);
            self.attempt(&board, control, || {
                Ok(seated(seat).seated(&board, Seat::new(seat), seeds[seat], control))
            })
        };
        let mut players = (0..self.exam.game.seats())
            .map(seat)
            .collect::<Result<Vec<_>>>()?;
        let mut is_kept = true;
        // Perfect play gives nothing back, so the first blunder settles it.
        while is_kept && board.outcome().is_none() {
            let (seat, before) = (board.turn(), board.clone());
            seated(seat.index())
                .attempt(&before, control, || players[seat.index()].play(&mut board))?;
            is_kept = seat.side() != own || board.value(control)?.winner == value.winner;
        }
        for (seat, mut player) in players.into_iter().enumerate() {
            board
                .outcome()
                .inspect(|&outcome| player.end(&board, outcome));
            seated(seat).idle.lock().push(player);
        }
        Ok(is_kept)
    }

    fn seeds(&self, purpose: &str) -> Seed {
        Seed::new(
            self.exam.seed,
            &[purpose, self.exam.game.identity(), self.agent.identity()],
        )
    }

    fn seated(&self, board: &Board, seat: Seat, seed: u64, control: &Control) -> Player {
        let player = self.idle.lock().pop();
        let mut player = player.unwrap_or_else(|| self.agent.player_under(control));
        player.begin(board, seat, seed);
        player
    }

    fn attempt<T>(
        &self,
        board: &Board,
        control: &Control,
        work: impl FnOnce() -> Result<T, Forfeit>,
    ) -> Result<T> {
        let result = Forfeit::on_panic(work);
        // A search that was cut short is no answer.
        control.check()?;
        result.map_err(|forfeit| {
            Error::failure(format!(
                "`{}` gave no move in `{}` after the moves \"{board}\": {forfeit}",
                self.label, self.exam.label
            ))
        })
    }
}
