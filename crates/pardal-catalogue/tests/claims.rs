//! Whatever a search calls proven, and the move that it then plays, against the solvers.

use pardal_catalogue::Catalogue;
use pardal_core::{Board, Control, Estimate, GameHandle, Player, Rng, Spec, Value};

/// Small enough to solve at once, with draws by the cap, chains, and turns that do not alternate.
const GAMES: [&str; 8] = [
    "hare-and-hounds",
    "hare-and-hounds:max-plies=13",
    "leopards:max-plies=24",
    "kaooa:jumps=chain,max-plies=30",
    "pentomino:board=6x5",
    "pentomino-draft:board=4x4",
    "cram:board=5x4,win=misere",
    "domineering:board=4x4,win=most-cells,touch=corner",
];

/// Each takes a budget in place of `N`.
const SEARCHES: [&str; 17] = [
    "greedy",
    "alphabeta:depth=4",
    "alphabeta:nodes=N",
    "alphabeta:nodes=N,quiescence=true",
    "alphabeta:nodes=N,table=deeper",
    "alphabeta:nodes=N,table=deeper,quiescence=true,eval=none",
    "alphabeta:nodes=N,width=1",
    "alphabeta:depth=5,width=2,table=deeper",
    "alphabeta:ms=0.02",
    "mcts:iterations=N",
    "mcts:iterations=N,root=halving",
    "mcts:iterations=N,reuse=true,cutoff=2,minimax=0.4",
    "mcts:iterations=N,amaf=grave,playout=mast,bias=1",
    "mcts:iterations=N,solver=false",
    "flat:iterations=N",
    "pns:nodes=N",
    "pns:nodes=N,endgame=false",
];

fn game(catalogue: &Catalogue, spec: &str) -> GameHandle {
    catalogue.game(&Spec::parse(spec).unwrap()).unwrap()
}

fn player(catalogue: &Catalogue, game: &GameHandle, spec: &str) -> Player {
    let agent = catalogue.agent(game, &Spec::parse(spec).unwrap());
    agent.unwrap().player()
}

fn value_after(board: &Board, chosen: &str) -> Value {
    let mut next = board.clone();
    next.play(chosen).unwrap();
    let value = next.value(&Control::default()).unwrap();
    (value.winner).map_or(value, |winner| {
        Value::win(winner, value.plies.map(|plies| plies + 1))
    })
}

/// Has `player` move, holds its claims to the solver, and counts its proofs by their signs.
fn check(player: &mut Player, board: &Board, proofs: &mut [u32; 3], place: &str) {
    let side = board.turn().side();
    player.play(&mut board.clone()).unwrap();
    let proven = |estimate: Option<Estimate>| estimate.and_then(|estimate| estimate.proven);
    if let Some(claim) = proven(player.estimate()) {
        assert_eq!(
            claim.winner,
            board.value(&Control::default()).unwrap().winner,
            "{place}"
        );
        proofs[(claim.sign(side) + 1) as usize] += 1;
    }
    let moves = player.findings(board).map_or(vec![], |found| found.moves);
    for candidate in &moves {
        if let Some(claim) = proven(candidate.estimate) {
            let truth = value_after(board, &candidate.chosen);
            assert_eq!(claim.winner, truth.winner, "{}, {place}", candidate.chosen);
            let lengths = claim.plies.zip(truth.plies);
            assert!(lengths.is_none_or(|(own, least)| own >= least), "{place}");
        }
    }
    let signs = moves.iter().map(|one| proven(one.estimate));
    let signs = Vec::from_iter(signs.map(|claim| claim.map_or(0, |claim| claim.sign(side))));
    assert_eq!(signs.first(), signs.iter().max(), "the move, {place}");
}

#[test]
fn no_search_claims_what_is_false_or_plays_a_move_that_it_knows_to_be_worse() {
    let (catalogue, mut rng, mut proofs) = (Catalogue::standard(), Rng::new(1), [0; 3]);
    for name in GAMES {
        let game = game(&catalogue, name);
        for search in SEARCHES.repeat(12) {
            let spec = search.replace('N', &(1 + rng.below(20).pow(2)).to_string());
            let mut board = game.board();
            let mut players = [(); 2].map(|()| player(&catalogue, &game, &spec));
            while board.outcome().is_none() && board.plies() < 40 {
                let player = &mut players[board.turn().index()];
                let place = format!("{spec} in {name} after {board}");
                check(player, &board, &mut proofs, &place);
                board.play_random(&mut rng);
            }
        }
    }
    assert!(proofs.iter().all(|&count| count > 100), "{proofs:?}");
}

#[test]
fn alpha_beta_leaves_a_move_that_it_refutes_as_its_budget_ends() {
    let catalogue = Catalogue::standard();
    let game = game(&catalogue, "hare-and-hounds");
    let mut board = game.board();
    board.play_all("b1-c2 e2-d1 c2-d2 d1-c2").unwrap();
    for nodes in 1..400 {
        let spec = format!("alphabeta:nodes={nodes}");
        let mut player = player(&catalogue, &game, &spec);
        check(&mut player, &board, &mut [0; 3], &spec);
    }
}
