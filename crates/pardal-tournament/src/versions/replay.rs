//! Asks an agent again for its moves in a sample of its logged games. Its opponents' moves come
//! from the log, so they cost nothing and need not repeat themselves.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use pardal_core::{
    AgentHandle, Board, Control, Error, Forfeit, Origin, Player, Result, Setup, Side,
};

use crate::lineup::{Lineup, Member, of_seat};
use crate::referee::Referee;
use crate::{Folder, Row};

/// The games of each side of each game, and the time after which the rest are left out.
const USUAL: (usize, Duration) = (32, Duration::from_secs(2));
/// The same where a change is likely.
const THOROUGH: (usize, Duration) = (500, Duration::from_secs(60));
/// So many are played however long they take.
const LEAST_GAMES: usize = 4;
/// How many departures from the log must come again alike, before chance is ruled out.
const CONFIRMATIONS: usize = 16;

pub(super) enum Replayed {
    Same,
    /// It departs from the game in our row with this index, and does so every time.
    Otherwise(u64),
    /// It does not repeat itself, so its games tell nothing.
    Erratic,
}

struct Logged {
    /// That of its row in our run, from 0, and its number in the log.
    index: u64,
    number: u64,
    moves: String,
    opening_plies: usize,
    /// Whether the side on turn at its end gave no move, through no clock.
    ends_in_fault: bool,
}

/// The ply at which an agent leaves a logged game, and its move there if it gives one.
type Departure = (usize, Option<String>);

/// Some of one agent's games.
#[derive(Default)]
pub(super) struct Sample {
    /// By game and side, and then by a lot.
    groups: BTreeMap<(usize, usize), BTreeMap<u64, Logged>>,
    /// The number of our last row that it plays in.
    pub(super) last_row: Option<u64>,
}

impl Sample {
    /// One for each of `members`, from the rows for which `place` gives our index.
    /// A row that is damaged ends the sample, and is named by whoever reads the log next.
    pub(super) fn draw(
        lineup: &Lineup,
        members: &[Member],
        source: &Folder,
        place: impl Fn(&Row<'_>) -> Option<u64>,
    ) -> Vec<Sample> {
        let mut samples = Vec::from_iter(members.iter().map(|_| Sample::default()));
        let (false, Ok(mut log)) = (members.is_empty(), source.log()) else {
            return samples;
        };
        let experiment = &lineup.experiment;
        let teams = BTreeMap::from_iter(experiment.places().into_iter().map(|(game, agent)| {
            let names = experiment.agent_in(game, agent).members();
            let own = (0..members.len()).filter(|&at| names.contains(&members[at].name));
            ((game, agent), Vec::from_iter(own))
        }));
        let mut referee =
            (!source.is_as_written()).then(|| Referee::new(experiment, &lineup.games));
        while let Ok(Some(row)) = log.next_row() {
            let (Some(index), number) = (place(&row), row.number) else {
                continue;
            };
            let ours = row.moved(experiment, index);
            if referee
                .as_mut()
                .is_some_and(|own| own.replay(&ours).is_err())
            {
                break;
            }
            let pairing = experiment.pairings()[experiment.slot(index).1];
            let ends_in_fault = row.is_forfeit() && !row.forfeit_on_time;
            for side in Side::BOTH {
                // Its own faults come first, since mending one is a common change.
                let is_its_fault = ends_in_fault && row.winner != Some(side);
                let lot = number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1
                    | u64::from(!is_its_fault) << 63;
                for &member in &teams[&(pairing.game, pairing.agent(side))] {
                    let sample = &mut samples[member];
                    sample.last_row = sample.last_row.max(Some(index + 1));
                    let group = (sample.groups.entry((pairing.game, side.index()))).or_default();
                    let logged = Logged {
                        index,
                        number,
                        moves: row.moves.to_owned(),
                        opening_plies: row.opening_plies as usize,
                        ends_in_fault,
                    };
                    group.insert(lot, logged);
                    if group.len() > THOROUGH.0 {
                        group.pop_last();
                    }
                }
            }
        }
        samples
    }

    /// Leaves out the games of the log's first `rows` rows.
    pub(super) fn drop_up_to(&mut self, rows: u64) {
        for group in self.groups.values_mut() {
            group.retain(|_, logged| logged.number > rows);
        }
    }

    /// Whether the agent plays every game of the sample as it is logged, however long that takes.
    pub(super) fn is_kept_to(
        &self,
        lineup: &Lineup,
        member: &Member,
        control: &Control,
    ) -> Result<bool> {
        let mut pass = Pass::new(lineup, member);
        for game in self.groups.values().flat_map(BTreeMap::values) {
            if pass.replay(game, control)?.is_some() {
                return Ok(false);
            }
        }
        Ok(self.groups.values().any(|group| !group.is_empty()))
    }

    pub(super) fn replay(
        &self,
        lineup: &Lineup,
        member: &Member,
        is_thorough: bool,
        control: &Control,
    ) -> Result<Replayed> {
        let (each, patience) = if is_thorough { THOROUGH } else { USUAL };
        let ranked = (self.groups.values()).flat_map(|group| group.values().take(each).enumerate());
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|&(rank, _)| rank);

        let (started, mut seen, mut departures) = (Instant::now(), Vec::new(), Vec::new());
        let mut pass = Pass::new(lineup, member);
        for (_, game) in ranked {
            let is_enough = started.elapsed() > patience || departures.len() == CONFIRMATIONS;
            if is_enough && seen.len() >= LEAST_GAMES {
                break;
            }
            let departure = pass.replay(game, control)?;
            departures.extend(departure.is_some().then_some(seen.len()));
            seen.push((game, departure));
        }
        let Some(&first) = departures.first() else {
            return Ok(Replayed::Same);
        };
        // Afresh and backwards, for an agent whose moves depend on what it met before.
        member.rest();
        let mut pass = Pass::new(lineup, member);
        let repeats = departures.iter().copied().cycle().take(CONFIRMATIONS);
        for (game, departure) in (0..seen.len()).rev().chain(repeats).map(|at| &seen[at]) {
            if pass.replay(game, control)? != *departure {
                return Ok(Replayed::Erratic);
            }
        }
        Ok(Replayed::Otherwise(seen[first].0.index))
    }
}

/// One go through some games.
struct Pass<'a> {
    lineup: &'a Lineup,
    member: &'a Member,
    /// By game, once they are needed.
    agents: HashMap<usize, AgentHandle>,
}

impl<'a> Pass<'a> {
    fn new(lineup: &'a Lineup, member: &'a Member) -> Pass<'a> {
        Pass {
            lineup,
            member,
            agents: HashMap::new(),
        }
    }

    fn agent(&mut self, game: usize) -> &AgentHandle {
        let agent = &self.member.agents[&game];
        self.agents
            .entry(game)
            .or_insert_with(|| match agent.origin() {
                Origin::Foreign(foreign) => foreign.afresh().unwrap_or(agent.clone()),
                _ => agent.clone(),
            })
    }

    /// `None` too for a game that tells nothing, as one that an edit has made illegal.
    fn replay(&mut self, game: &Logged, control: &Control) -> Result<Option<Departure>> {
        let (lineup, name) = (self.lineup, &self.member.name);
        let (round, index) = lineup.experiment.slot(game.index);
        let (pairing, seeds) = (
            lineup.experiment.pairings()[index],
            lineup.seeds(index, round),
        );
        let (mut board, mut line) = (lineup.games[pairing.game].board(), Vec::new());
        let (setup, moves) = Setup::split(&game.moves);
        if board.restart(setup).is_err() {
            return Ok(None);
        }
        for text in moves.split_whitespace() {
            if board.play(text).is_err() {
                return Ok(None);
            }
            line.push(board.last_move());
        }
        line.extend((game.ends_in_fault && board.outcome().is_none()).then_some(None));
        board.rewind(game.opening_plies);
        let mut players = Vec::from_iter(lineup.seats(pairing).map(|seat| {
            let team = lineup
                .experiment
                .agent_in(pairing.game, pairing.agent(seat.side()))
                .members();
            (of_seat(&team, seat) == name).then(|| {
                let mut player = self.agent(pairing.game).player_under(control);
                player.begin(&board, seat, seeds[seat.index()]);
                player
            })
        }));
        for logged in line.into_iter().skip(game.opening_plies) {
            if let Some(player) = &mut players[board.turn().index()] {
                match self.ask(player, &board, control)? {
                    None => return Ok(None),
                    Some(chosen) if chosen != logged => return Ok(Some((board.plies(), chosen))),
                    Some(_) => {}
                }
            }
            if let Some(text) = logged {
                board.play(&text).expect("it was played above");
            }
        }
        if let Some(outcome) = board.outcome() {
            (players.iter_mut().flatten()).for_each(|player| player.end(&board, outcome));
        }
        Ok(None)
    }

    /// The player's move, or none if it forfeits; nothing at all if it runs out of time.
    fn ask(
        &self,
        player: &mut Player,
        board: &Board,
        control: &Control,
    ) -> Result<Option<Option<String>>> {
        let mut after = board.clone();
        let played = Forfeit::on_panic(|| player.play(&mut after));
        match played {
            _ if control.is_stopped() => Err(Error::stopped("no game was played")),
            Ok(_) => Ok(Some(after.last_move())),
            Err(forfeit) if forfeit.by_machine => {
                let label = self.lineup.experiment.label_of(&self.member.name);
                Err(Error::failure(format!("`{label}`: {forfeit}")))
            }
            Err(forfeit) => Ok((!forfeit.on_time).then_some(None)),
        }
    }
}
