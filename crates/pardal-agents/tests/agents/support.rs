//! Games, agents and positions for the tests.

use pardal_agents::BuiltIn;
use pardal_core::{AgentHandle, Board, Game, GameHandle, Options, Rng, Side, Spec};
use pardal_leopards::{Hunt, Variant as HuntVariant};
use pardal_pentomino::{Pentomino, Variant};

/// A game, and a way to make agents for it.
pub struct Table {
    pub game: GameHandle,
    pub agent: Box<dyn Fn(&str) -> AgentHandle>,
}

pub fn table<G: Game + Clone + std::fmt::Debug>(game: G) -> Table {
    Table {
        game: GameHandle::new(&format!("{game:?}"), game.clone(), None),
        agent: Box::new(move |text| {
            let spec = Spec::parse(text).unwrap();
            let kind = BuiltIn::ALL
                .iter()
                .find(|kind| kind.manual().name == spec.name())
                .unwrap();
            kind.configure(&game, &mut Options::new(&spec, kind.manual()).unwrap())
                .unwrap()
        }),
    }
}

pub fn all_games(grid: &str) -> Vec<Table> {
    let placing = Variant::ALL
        .iter()
        .map(|&variant| table(Pentomino::new(variant, grid.parse().unwrap())));
    placing
        .chain(
            HuntVariant::ALL
                .iter()
                .map(|&variant| table(Hunt::standard(variant))),
        )
        .collect()
}

/// The unfinished positions of seeded random games.
pub fn boards(game: &GameHandle, games: u64) -> impl Iterator<Item = Board> {
    (0..games).flat_map(|seed| {
        let mut rng = Rng::new(seed);
        let boards = std::iter::successors(Some(game.board()), move |board| {
            let mut next = board.clone();
            next.play_random(&mut rng).then_some(next)
        });
        boards.filter(|board| board.outcome().is_none())
    })
}

pub fn answer(agent: &AgentHandle, board: &Board, seed: u64) -> Board {
    let (mut player, mut board) = (agent.player(), board.clone());
    player.begin(&board, board.turn(), seed);
    player.play(&mut board).unwrap();
    board
}

pub fn successors(board: &Board) -> impl Iterator<Item = Board> {
    board.legal_moves().into_iter().map(|text| {
        let mut next = board.clone();
        next.play(&text).unwrap();
        next
    })
}

pub fn is_won_by(board: &Board, side: Side) -> bool {
    board
        .outcome()
        .is_some_and(|outcome| outcome.winner == Some(side))
}

pub fn lets_win(board: &Board, side: Side) -> bool {
    board.turn().side() == side && successors(board).any(|next| is_won_by(&next, side))
}

/// Plays a game with a new player in each seat, and gives its last board.
pub fn play_game(game: &GameHandle, agents: [&AgentHandle; 2], seed: u64) -> Board {
    let mut board = game.board();
    let mut players = agents.map(AgentHandle::player);
    for side in Side::BOTH {
        players[side.index()].begin(&board, side.into(), 2 * seed + side.index() as u64);
    }
    while players[board.turn().side().index()]
        .play(&mut board)
        .unwrap()
        .is_none()
    {}
    board
}
