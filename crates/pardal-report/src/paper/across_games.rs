//! Every agent's score and rating in every game, as one table.

use pardal_stats::Estimate;

use crate::results::Results;
use crate::table::{Table, Value};

/// Whose numbers they are: an agent's, or with `None` those of the side `first`.
type Whose = Option<usize>;

struct Quantity {
    name: &'static str,
    unit: fn(f64) -> Value,
    of: fn(&Results, Whose) -> Option<Estimate>,
}

const QUANTITIES: [Quantity; 2] = [
    Quantity {
        name: "Score",
        unit: Value::Percent,
        of: |game, whose| whose.map_or(game.first_side_score(), |agent| game.standing(agent, None)),
    },
    Quantity {
        name: "Rating (Elo)",
        unit: Value::Elo,
        of: |game, whose| whose.map_or(game.advantage, |agent| game.elo(agent, None)),
    },
];

/// The games are its columns, unless the agents are fewer and would make it much narrower.
pub(super) fn table(games: &[Results]) -> Table {
    let example = &games[0];
    let agents = example.experiment.agents().len();
    // One agent alone has no opponent to be measured by.
    let players = (0..agents).filter(|_| agents > 1).map(Some).chain([None]);
    let name = |whose: Whose| whose.map_or("the first side", |agent| example.agent(agent));
    let players = Vec::from_iter(players.map(|whose| (name(whose), whose)));
    let is_turned = games.len() > players.len().max(4);
    let labels = [
        Vec::from_iter(players.iter().map(|&(name, _)| name)),
        Vec::from_iter(games.iter().map(Results::label)),
    ];
    let (down, across) = (
        &labels[usize::from(is_turned)],
        &labels[usize::from(!is_turned)],
    );
    let cell = |quantity: &Quantity, row: usize, column: usize| {
        let (player, game) = if is_turned {
            (column, row)
        } else {
            (row, column)
        };
        let found = (quantity.of)(&games[game], players[player].1)?;
        Some(Value::estimate(found, quantity.unit))
    };

    let rows = QUANTITIES
        .iter()
        .flat_map(|quantity| (0..down.len()).map(move |row| (quantity, row)));
    let has_numbers = |&(quantity, row): &(&Quantity, usize)| {
        (0..across.len()).any(|column| cell(quantity, row, column).is_some())
    };
    let rows = Vec::from_iter(rows.filter(has_numbers));
    let mut table = Table::of(&rows)
        .column("", Table::GROUPS, |(quantity, _)| quantity.name)
        .column("", if is_turned { "Game" } else { "Agent" }, |&(_, row)| {
            down[row]
        });
    for (column, &heading) in across.iter().enumerate() {
        table = table.column("", heading, |&(quantity, row)| cell(quantity, row, column));
    }
    table.finish("games", "Results across the games", note(example))
}

fn note(example: &Results) -> String {
    let zero = match example.anchor {
        Some(_) => example.zero(),
        None => "Ratings average 0 in each game. ".to_owned(),
    };
    let sides = match example.sides_swap() {
        true => "on both sides",
        false => "on the side that it plays, whose worth its rating includes",
    };
    format!(
        "An agent's score is against the others, {sides}, with a draw as half a win. {zero}\
         The score of the first side is over all pairings, and its rating is what playing it is worth. \
         In brackets: 95% intervals, clustered by opening where games share one."
    )
}
