use std::sync::atomic::Ordering;

use pardal_core::Side;
use pardal_tournament::{Experiment, Folder, Row, Tournament, Watcher};

use crate::toys::{PAUSE, Toys};

#[test]
fn a_slow_game_does_not_idle_the_other_thread() {
    // The second game of 102 can end only once all the others have begun.
    let field = "'a:x=0/1/2/3/4/5/6/7/8/9,y=0/1/2/3/4/5/6/7/8/9'";
    let experiment =
        format!("rounds = 1\nfirst = ['random', 'waiter:games=102', {field}]\nsecond = 'random'");
    let counts = Toys::tournament(&experiment, 2).play(&mut ()).unwrap();
    assert_eq!(counts.played, 102);
}

#[test]
fn timing_counts_processor_time_and_not_waiting() {
    let path = tempfile::tempdir().unwrap();
    let experiment = "rounds = 2\nfirst = ['sleeper', 'spinner']\nsecond = 'random'";
    let finished = Toys::tournament(experiment, 2)
        .run(path.path(), &mut ())
        .unwrap();
    let timing = finished.folder().timing().unwrap().unwrap();
    let [sleeper, spinner, random] = [(0, Side::First), (1, Side::First), (2, Side::Second)]
        .map(|(agent, side)| timing.get(0, agent, side));
    assert!(
        spinner.cpu > PAUSE * spinner.moves as u32 * 9 / 10,
        "{spinner:?}"
    );
    for idle in [sleeper, random] {
        assert!(
            !idle.cpu.is_zero() && idle.cpu < PAUSE * idle.moves as u32 / 2,
            "{idle:?}"
        );
        assert_eq!(idle.nodes, 3 * idle.moves);
    }
}

#[test]
fn a_panic_ends_the_run_with_an_error() {
    let error = Toys::tournament("agents = ['random', 'panicker']", 2).play(&mut ());
    let error = error.unwrap_err();
    assert!(!error.is_bad_input() && error.to_string().contains("panicked"));
}

#[test]
fn a_failure_of_the_machine_ends_the_run_and_forfeits_nothing() {
    let path = tempfile::tempdir().unwrap();
    let error = Toys::tournament("agents = 'starved'", 2).run(path.path(), &mut ());
    assert!(error.unwrap_err().to_string().contains("no memory is left"));
    let folder = Folder::open(path.path()).unwrap();
    assert_eq!(folder.log().unwrap().next_row().unwrap(), None);
}

#[test]
fn agents_are_asked_for_cautions_about_the_shortest_opening() {
    let experiment = "agents = ['a', 'b']\nopenings = ['a1 b1 a1-a2', 'b0 a1']";
    assert_eq!(
        Toys::tournament(experiment, 1).cautions(),
        ["first after 2", "second after 2"]
    );
}

struct StopAt(u64, Vec<u64>);

impl Watcher for StopAt {
    fn enough(&mut self, row: &Row<'_>) -> bool {
        self.1.push(row.number);
        row.number >= self.0
    }
}

#[test]
fn a_watcher_sees_rows_in_order_and_ends_the_run_on_a_whole_round() {
    let path = tempfile::tempdir().unwrap();
    let tournament = Toys::tournament("rounds = 100000\nagents = ['a', 'b']", 3);
    // The second time, the rows come from the folder.
    for played in [1004, 0] {
        let mut watcher = StopAt(1001, Vec::new());
        let finished = tournament.run(path.path(), &mut watcher).unwrap();
        assert_eq!(watcher.1, Vec::from_iter(1..=1004));
        assert_eq!(finished.counts().played, played);
        assert_eq!(finished.folder().experiment().rounds(), 251);
    }
}

/// Keeps the first row until no more games begin.
struct Dawdler<'a>(&'a Toys);

impl Watcher for Dawdler<'_> {
    fn enough(&mut self, row: &Row<'_>) -> bool {
        let (begun, mut before) = (|| self.0.begun.load(Ordering::Relaxed), 0);
        while row.number == 1 && std::mem::replace(&mut before, begun()) != before {
            std::thread::sleep(50 * PAUSE);
        }
        assert!(begun() < row.number + 100_000, "finished games pile up");
        false
    }
}

#[test]
fn threads_wait_for_a_slow_log_and_then_go_on() {
    let toys = Toys::default();
    let experiment = Experiment::parse("games = 'hunt'\nagents = 'a'\nrounds = 120000").unwrap();
    let tournament = Tournament::new(experiment, &toys).unwrap().with_threads(2);
    assert_eq!(
        tournament.play(&mut Dawdler(&toys)).unwrap().played,
        120_000
    );
}
