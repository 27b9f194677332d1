//! The solver against plain minimax, its methods against each other, and its file against damage.

#[path = "../../../pardal-leopards/tests/hunts/samples.rs"]
mod samples;

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use pardal_core::{ErrorKind, Message, Rng, Side, Spec};
use parking_lot::Mutex;
use samples::{random_games, shipped};

use super::*;

type FilePosition = Position<u64>;

fn solved(oracle: &HuntOracle<FileHunt>, position: &FilePosition) -> Value {
    oracle.value(position, &Control::default()).unwrap()
}

/// Minimax to the move cap, through the rules alone.
fn minimax(game: &FileHunt, position: &FilePosition, known: &mut HashMap<u128, Value>) -> Value {
    if let Some(outcome) = game.outcome(position) {
        return outcome
            .winner
            .map_or(Value::DRAW, |winner| Value::win(winner, Some(0)));
    }
    let (key, side) = (game.key(position, u32::MAX), game.turn(position).side());
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let values = children(game, *position).map(|child| minimax(game, &child, known));
    let mut best = values.max_by_key(|value| value.rank(side)).unwrap();
    best.plies = best.plies.map(|plies| plies + 1);
    known.insert(key, best);
    best
}

/// Every position of so many random games.
fn positions(game: &FileHunt, games: u64) -> Vec<FilePosition> {
    let of_seed = |seed| {
        let mut rng = Rng::new(seed);
        std::iter::successors(Some(game.start()), move |position| {
            let unfinished = game.outcome(position).is_none();
            unfinished.then(|| plain::after(game, position, game.random_move(position, &mut rng)))
        })
    };
    (0..games).flat_map(of_seed).collect()
}

/// An oracle with this plan. It stores its tables in `folder`, and never in the user's cache.
fn planned(game: &FileHunt, mut plan: Plan, folder: Option<&Path>) -> HuntOracle<FileHunt> {
    plan.is_stored = folder.is_some();
    let oracle = HuntOracle::of_file(game, "sample");
    oracle
        .tables
        .get_or_init(|| Ok(Tables::new(plan, "sample", folder.map(Into::into))));
    oracle
}

fn as_small(game: &FileHunt) -> HuntOracle<FileHunt> {
    planned(game, Plan::of(game.rules(), true), None)
}

/// An oracle that treats a small game as a large one, with cubes for all stages or every other.
fn as_large(game: &FileHunt, folder: Option<&Path>, stride: usize) -> HuntOracle<FileHunt> {
    let mut plan = Plan::of(game.rules(), false);
    let (few, axes) = (
        game.rules().few.pieces(),
        plan.space.axes(plan.stages[0].few[0]),
    );
    for (index, stage) in plan.stages.iter_mut().enumerate().skip(plan.sliding) {
        let fits = stage.few[0].few == few && axes >= cube::LOW_AXES && index % stride == 0;
        stage.method = if fits { Method::Cubes } else { Method::Forward };
    }
    planned(game, plan, folder)
}

#[test]
fn random_games_have_the_values_of_plain_minimax() {
    let (mut winners, mut longest) = (HashMap::new(), 0);
    let small = random_games(1, [3, 3], "max-plies=30").take(150);
    for (text, game) in small.chain(random_games(2, [4, 3], "max-plies=17").take(30)) {
        let (oracle, mut known) = (as_small(&game), HashMap::new());
        for position in positions(&game, 30) {
            let value = solved(&oracle, &position);
            assert_eq!(
                value,
                minimax(&game, &position, &mut known),
                "{text}{position:?}"
            );
            *winners.entry(value.winner).or_insert(0) += 1;
            longest = longest.max(value.plies.unwrap_or(0));
        }
    }
    assert!(winners.len() == 3 && winners.values().all(|&count| count > 2000) && longest > 15);
}

/// Few pieces on many points: ranks without a table, and edges in several words.
#[test]
fn on_the_widest_boards_each_value_is_that_of_the_best_move() {
    let games = random_games(3, [7, 7], "").filter(|(_, game)| {
        let rules = game.rules();
        rules.few.pieces() + rules.many.pieces() <= 3
    });
    for (text, game) in games.take(6) {
        let oracle = as_small(&game);
        for position in positions(&game, 10) {
            let side = game.turn(&position).side();
            let values = children(&game, position).map(|child| solved(&oracle, &child));
            if let Some(mut best) = values.max_by_key(|value| value.rank(side)) {
                best.plies = best.plies.map(|plies| plies + 1);
                assert_eq!(solved(&oracle, &position), best, "{text}{position:?}");
            }
        }
    }
}

#[test]
fn cubes_give_the_winners_and_counts_that_distances_give() {
    let mut without_distance = 0;
    let games =
        random_games(4, [4, 4], "max-plies=1000").filter(|(_, it)| it.rules().many.hand > 0);
    for (index, (text, game)) in games.take(60).enumerate() {
        let (exact, large) = (as_small(&game), as_large(&game, None, 1 + index % 2));
        assert_eq!(
            large.counts(&Control::default()),
            exact.counts(&Control::default()),
            "{text}"
        );
        for position in positions(&game, 20).iter().filter(|it| it.ply() < 60) {
            let mut expected = solved(&exact, position);
            if large.need(position) != Need::AfterTheDrops && game.outcome(position).is_none() {
                without_distance += u32::from(expected.plies.take().is_some());
            }
            assert_eq!(solved(&large, position), expected, "{text}{position:?}");
        }
    }
    assert!(without_distance > 1000);
}

#[test]
fn a_cap_that_could_change_a_value_without_a_distance_is_refused_with_a_safe_one() {
    let prepare = |cap: u32| {
        let game = shipped(&format!("kaooa:max-plies={cap}"));
        let oracle = as_large(&game, None, 1);
        oracle
            .prepare(&game.start(), &Control::default())
            .map(|()| (game, oracle))
    };
    let message = prepare(14)
        .err()
        .expect("the crows need 15 plies")
        .to_string();
    let named = message
        .split("max-plies=")
        .nth(1)
        .unwrap()
        .split('`')
        .next()
        .unwrap();
    let safe: u32 = named.parse().unwrap();
    assert!(prepare(safe - 1).is_err());
    let (game, oracle) = prepare(safe).unwrap();
    let mut known = HashMap::new();
    for position in positions(&game, 200) {
        assert_eq!(
            solved(&oracle, &position).winner,
            minimax(&game, &position, &mut known).winner
        );
    }
}

/// Keeps the notices of its control.
struct Witness(Control, Arc<Mutex<Vec<Message>>>);

impl Witness {
    fn new() -> Witness {
        let messages = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&messages);
        Witness(
            Control::default().with_listener(move |message| heard.lock().push(message)),
            messages,
        )
    }

    fn heard(&self, words: &str) -> bool {
        (self.1.lock().iter()).any(|message| format!("{message:?}").contains(words))
    }
}

/// Asks a new oracle on `folder` for many values, and gives what it had to say.
fn check_stored(game: &FileHunt, folder: &Path) -> Witness {
    let (oracle, witness, exact) = (
        as_large(game, Some(folder), 2),
        Witness::new(),
        as_small(game),
    );
    for position in positions(game, 100) {
        let value = oracle.value(&position, &witness.0).unwrap();
        assert_eq!(value.winner, solved(&exact, &position).winner);
    }
    witness
}

/// Builds the stages after the drops in `folder`, and gives one of their positions with its value.
fn build_first_stages(game: &FileHunt, folder: &Path) -> (FilePosition, Value) {
    let oracle = as_large(game, Some(folder), 2);
    let is_sliding = |it: &_| oracle.need(it) == Need::AfterTheDrops && game.outcome(it).is_none();
    let sliding = positions(game, 20).into_iter().find(is_sliding).unwrap();
    (sliding, solved(&oracle, &sliding))
}

fn only_table(folder: &Path) -> std::path::PathBuf {
    let [table] = &cache::tables(folder).unwrap()[..] else {
        panic!("one table is stored");
    };
    table.path.clone()
}

#[test]
fn a_stored_table_is_built_once_and_goes_on_after_a_stop() {
    let (folder, game) = (
        tempfile::tempdir().unwrap(),
        shipped("kaooa:max-plies=1000"),
    );
    build_first_stages(&game, folder.path());
    let (oracle, control) = (as_large(&game, Some(folder.path()), 2), Control::default());
    let refusal = |control| oracle.prepare(&game.start(), control).unwrap_err().kind();
    let (impatient, stopper) = (control.impatient(), control.clone());
    let stopping = control.with_listener(move |_| stopper.stop());
    assert_eq!(
        [refusal(&impatient), refusal(&stopping)],
        [ErrorKind::Costly, ErrorKind::Stopped]
    );
    assert!(check_stored(&game, folder.path()).heard("Solving the rest of sample"));
    assert!(!check_stored(&game, folder.path()).heard(""));
}

#[test]
fn a_damaged_or_foreign_table_is_never_believed() {
    let (folder, game) = (
        tempfile::tempdir().unwrap(),
        shipped("kaooa:max-plies=1000"),
    );
    assert!(check_stored(&game, folder.path()).heard("will take about"));
    let path = only_table(folder.path());
    let whole = fs::read(&path).unwrap();

    let elsewhere = tempfile::tempdir().unwrap();
    check_stored(
        &shipped("kaooa:max-plies=1000,must-capture=false"),
        elsewhere.path(),
    );
    let foreign = fs::read(only_table(elsewhere.path())).unwrap();
    let disguised = [&whole[..256], &foreign[256..]].concat();
    for (bytes, words) in [
        (foreign, "is not that of"),
        (disguised, "Solving"),
        (vec![7; 99], "damaged"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(check_stored(&game, folder.path()).heard(words), "{words}");
    }

    let (mut rng, mut noticed) = (Rng::new(1), 0);
    for turn in 0..60 {
        let (mut bytes, place) = (whole.clone(), 256 + rng.below(whole.len() - 256));
        match turn % 3 {
            0 => bytes.truncate(place),
            1 => bytes[place] ^= 1 << rng.below(8),
            _ => bytes[place..]
                .iter_mut()
                .take(40)
                .for_each(|byte| *byte = 0xff),
        }
        fs::write(&path, bytes).unwrap();
        noticed += u32::from(check_stored(&game, folder.path()).heard("Solving"));
    }
    // A block that no question needs is never read.
    assert!(noticed > 45, "{noticed}");
}

#[test]
fn one_who_finds_a_table_being_built_waits_for_it() {
    let (folder, game) = (
        tempfile::tempdir().unwrap(),
        shipped("kaooa:max-plies=1000"),
    );
    check_stored(&game, folder.path());
    let path = only_table(folder.path());
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    let lock = cache::try_lock(&path).unwrap().unwrap();
    assert!(!cache::tables(folder.path()).unwrap()[0].remove().unwrap());

    let witness = Witness::new();
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| {
            let oracle = as_large(&game, Some(folder.path()), 2);
            oracle.prepare(&game.start(), &witness.0).unwrap();
            assert_eq!(solved(&oracle, &game.start()).winner, Some(Side::First));
        });
        while !witness.heard("Waiting for another process") && !waiting.is_finished() {
            std::thread::yield_now();
        }
        fs::write(&path, whole).unwrap();
        drop(lock);
    });
    assert!(witness.heard("Waiting") && !witness.heard("Solving"));
    assert!(cache::tables(folder.path()).unwrap()[0].remove().unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn one_who_needs_only_the_first_stages_does_not_wait_for_the_rest() {
    let (folder, game) = (
        tempfile::tempdir().unwrap(),
        shipped("kaooa:max-plies=1000"),
    );
    let (sliding, expected) = build_first_stages(&game, folder.path());
    let path = only_table(folder.path());
    let first_stages = fs::read(&path).unwrap();
    fs::write(&path, []).unwrap();

    let _lock = cache::try_lock(&path).unwrap().unwrap();
    // Stands for the process that has the lock: its stages come once the other has begun to wait.
    let builder =
        Control::default().with_listener(move |_| fs::write(&path, &first_stages).unwrap());
    let value = as_large(&game, Some(folder.path()), 2).value(&sliding, &builder);
    assert_eq!(value, Ok(expected));
}

/// A wolf on a board of `size` × `size` points with every diagonal, where chains are very many.
fn dense(size: i32, options: &str) -> FileHunt {
    let mut lines = Vec::new();
    for (x, y) in (0..size * size).map(|point| (point / size, point % size)) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let points = (0..3).map(|step| (x + step * dx, y + step * dy));
            let points = points.filter(|&(x, y)| x < size && (0..size).contains(&y));
            let line = points.map(|(x, y)| format!("{}{y}", char::from(b'a' + x as u8)));
            lines.extend(Some(Vec::from_iter(line)).filter(|line| line.len() > 1));
        }
    }
    let text = format!(
        "kind = 'hunt'\nfirst = 'many'\ncaptures-to-win = 1\nlines = {lines:?}\n\
         few = {{ name = 'wolf', start = 'a0' }}\nmany = {{ name = 'sheep', hand = 1 }}"
    );
    let file = pardal_leopards::GameFile::parse(&text, "dense.toml").unwrap();
    file.game(&Spec::parse(&format!("dense:{options}")).unwrap())
        .unwrap()
}

#[test]
fn the_estimate_of_chains_is_near_their_number() {
    let game = dense(5, "jumps=chain,many-hand=6,captures-to-win=6");
    let plan = Plan::of(game.rules(), true);
    let (space, layer) = (&plan.space, plan.stages[plan.sliding - 1].few[0]);
    let classes = space.classes(layer);
    let list = |&class| pardal_core::cpu::tuned(|cpu| turns::list(cpu, space, layer, class));
    let chains = classes.iter().flat_map(list).filter(|it| it.captures() > 0);
    let mean = chains.count() as f64 / classes.len() as f64;
    let estimate: f64 = turns::estimate_chains(space).iter().sum();
    assert!(
        mean > 500.0 && (0.7..1.4).contains(&(estimate / mean)),
        "{estimate} {mean}"
    );
}

/// Each of these has few enough positions, and its cost lies in the turns of the few.
#[test]
fn many_chains_or_classes_count_towards_the_notice_and_the_limits() {
    let plan = |size, options: &str| Plan::new(dense(size, options).rules(), "dense");
    let is_stored = |size, options| plan(size, options).unwrap().is_stored;
    assert!(!is_stored(5, "many-hand=7,captures-to-win=7"));
    assert!(is_stored(5, "many-hand=7,captures-to-win=7,jumps=chain"));
    assert!(is_stored(7, "few-hand=3"));
    let full = "many-hand=24,captures-to-win=24";
    assert!(is_stored(5, full));
    let refusal = plan(5, &format!("{full},jumps=chain")).err().unwrap();
    assert!(refusal.to_string().contains("CPU-minutes"), "{refusal}");
}

#[test]
fn the_notice_covers_the_measured_builds() {
    // The seconds that `scripts/check_hunts.py` found on two cores of a Zen 4.
    for (name, seconds) in [("catch-the-hare", 9), ("aadu-puli", 33), ("bagh-chal", 72)] {
        let plan = Plan::new(shipped(name).rules(), name).unwrap();
        let notice = cost::in_a_sentence(&plan, name, 0..plan.stages.len(), 2);
        let words = Vec::from_iter(notice.split("about ").nth(1).unwrap().split(' '));
        let unit = if words[3] == "s," { 1 } else { 60 };
        let [least, most] = [words[0], words[2]].map(|it| unit * it.parse::<u32>().unwrap());
        assert!((least..=most).contains(&seconds), "{notice}");
    }
}

#[test]
fn only_the_three_largest_solved_games_are_stored_and_only_two_lose_distances() {
    // A new digest is no fault, but it makes every user build that table again.
    for (name, digest, keeps_distances) in [
        ("kaooa", None, true),
        ("catch-the-hare", Some(0x4ee4_85cf_aa27_0f46), true),
        ("aadu-puli", Some(0x7d34_b072_c396_4350), false),
        ("bagh-chal", Some(0xb05b_97bb_b5cf_bf1a), false),
    ] {
        let plan = Plan::new(shipped(name).rules(), name).unwrap();
        assert_eq!(
            (plan.is_stored.then(|| plan.digest()), plan.keeps_distances),
            (digest, keeps_distances)
        );
    }
    let refusal = Plan::new(shipped("fox-and-geese").rules(), "fox-and-geese")
        .err()
        .unwrap();
    assert!(
        refusal.to_string().contains("53 billion arrangements"),
        "{refusal}"
    );
}
