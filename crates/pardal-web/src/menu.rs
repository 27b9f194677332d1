//! What the page opens with, and what it offers.

use pardal_catalogue::Catalogue;
use pardal_core::{GameHandle, Manual, Side, Spec};
use pardal_tiling::Puzzle;
use pardal_tournament::Contestant;
use serde_json::{Value, json};

/// The game that the page opens with. Its files and its program are the only ones that the page can
/// name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preset {
    /// The game; by default `pentomino`.
    pub game: Spec,
    /// The opponent; by default `mcts`.
    pub agent: Contestant,
    /// The person's side; by default `first`.
    pub side: Side,
    /// The moves so far; by default none.
    pub moves: String,
    /// The seed of every game; by default a new one for each.
    pub seed: Option<u64>,
}

impl Default for Preset {
    fn default() -> Preset {
        let spec = |name| Spec::parse(name).expect("a plain name is a spec");
        Preset {
            game: spec("pentomino"),
            agent: Contestant::Spec(spec("mcts")),
            side: Side::First,
            moves: String::new(),
            seed: None,
        }
    }
}

impl Preset {
    /// The agent's name and its options.
    fn agent_parts(&self) -> [String; 2] {
        match &self.agent {
            Contestant::Spec(spec) => parts(spec),
            Contestant::Program(program) => [program.name.clone(), String::new()],
        }
    }
}

fn parts(spec: &Spec) -> [String; 2] {
    let options = spec.options().map(|(key, value)| format!("{key}={value}"));
    [spec.name().to_owned(), Vec::from_iter(options).join(",")]
}

pub(crate) fn describe(catalogue: &Catalogue, preset: &Preset, opened: &GameHandle) -> Value {
    let (start, moves) = pardal_core::Setup::split(&preset.moves);
    let (game, agent) = (parts(&preset.game), preset.agent_parts());
    json!({
        "games": entries(catalogue.games(), &game[0], opened.label(), opened.about()),
        "agents": entries(catalogue.agents(), &agent[0], &agent[0], None),
        "puzzles": Puzzle::NAMES,
        "game": game,
        "agent": agent,
        "side": preset.side.index(),
        "identity": opened.identity(),
        "start": start,
        "moves": Vec::from_iter(moves.split_whitespace()),
        // JavaScript's numbers do not hold 64 bits.
        "seed": preset.seed.map(|seed| seed.to_string()),
    })
}

/// The manuals, after an entry for `named` if that is a file or a program.
fn entries(manuals: Vec<Manual>, named: &str, label: &str, about: Option<&str>) -> Vec<Value> {
    let is_own = manuals.iter().all(|manual| manual.name != named);
    let own = json!({ "name": named, "label": label, "summary": about.unwrap_or("From the command line"), "options": [] });
    let entry = |manual: &Manual| {
        let options = manual.options.iter();
        let options = options.map(|option| [option.key, option.default, option.summary]);
        json!({ "name": manual.name, "label": manual.name, "summary": manual.summary, "options": Vec::from_iter(options) })
    };
    (is_own.then_some(own).into_iter())
        .chain(manuals.iter().map(entry))
        .collect()
}
