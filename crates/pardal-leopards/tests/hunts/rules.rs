//! The engine against reference counts, the harness and a plain model of the rules.

use std::collections::HashMap;

use pardal_core::{Board, Ending, Game, GameHandle, Options, Rng, Spec, conformance, plain};
use pardal_leopards::{FileHunt, GameFile, Rules, Variant};

use crate::samples::{random_games, shipped};

fn board(game: impl Game, moves: &str) -> Board {
    let mut board = GameHandle::new("", game, None).board();
    board.play_all(moves).unwrap();
    board
}

#[test]
fn the_shipped_games_have_the_reference_counts() {
    let rows = Vec::from_iter(include_str!("../data/hunts-perft.csv").lines().skip(1));
    assert_eq!(rows.len(), 24);
    for row in rows {
        let cells = Vec::from_iter(row.split(','));
        let board = board(shipped(cells[0]), cells[1]);
        for (depth, count) in (1..).zip(cells[2].split(' ')) {
            assert_eq!(board.perft(depth), count.parse().ok(), "{row}");
        }
    }
}

#[test]
fn shipped_and_random_games_conform() {
    for (_, file) in GameFile::shipped() {
        assert_eq!(conformance::check(&shipped(&file.source().name), 3), Ok(()));
    }
    for size in [[4, 3], [5, 5], [7, 7]] {
        for (text, game) in random_games(1, size, "max-plies=61").take(20) {
            assert_eq!(conformance::check(&game, 2), Ok(()), "{text}");
        }
    }
}

#[test]
fn the_built_in_games_conform_under_other_rules_of_capture() {
    for &variant in Variant::ALL {
        for options in ["jumps=chain", "jumps=none", "must-capture=true,jumps=chain"] {
            let spec = Spec::parse(&format!("any:{options}")).unwrap();
            let game = variant.configure(&mut Options::new(&spec, variant.manual()).unwrap());
            assert_eq!(conformance::check(&game.unwrap(), 5), Ok(()), "{options}");
        }
    }
}

/// The rules in the words of the manual, with a piece for each point.
struct Model<'a> {
    rules: &'a Rules,
    /// 0 for the few and 1 for the many, as in the next two.
    owners: HashMap<usize, usize>,
    hands: [u32; 2],
    mover: usize,
    captures: u32,
    jumper: Option<usize>,
}

/// The points left, jumped over and reached.
type Plain = [Option<usize>; 3];

impl Model<'_> {
    fn new(rules: &Rules) -> Model<'_> {
        let starts = [rules.few.start, rules.many.start];
        let owner = |point| Some((point, starts.iter().position(|set| set >> point & 1 == 1)?));
        Model {
            rules,
            owners: (0..rules.points.len()).filter_map(owner).collect(),
            hands: [rules.few.hand, rules.many.hand],
            mover: rules.few.side.index(),
            captures: 0,
            jumper: None,
        }
    }

    fn at(&self, points: &[usize]) -> Vec<Option<usize>> {
        points
            .iter()
            .map(|point| self.owners.get(point).copied())
            .collect()
    }

    fn jumps(&self, jumper: Option<usize>) -> Vec<Plain> {
        let jumps = self.rules.jumps.iter().filter(|jump| {
            self.at(*jump) == [Some(0), Some(1), None] && jumper.is_none_or(|it| it == jump[0])
        });
        jumps.map(|jump| jump.map(Some)).collect()
    }

    fn moves(&self) -> Vec<Plain> {
        if self.hands[self.mover] > 0 {
            let empty = (0..self.rules.points.len()).filter(|it| !self.owners.contains_key(it));
            return empty.map(|point| [None, None, Some(point)]).collect();
        }
        let mut moves = if self.mover == 0 {
            self.jumps(self.jumper)
        } else {
            Vec::new()
        };
        let is_forced = self.rules.must_capture && !moves.is_empty();
        if self.jumper.is_none() && !is_forced {
            let slides = [&self.rules.few, &self.rules.many][self.mover]
                .slides
                .iter();
            let open = slides.filter(|slide| self.at(*slide) == [Some(self.mover), None]);
            moves.extend(open.map(|&[from, to]| [Some(from), None, Some(to)]));
        }
        moves.sort_by_key(|&[from, over, to]| (from, over.or(to)));
        if self.jumper.is_some() && !is_forced {
            moves.push([None; 3]);
        }
        moves
    }

    /// Plays a move, and says how it wins if it does.
    fn play(&mut self, [from, over, to]: Plain) -> Option<Ending> {
        self.hands[self.mover] = self.hands[self.mover].saturating_sub(1);
        self.owners
            .retain(|&point, _| ![from, over].contains(&Some(point)));
        self.owners.extend(to.map(|point| (point, self.mover)));
        self.captures += u32::from(over.is_some());
        let goal = [self.rules.few.goal, self.rules.many.goal][self.mover];
        if Some(self.captures) == self.rules.captures_to_win {
            return Some(Ending::TOO_FEW);
        } else if from.and(to).is_some_and(|point| goal >> point & 1 == 1) {
            return Some(Ending::GOAL);
        }
        self.jumper = over
            .and(to)
            .filter(|_| self.rules.chains && !self.jumps(to).is_empty());
        let mover = self.mover;
        self.mover ^= usize::from(self.jumper.is_none());
        (self.moves().is_empty() && self.mover != mover).then_some(Ending::NO_MOVE)
    }
}

#[test]
fn random_games_are_played_as_by_a_plain_model() {
    let (mut rng, mut endings, mut stops) = (Rng::new(2), HashMap::new(), 0);
    let sizes = [[3, 3], [5, 4], [7, 7]].into_iter();
    for (text, game) in sizes.flat_map(|size| random_games(2, size, "").take(150)) {
        let (mut model, mut position) = (Model::new(game.rules()), game.start());
        while game.outcome(&position).is_none() {
            let moves = plain::moves(&game, &position);
            let found = moves
                .iter()
                .map(|it| [it.origin(), it.captured(), it.target()]);
            let expected = model.moves();
            assert_eq!(Vec::from_iter(found), expected, "{text}{position:?}");
            let (index, mover) = (rng.below(moves.len()), game.turn(&position).side());
            game.play(&mut position, moves[index]);
            let won = game
                .outcome(&position)
                .and_then(|it| Some((it.winner?, it.ending)));
            let ending = model.play(expected[index]);
            assert_eq!(
                won,
                ending.map(|ending| (mover, ending)),
                "{text}{position:?}"
            );
            *endings.entry(ending).or_insert(0) += 1;
            stops += u32::from(expected[index] == [None; 3]);
        }
    }
    assert!(endings.len() == 4 && endings.values().all(|&count| count > 20) && stops > 5);
}

#[test]
fn a_file_plays_as_the_built_in_game_that_it_describes() {
    let text = "kind = 'hunt'\nfirst = 'few'\ncaptures-to-win = 4
        lines = ['b0 a1 a2 a3', 'b0 b1 b2 b3', 'b0 c1 c2 c3', 'a1 b1 c1', 'a2 b2 c2', 'a3 b3 c3']
        few = { name = 'tiger', hand = 1 }\nmany = { name = 'leopards', hand = 7 }";
    let file = GameFile::parse(text, "").unwrap();
    let game = file.game(&Spec::parse("any").unwrap()).unwrap();
    let built_in = pardal_leopards::Hunt::standard(Variant::Small);
    assert_eq!(board(game, "").perft(18), board(built_in, "").perft(18));
}

fn standard(game: &FileHunt, moves: &str) -> i32 {
    let board = board(game.clone(), moves);
    let value = game.evaluate(board.position::<FileHunt>().unwrap(), 0);
    if board.turn().side() == game.rules().few.side {
        value
    } else {
        -value
    }
}

#[test]
fn the_standard_evaluation_is_that_of_the_manual() {
    // Four tigers can move, with 11 slides and a jump on their own turn.
    assert_eq!(
        standard(&shipped("bagh-chal"), "b1"),
        15 * (11 - 8) + 85 + 4 * 30
    );
    // The hare has four slides, and has come one step nearer to a2.
    let hare = standard(&shipped("hare-and-hounds"), "a2-b2 e2-d2");
    assert_eq!(hare, 15 * (4 - 2) + 30 + 10);
    // The tiger on a1 is shut in, and the others have nine slides.
    let moves = "a2 e5-e4 a3 e4-e5 b2 e5-e4 c3 e4-e5 b1 e5-e4 c1 e4-e5";
    assert_eq!(standard(&shipped("bagh-chal"), moves), 15 + 3 * 30);
}

#[test]
fn an_illegal_move_gets_its_reason() {
    let in_chain = "c2 e5-e4 b1 a1xc1";
    for (spec, before, text, reason) in [
        (
            "hare-and-hounds",
            "a2-b2 e2-d2",
            "b2-a2",
            "may not move that way",
        ),
        ("bagh-chal:must-capture=true", "b1", "a1-a2", "must be made"),
        (
            "bagh-chal:jumps=chain",
            in_chain,
            "e4-e5",
            "must jump again, or `stop`",
        ),
        ("bagh-chal:jumps=chain", "b1", "stop", "none is under way"),
        ("bagh-chal:jumps=none", "b1", "a1xc1", "tigers never jump"),
        ("kaooa", "", "a1", "there is no point a1"),
    ] {
        let error = board(shipped(spec), before).play(text).unwrap_err();
        assert!(error.reason.contains(reason), "{text}: {error}");
    }
}
