//! Plays our agents against the peer's at equal time, with Pardal's own commands.

use std::process::ExitCode;
use std::time::Duration;

use minimax::Strategy;
use pardal::Catalogue;
use pardal_core::{Agent, AgentHandle, Forfeit, Game, Manual, OptionManual, Seat, Turn};

use crate::peer::{self, Limit, Rules, State, Wrapped};

const MS: &[OptionManual] = &[OptionManual::new("ms", "10", "milliseconds a move")];

/// One of the peer's searches as a Pardal agent.
struct Guest<G: 'static, S> {
    rules: &'static Rules<G>,
    make: fn(Limit) -> S,
    limit: Limit,
    search: S,
}

impl<G: Game, S: Strategy<Wrapped<G>> + Send + 'static> Agent<G> for Guest<G, S> {
    fn begin(&mut self, _game: &G, _seat: Seat, _seed: u64) {
        self.search = (self.make)(self.limit);
    }

    fn choose(&mut self, turn: Turn<'_, G>) -> Result<G::Move, Forfeit> {
        let state = State {
            rules: self.rules,
            position: *turn.position,
        };
        // It has no move if its time runs out in the first ply, which should not cost it the game.
        Ok(self
            .search
            .choose_move(&state)
            .unwrap_or_else(|| turn.game.random_move(turn.position, turn.rng)))
    }
}

/// Adds `minimax-alphabeta` and `minimax-mcts`, for the game with these rules.
pub fn invite<G: Game>(catalogue: &mut Catalogue, rules: &'static Rules<G>) {
    add_guest(catalogue, "minimax-alphabeta", rules, |limit| {
        peer::alphabeta(limit, 8)
    });
    add_guest(catalogue, "minimax-mcts", rules, peer::mcts);
}

fn add_guest<G: Game, S: Strategy<Wrapped<G>> + Send + 'static>(
    catalogue: &mut Catalogue,
    name: &'static str,
    rules: &'static Rules<G>,
    make: fn(Limit) -> S,
) {
    catalogue.add_agent(
        Manual::new(name, "From the minimax crate", MS),
        move |_, _: &G, options| {
            let limit = Limit::Time(Duration::from_millis(
                options.integer("ms", 1..=1000)?.into(),
            ));
            let guest = move || Guest {
                rules,
                make,
                limit,
                search: make(limit),
            };
            Ok(AgentHandle::new(&options.identity(), guest).with_timed(true))
        },
    );
}

fn pardal(catalogue: &Catalogue, command: &str, more: &[&str]) {
    println!("\n$ pardal {command}");
    let arguments = ["pardal"]
        .into_iter()
        .chain(command.split(' '))
        .chain(more.iter().copied());
    assert_eq!(pardal::cli::run(catalogue, arguments), ExitCode::SUCCESS);
}

/// Each of our searches against the peer's of the same kind, and then all four against the solver.
/// One thread leaves a core for the peer's timer.
pub fn play(catalogue: &Catalogue, game: &str, opening_plies: u32, rounds: u32) {
    let folder = tempfile::tempdir().unwrap();
    let out = |name: &str| {
        folder
            .path()
            .join(name)
            .into_os_string()
            .into_string()
            .unwrap()
    };
    let mut all = String::new();
    for kind in ["alphabeta", "mcts"] {
        let agents = format!("--agent {kind}:ms=10 --agent minimax-{kind}:ms=10");
        let openings = format!("--opening-plies {opening_plies} --opening-value balanced");
        let command = format!(
            "run --game {game} {agents} {openings} --rounds {rounds} --self-play false --threads 1"
        );
        pardal(catalogue, &command, &["--out", &out(kind)]);
        all = format!("{all} {agents}");
    }
    pardal(
        catalogue,
        &format!("grade --game {game}{all} --positions 1000 --threads 1"),
        &["--out", &out("grade")],
    );
}
