//! Writes the copy of an experiment that a run's folder keeps.

use std::fmt::Display;

use pardal_core::{Seed, Side};

use super::{AgentEntry, Contestant, Experiment, FORMAT, GameEntry, Sweep};

/// The keys of a table, each with its value as TOML.
type Keys = Vec<(&'static str, String)>;

impl Experiment {
    /// The experiment as a file, with every label and default written out.
    pub fn to_toml(&self) -> String {
        // Other readers of TOML may refuse a larger number.
        let seed = i64::try_from(self.seed).map_or_else(|_| quote(self.seed), |n| n.to_string());
        let mut top = vec![
            ("format", FORMAT.to_string()),
            ("version", quote(&self.version)),
            ("fingerprint", quote(self.fingerprint())),
            ("seed", seed),
            ("rounds", self.rounds.to_string()),
            ("self-play", self.self_play.to_string()),
        ];
        top.extend(self.shard.map(|shard| ("shard", quote(shard))));
        let mut text = lines(&top);
        for game in &self.games {
            text += &format!("\n[[games]]\n{}", lines(&game_keys(game)));
        }
        let lists: &[&str] = match self.sides[0] == self.sides[1] {
            true => &["agents"],
            false => &["first", "second"],
        };
        for (list, side) in lists.iter().zip(&self.sides) {
            for &agent in side {
                text += &format!("\n[[{list}]]\n{}", lines(&agent_keys(&self.agents[agent])));
            }
        }
        text
    }

    /// A short digest of all that decides the rows of a round. It leaves out the number of rounds,
    /// the shard, and the folders and time limits of commands. It is the same in every release.
    pub fn fingerprint(&self) -> String {
        let [first, second] = Side::BOTH.map(|side| self.agent_entries(side));
        let mut parts = vec![self.self_play.to_string()];
        for entries in [self.game_entries(), first, second] {
            parts.push(entries.len().to_string());
            parts.extend(
                entries
                    .into_iter()
                    .map(|(label, definition)| definition + label),
            );
        }
        digest(self.seed, &parts)
    }
}

impl GameEntry {
    /// Equal for entries that give the same games, whatever their labels.
    pub(crate) fn definition(&self) -> String {
        let openings = &self.openings;
        let keys = format!("{} {} {}", self.spec, openings.plies, openings.value);
        digest(0, &[keys, openings.listed.join(",")])
    }
}

impl AgentEntry {
    /// Equal for entries that play the same moves, whatever their labels.
    pub(crate) fn definition(&self) -> String {
        let seat = |seat: &Contestant| match seat {
            Contestant::Spec(spec) => spec.to_string(),
            Contestant::Program(program) => digest(0, &program.command) + &program.name,
        };
        digest(0, &self.seats.iter().map(seat).collect::<Vec<_>>())
    }
}

fn digest(seed: u64, parts: &[String]) -> String {
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    let [word] = Seed::new(seed, &parts).words(0);
    format!("{:012x}", word >> 16)
}

fn game_keys(game: &GameEntry) -> Keys {
    let mut keys = vec![("name", quote(&game.label)), ("spec", quote(&game.spec))];
    keys.extend(sweep_keys(game.sweep.as_ref()));
    keys.push(("opening-value", quote(game.openings.value)));
    if game.openings.listed.is_empty() {
        keys.push(("opening-plies", game.openings.plies.to_string()));
    } else {
        let line = |moves| format!("  {},\n", quote(moves));
        let listed: String = game.openings.listed.iter().map(line).collect();
        keys.push(("openings", format!("[\n{listed}]")));
    }
    keys
}

fn agent_keys(agent: &AgentEntry) -> Keys {
    let mut keys = vec![("name", quote(&agent.label))];
    if let [only] = &agent.seats[..] {
        keys.extend(contestant_keys(only));
    } else {
        let seat = |seat: &Contestant| match seat {
            Contestant::Spec(spec) => quote(spec),
            Contestant::Program(program) => {
                inline([vec![("name", quote(&program.name))], contestant_keys(seat)].concat())
            }
        };
        keys.push(("seats", list(agent.seats.iter().map(seat))));
    }
    keys.extend(sweep_keys(agent.sweep.as_ref()));
    keys.extend(agent.timed.then(|| ("timed", true.to_string())));
    keys
}

fn contestant_keys(contestant: &Contestant) -> Keys {
    match contestant {
        Contestant::Spec(spec) => vec![("spec", quote(spec))],
        Contestant::Program(program) => vec![
            ("command", list(program.command.iter().map(quote))),
            ("directory", quote(program.directory.display())),
            ("move-seconds", program.move_limit.as_secs_f64().to_string()),
            (
                "start-seconds",
                program.start_limit.as_secs_f64().to_string(),
            ),
        ],
    }
}

fn sweep_keys(sweep: Option<&Sweep>) -> Keys {
    let keys = |sweep: &Sweep| {
        let values = sweep.values.iter();
        let swept = inline(values.map(|(key, value)| (quote(key), quote(value))));
        vec![("sweep", quote(&sweep.family)), ("swept", swept)]
    };
    sweep.map(keys).unwrap_or_default()
}

fn quote(text: impl Display) -> String {
    toml::Value::String(text.to_string()).to_string()
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn inline(keys: impl IntoIterator<Item = (impl Display, String)>) -> String {
    let pairs = keys
        .into_iter()
        .map(|(key, value)| format!("{key} = {value}"));
    format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", "))
}

fn lines(keys: &Keys) -> String {
    let line = |(key, value): &(_, String)| format!("{key} = {value}\n");
    keys.iter().map(line).collect()
}
