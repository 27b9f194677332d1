//! Agents that a program adds to the catalogue, under names that it has.

use pardal::Catalogue;
use pardal::pardal_core::{AgentHandle, Manual, Options, Spec, SpecError};

use pardal_pentomino::{Pentomino, Variant};
use pardal_solve::PentominoSolver;

fn add_own(catalogue: &mut Catalogue, name: &'static str) {
    let configure = |_: &_, _: &Pentomino, _: &mut Options<'_>| Err(SpecError::new("own"));
    catalogue.add_agent(Manual::new(name, "", &[]), configure);
}

fn agent(catalogue: &Catalogue, game: &str, agent: &str) -> Result<AgentHandle, SpecError> {
    catalogue.agent(&catalogue.game(&Spec::parse(game)?)?, &Spec::parse(agent)?)
}

#[test]
fn an_own_agent_stays_when_its_game_is_added_later() {
    for name in ["flat", "perfect"] {
        let mut catalogue = Catalogue::standard();
        add_own(&mut catalogue, name);
        let configure = |options: &mut Options<'_>| Variant::Shared.configure(options);
        catalogue.add_solved_game(
            Manual::new("mine", "", Variant::Shared.manual().options),
            configure,
            PentominoSolver::new,
        );
        let error = agent(&catalogue, "mine", name).err().unwrap();
        assert_eq!(error.to_string(), "own");
    }
}

#[test]
fn an_own_agent_leaves_its_name_to_other_games() {
    let mut catalogue = Catalogue::standard();
    add_own(&mut catalogue, "mcts");
    let built_in = agent(&catalogue, "leopards", "mcts:iterations=7").unwrap();
    assert!(built_in.identity().contains("iterations=7"));
}
