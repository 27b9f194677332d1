//! Agents from files, and solvers that have to be prepared.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pardal_core::{
    AgentHandle, AnyCatalogue, Board, Control, Error, Forfeit, Game, GameHandle, Oracle, Outcome,
    Seat, Spec, SpecError, TextAgent, Value,
};
use pardal_leopards::{Hunt, Variant};
use pardal_tournament::{Experiment, OpeningValue, Tournament, Verification, Verified};

/// Calls every position a draw, but only once it is prepared.
struct Tables {
    refuses: bool,
    is_ready: AtomicBool,
}

impl Oracle<Hunt> for Tables {
    fn value(&self, _: &<Hunt as Game>::Position, _: &Control) -> Result<Value, Error> {
        assert!(self.is_ready.load(Ordering::Relaxed), "it was not prepared");
        Ok(Value::DRAW)
    }

    fn prepare(&self, _: &<Hunt as Game>::Position, _: &Control) -> Result<(), Error> {
        self.is_ready.store(!self.refuses, Ordering::Relaxed);
        match self.refuses {
            true => Err(Error::unsolvable("it is too large")),
            false => Ok(()),
        }
    }
}

/// Plays the legal move that the first byte of its file counts to.
struct Counter {
    byte: u8,
    asks: bool,
}

impl TextAgent for Counter {
    fn begin(&mut self, _: &Board, _: Seat, _: u64) {}

    fn end(&mut self, _: &Board, _: Outcome) {}

    fn choose(&mut self, board: &Board) -> Result<String, Forfeit> {
        assert!(!self.asks || board.value(&Control::default()).is_ok());
        Ok((board.legal_moves()).swap_remove(usize::from(self.byte) % board.count_moves()))
    }
}

/// The solver refuses the game `large`, and the agent `asker` uses the solver.
struct Shelf;

impl AnyCatalogue for Shelf {
    fn game(&self, spec: &Spec) -> Result<GameHandle, SpecError> {
        let tables = Arc::new(Tables {
            refuses: spec.name() == "large",
            is_ready: AtomicBool::new(false),
        });
        Ok(GameHandle::new(
            spec.name(),
            Hunt::standard(Variant::Small),
            Some(tables),
        ))
    }

    fn agent(&self, _: &GameHandle, spec: &Spec) -> Result<AgentHandle, SpecError> {
        let (byte, asks) = (
            spec.content().map_or(0, |bytes| bytes[0]),
            spec.name() == "asker",
        );
        let agent = AgentHandle::from_text_agent(&format!("counter-{byte}"), move || Counter {
            byte,
            asks,
        });
        Ok(if asks { agent.with_oracle() } else { agent })
    }
}

fn verify(folder: &Path) -> Result<Verified, Error> {
    let verification = Verification {
        folder: folder.to_owned(),
        ..Verification::default()
    };
    verification.run(&Shelf, &Control::default())
}

#[test]
fn a_run_keeps_the_bytes_that_its_agents_were_read_with() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("Late")).unwrap();
    let [early, late, out] =
        ["Early.safetensors", "Late/net.safetensors", "out"].map(|name| home.path().join(name));
    let read = || {
        let agents = Experiment::builder().agent(early.to_str().unwrap());
        let agents = agents.agent(&*format!("{}:depth=2", late.display()));
        agents.game("small").rounds(1).build().unwrap()
    };
    fs::write(&early, [0xff, 1]).unwrap();
    fs::write(&late, [2]).unwrap();
    let experiment = read();
    let labels = experiment.agents().iter().map(|agent| &agent.label[..]);
    assert_eq!(Vec::from_iter(labels), ["Early", "Late:depth=2"]);

    fs::write(&late, [3]).unwrap();
    let run = |experiment| Tournament::new(experiment, &Shelf)?.run(&out, &mut ());
    run(experiment).unwrap();
    let verify = || verify(&out);
    assert_eq!(verify().unwrap().replayed, 4);
    assert!(
        run(read())
            .unwrap_err()
            .to_string()
            .contains("another file")
    );

    let copies = fs::read_dir(out.join("files")).unwrap();
    let mut copies = copies.map(|folder| folder.unwrap().path().join("net.safetensors"));
    let copy = copies.find(|path| path.exists()).unwrap();
    assert_eq!(fs::read(&copy).unwrap(), [2]);
    fs::write(&copy, [3]).unwrap();
    assert!(
        verify()
            .unwrap_err()
            .to_string()
            .contains("no longer what this run played")
    );
}

#[test]
fn solvers_are_prepared_for_agents_and_openings_that_need_them() {
    let asking = |game| {
        Experiment::builder()
            .game(game)
            .agent("asker")
            .rounds(1)
            .build()
            .unwrap()
    };
    let drawn = |game| {
        let plan = Experiment::builder()
            .opening_plies(2)
            .opening_value(OpeningValue::Drawn);
        plan.game(game).agent("plain").build().unwrap()
    };
    let out = tempfile::tempdir().unwrap();
    let tournament = Tournament::new(asking("small"), &Shelf).unwrap();
    tournament.run(out.path(), &mut ()).unwrap();
    verify(out.path()).unwrap();
    Tournament::new(drawn("small"), &Shelf).unwrap();

    asking("large")
        .resolve(&Shelf, &Control::default())
        .unwrap();
    for experiment in [asking("large"), drawn("large")] {
        let error = Tournament::new(experiment, &Shelf).err().unwrap();
        assert!(error.is_bad_input() && error.to_string().ends_with("it is too large"));
    }
}
