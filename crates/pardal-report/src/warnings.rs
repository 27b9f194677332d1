//! What a reader must know before trusting the numbers.

use pardal_core::Side;
use pardal_core::words::{isolated, listed};
use pardal_stats::shortest_cycle;
use pardal_tournament::{AgentEntry, Dial, Timing, Usage};

use crate::figures::group;
use crate::results::Results;
use crate::run::Run;
use crate::starts::Clustering;
use crate::table::{Value, counted, grouped};
use crate::totals::Record;

/// With fewer games than this, a repeat may be chance.
const ENOUGH_TO_SEE_REPEATS: u64 = 10;

/// With fewer openings than this, clustered intervals are cautious and wide.
const ENOUGH_OPENINGS: u64 = 20;

pub(crate) fn of(run: &Run) -> Vec<String> {
    let mut warnings: Vec<String> = [partial(run), clocks(run)].into_iter().flatten().collect();
    warnings.extend(twin_agents(run));
    for game in &run.games {
        let found = [
            twin_game(run, game),
            forfeits(game),
            repeats(game),
            repeated_openings(game),
            few_openings(game),
            absent_agents(run, game),
            uneven(game),
            unpaired(game),
            ring(game),
        ];
        warnings.extend(
            found
                .into_iter()
                .flatten()
                .map(|warning| format!("{}: {warning}", game.label())),
        );
    }
    warnings
}

fn partial(run: &Run) -> Option<String> {
    let (rows, planned) = (run.rows, run.experiment.rows());
    if rows < planned && !run.experiment.is_imported() {
        return Some(format!(
            "The run is unfinished: games.csv has {} of {}. The command that began it continues it.",
            grouped(rows),
            counted(planned, "game")
        ));
    }
    let shard = run.experiment.shard().filter(|shard| shard.count > 1)?;
    Some(format!(
        "This is shard {} of {}, with only its own rounds. `pardal merge` joins the shards.",
        shard.index, shard.count
    ))
}

fn clocks(run: &Run) -> Option<String> {
    let timed = run.experiment.agents().iter().filter(|agent| agent.timed);
    let timed: Vec<_> = timed.map(|agent| isolated(&agent.label)).collect();
    let late: u64 = run
        .games
        .iter()
        .flat_map(Results::records)
        .map(|record| record.forfeits_on_time)
        .sum();
    let causes = [
        (!timed.is_empty()).then(|| format!("the games of {} (a budget in ms)", listed(timed))),
        (late > 0).then(|| format!("{} forfeited on time", counted(late, "game"))),
    ];
    let causes: Vec<_> = causes.into_iter().flatten().collect();
    (!causes.is_empty()).then(|| {
        format!(
            "A clock had a part in {}, so those cannot be reproduced move for move.",
            listed(causes)
        )
    })
}

fn twin_agents(run: &Run) -> Vec<String> {
    let groups = run.games.iter().flat_map(|game| {
        game.totals
            .twins
            .groups()
            .into_iter()
            .map(move |agents| (agents, game))
    });
    let warning = |(agents, games): (Vec<usize>, Vec<&Results>)| {
        let scope = match games.len() == run.games.len() {
            true => String::new(),
            false => format!(" in {}", listed(games.iter().map(|game| game.label()))),
        };
        format!(
            "{} are names for one agent{scope}, so they play the very same games and are bound to come out level. \
             The tables count those games under each name, and the intervals count them once.",
            listed(agents.into_iter().map(|agent| games[0].agent(agent)))
        )
    };
    group(groups).into_iter().map(warning).collect()
}

fn twin_game(run: &Run, game: &Results) -> Option<String> {
    let twin = run.games[..game.index]
        .iter()
        .find(|other| other.is_twin_of(game))?;
    Some(format!(
        "this is {} under another name, so it has the very same games and adds no evidence. For new games, use another seed.",
        twin.label()
    ))
}

/// Where the agents of `cpu-ms` did not take the time that was asked for.
pub(crate) fn unequal_costs(run: &Run, timing: &Timing) -> Vec<String> {
    let most = run
        .experiment
        .agents()
        .iter()
        .filter_map(|agent| agent.cpu_ms)
        .reduce(f64::max);
    let warning = |(agent, entry): (usize, &AgentEntry)| {
        if entry.cpu_ms.is_none() {
            let own = (0..run.games.len())
                .map(|game| timing.total(game, agent))
                .sum::<Usage>()
                .ms()?;
            return (own > most? * (1.0 + Dial::TOLERANCE)).then(|| {
                format!("{} takes no budget from cpu-ms, and had more time than that gives: {} ms a move.", isolated(&entry.label), Value::milliseconds(own))
            });
        }
        let taken = run
            .games
            .iter()
            .filter_map(|game| Some((game.label(), timing.total(game.index, agent).ms()?)));
        unequal_cost(&entry.label, entry.cpu_ms?, taken)
    };
    run.experiment
        .agents()
        .iter()
        .enumerate()
        .filter_map(warning)
        .collect()
}

/// Says in which of these games an agent did not take the milliseconds a move that were `asked` for.
pub fn unequal_cost<'a>(
    agent: &str,
    asked: f64,
    taken: impl Iterator<Item = (&'a str, f64)>,
) -> Option<String> {
    let misses = taken.filter(|(_, ms)| (ms / asked - 1.0).abs() > Dial::TOLERANCE);
    let misses = Vec::from_iter(
        misses.map(|(game, ms)| format!("{} ms in {game}", Value::milliseconds(ms))),
    );
    (!misses.is_empty()).then(|| format!(
        "{} was to take {asked} ms a move, and took {}. Its budget is the nearest that it can use, or was measured on another machine, under another load or in few games.",
        isolated(agent),
        listed(misses)
    ))
}

fn forfeits(game: &Results) -> Option<String> {
    let mut forfeits = vec![0; game.experiment.agents().len()];
    for record in game.records() {
        for side in Side::BOTH {
            forfeits[record.agents[side.index()]] += record.counts(side).forfeit_losses;
        }
    }
    let guilty = forfeits
        .into_iter()
        .enumerate()
        .filter(|&(_, count)| count > 0);
    let guilty: Vec<_> = guilty
        .map(|(agent, count)| format!("{} forfeited {}", game.agent(agent), counted(count, "game")))
        .collect();
    (!guilty.is_empty()).then(|| {
        format!(
            "{}. A forfeit counts as a loss in every score and rating{}.",
            listed(guilty),
            if game.experiment.is_imported() {
                ""
            } else {
                "; forfeits.log gives the causes"
            }
        )
    })
}

fn repeats(game: &Results) -> Option<String> {
    let repeats = |record: &&Record| {
        record.games() >= ENOUGH_TO_SEE_REPEATS && 2 * record.distinct <= record.games()
    };
    let repeating: Vec<_> = game.records().iter().filter(repeats).collect();
    let worst = repeating
        .iter()
        .min_by_key(|record| record.distinct)
        .filter(|_| game.has_moves())?;
    let [first, second] = worst.agents.map(|agent| game.agent(agent));
    let others = match repeating.len() as u64 - 1 {
        0 => String::new(),
        others => format!(
            " (distinct_games shows {} like it)",
            counted(others, "other pairing")
        ),
    };
    let remedy = match game.totals.clustering {
        _ if game.experiment.is_imported() => "Vary the games with openings",
        Clustering::Independent => "Vary the games with openings, such as opening-plies = 4",
        Clustering::Drawn => "Vary the games with longer openings: raise opening-plies",
        Clustering::Listed => "Vary the games with more openings in the opening-file",
    };
    Some(format!(
        "{first} against {second} keeps repeating games, with {} distinct in {}{others}. \
         Such a result says much about a few lines of play and little about the rest. {remedy}.",
        grouped(worst.distinct),
        grouped(worst.games())
    ))
}

fn repeated_openings(game: &Results) -> Option<String> {
    let (lines, boards) = (game.entry.openings.listed.len(), game.totals.listed_boards);
    (boards < lines).then(|| {
        format!(
            "the {} lead to only {}. Lines that repeat or transpose count as one opening.",
            counted(lines as u64, "listed opening"),
            counted(boards as u64, "different board")
        )
    })
}

fn few_openings(game: &Results) -> Option<String> {
    let openings = game.totals.spread.clusters;
    let reused = game
        .records()
        .iter()
        .any(|record| record.games() > openings);
    (reused && openings < ENOUGH_OPENINGS).then(|| {
if game.experiment.is_imported() {
return format!("the games are in only {}, and each counts as one cluster. If they are independent, leave out the column `round`.", counted(openings, "round"));
}
        format!(
            "the games start from only {}, and intervals are clustered by opening. More openings will narrow them; more rounds will not.",
            counted(openings, "opening")
        )
    })
}

fn has_played(game: &Results, agent: usize) -> bool {
    game.records().iter().any(|record| {
        record.agents.contains(&agent) && record.games() > 0 && !record.is_self_play()
    })
}

fn absent_agents(run: &Run, game: &Results) -> Option<String> {
    let agents = game.experiment.agents().iter().enumerate();
    let is_due = run.experiment.is_imported() && run.games.len() > 1;
    let absent = Vec::from_iter(
        agents
            .filter(|&(agent, _)| is_due && !has_played(game, agent))
            .map(|(_, agent)| pardal_core::words::isolated(&agent.label)),
    );
    (!absent.is_empty()).then(|| {
        format!(
            "{} met no other agent in it, so there is no result over all games.",
            pardal_core::words::listed(absent)
        )
    })
}

/// A run's own pairings all play alike.
fn uneven(game: &Results) -> Option<String> {
    let is_present = Vec::from_iter(
        (0..game.experiment.agents().len())
            .map(|agent| game.experiment.is_imported() && has_played(game, agent)),
    );
    let counts = game
        .records()
        .iter()
        .filter(|record| {
            !record.is_self_play() && record.agents.iter().all(|&agent| is_present[agent])
        })
        .map(Record::games);
    let (least, most) = (counts.clone().min()?, counts.max()?);
    (10 * least < 9 * most).then(|| {
format!("the pairings have from {} to {}, so a score depends on whom the agent met most, and on which side. The ratings allow for that.", grouped(least), counted(most, "game"))
})
}

fn unpaired(game: &Results) -> Option<String> {
    let duels = game.totals.spread.duels.iter();
    let met = duels.filter(|duel| {
        duel.pairings
            .iter()
            .all(|&pairing| game.records()[pairing].games() > 0)
    });
    let lacking = met.count() - game.comparisons.len();
    (game.experiment.is_imported() && lacking > 0).then(|| {
format!("{} of agents never swapped sides within one round, and cannot be compared by rounds. If the games are independent, leave out the column `round`.", counted(lacking as u64, "pair"))
})
}

/// Looks for a ring of clear wins: among the agents, and failing that among agents on one side.
fn ring(game: &Results) -> Option<String> {
    let agents = game.experiment.agents().len();
    let verdicts: Vec<_> = game
        .comparisons
        .iter()
        .filter_map(|comparison| comparison.verdict())
        .collect();
    let names: Vec<String> = match shortest_cycle(agents, &verdicts) {
        Some(ring) => ring
            .into_iter()
            .map(|agent| game.agent(agent).to_owned())
            .collect(),
        None => {
            let beats = game
                .records()
                .iter()
                .enumerate()
                .filter_map(|(pairing, record)| {
                    let (score, first, second) = (
                        game.score(pairing)?,
                        record.agents[0],
                        agents + record.agents[1],
                    );
                    (score.low > 0.5)
                        .then_some((first, second))
                        .or((score.high < 0.5).then_some((second, first)))
                });
            let name = |player: usize| {
                format!(
                    "{} {}",
                    game.agent(player % agents),
                    game.playing(Side::BOTH[player / agents])
                )
            };
            shortest_cycle(2 * agents, &beats.collect::<Vec<_>>())?
                .into_iter()
                .map(name)
                .collect()
        }
    };
    Some(format!(
        "the results are not transitive: {} beats {}, which beats {}. No rating can express that, so go by the single pairings.",
        names[0],
        names[1..].join(", which beats "),
        names[0]
    ))
}
