use std::sync::atomic::Ordering;
use std::time::Duration;

use pardal_core::{Control, Side};
use pardal_tournament::{Experiment, Folder, Tournament};

use crate::toys::{PAUSE, Toys, play, warnings};

#[test]
fn a_slow_game_does_not_idle_the_other_thread() {
    // The second game of 102 can end only once all the others have begun.
    let field = "'a:x=0/1/2/3/4/5/6/7/8/9,y=0/1/2/3/4/5/6/7/8/9'";
    let experiment =
        format!("rounds = 1\nfirst = ['random', 'waiter:games=102', {field}]\nsecond = 'random'");
    let counts = play(
        &Toys::tournament(&experiment),
        &Control::default().with_threads(2),
    )
    .unwrap();
    assert_eq!(counts.played, 102);
}

/// The bounds hold however loaded the machine, since they are in the thread's own time.
#[test]
#[cfg_attr(windows, ignore = "its thread clock is too coarse to tell")]
fn timing_counts_processor_time_and_not_waiting() {
    let (path, toys) = (tempfile::tempdir().unwrap(), Toys::default());
    let experiment = "games = 'hunt'\nrounds = 2\nfirst = ['sleeper', 'spinner']\nsecond = 'a'";
    let tournament = Tournament::new(Experiment::parse(experiment).unwrap(), &toys).unwrap();
    let finished = tournament
        .run(path.path(), Control::default().with_threads(1))
        .unwrap();
    let timing = finished.folder().timing().unwrap().unwrap();
    let all = [(0, Side::First), (1, Side::First), (2, Side::Second)];
    let all = all.map(|(agent, side)| timing.get(0, agent, side));
    let [sleeper, spinner, _] = all;
    assert!(
        spinner.cpu > PAUSE * spinner.moves as u32 / 2,
        "{spinner:?}"
    );
    let charged: Duration = all.iter().map(|usage| usage.cpu).sum();
    let used = Duration::from_nanos(toys.thread_nanoseconds.load(Ordering::Relaxed));
    assert!(charged < used + PAUSE * sleeper.moves as u32 / 2, "{all:?}");
    assert!(all.iter().all(|usage| usage.nodes == 3 * usage.moves));
}

#[test]
fn a_panic_ends_the_run_and_names_the_agent_and_its_game() {
    let error = play(
        &Toys::tournament("first = 'a'\nsecond = ['b', 'panicker']"),
        &Control::default().with_threads(1),
    );
    let error = error.unwrap_err();
    assert!(!error.is_bad_input());
    assert_eq!(
        error.to_string(),
        "in round 1 of `hunt`, `a` against `panicker`, `panicker` (second) panicked: this agent \
         panics, as the test means it to. The games logged so far are kept, and the same command \
         continues the run"
    );
}

#[test]
fn the_moves_of_a_slow_game_are_told_before_it_ends() {
    let toys = Toys::default();
    let experiment = "games = 'hunt'\nrounds = 1\nfirst = 'sleeper'\nsecond = 'waiter:games=2'";
    let tournament = Tournament::new(Experiment::parse(experiment).unwrap(), &toys).unwrap();
    let control = Control::default();
    std::thread::scope(|scope| {
        let playing = scope.spawn(|| play(&tournament, &control).unwrap());
        let is_told = || {
            control
                .progress()
                .iter()
                .any(|task| task.note.contains("1 move in"))
        };
        while !is_told() {
            assert!(!playing.is_finished());
            std::thread::sleep(PAUSE);
        }
        toys.begun.store(2, Ordering::Relaxed);
    });
}

#[test]
fn a_failure_of_the_machine_ends_the_run_and_forfeits_nothing() {
    let path = tempfile::tempdir().unwrap();
    let error = Toys::tournament("agents = 'starved'").run(path.path(), &mut ());
    assert!(error.unwrap_err().to_string().contains("no memory is left"));
    let folder = Folder::open(path.path()).unwrap();
    assert_eq!(folder.log().unwrap().next_row().unwrap(), None);
}

#[test]
fn agents_are_asked_for_cautions_about_the_shortest_opening() {
    let experiment = "games = 'hunt'\nagents = ['a', 'b']\nopenings = ['a1 b1 a1-a2', 'b0 a1']";
    let experiment = Experiment::parse(experiment).unwrap();
    assert_eq!(
        warnings(|control| drop(Tournament::prepare(experiment, &Toys::default(), control))),
        ["first after 2", "second after 2"]
    );
}
