//! One thread's depth-first search for whether the side on turn reaches its aim.

use pardal_core::cpu::{members, tuned};
use pardal_core::{Error, Result, Side};

use super::bounds::{Race, most_cells};
use super::graph::Graph;
use super::history::History;
use super::memo::Memo;
use super::notes::Notes;
use super::small::Small;
use crate::scanner::Scanner;
use crate::table::Table;
use crate::{Cells, MAX_CELLS, Move, Position, Touch, Win};

/// The rows of so many moves take 270 MB.
const MAX_MOVES: usize = 1 << 15;

/// A position with fewer moves than this is searched sooner than it is looked up.
const WORTH_A_MEMO: u32 = 5;

/// One with fewer than this is not worth a smaller graph.
const WORTH_A_GRAPH: u32 = 12;

const NODES_BETWEEN_LOOKS: u64 = 1 << 12;

/// The search was told to stop.
pub(super) struct Stopped;

/// What a position has besides its sets.
#[derive(Clone, Copy)]
struct Node {
    side: Side,
    /// Where cells decide: by how many the side must outdo the other from here on.
    need: i32,
    /// For each side, whether its first piece is still to come and has seeds of its own.
    is_fresh: [bool; 2],
    /// The sum of the shares of the pieces on the board.
    shares: u128,
    plies: u16,
}

/// The sets of one position of the line that is being searched.
#[derive(Default)]
struct Frame {
    /// The moves that fit, and whose pieces are at hand.
    live: Vec<u64>,
    /// Those that cover a seed; empty in a game without seeds.
    seeded: Vec<u64>,
    /// The legal moves, each with its cost above its bit.
    order: Vec<u64>,
}

/// What a thread keeps from one question to the next.
pub(super) struct Engine {
    memo: Memo,
    history: History,
    /// Each is at most half as large as the one before.
    graphs: Vec<Graph>,
    frames: Vec<Frame>,
}

/// What a search has done so far.
pub(super) struct Work<'a> {
    pub memo: &'a mut Memo,
    stop: &'a dyn Fn() -> bool,
    nodes: u64,
}

impl Work<'_> {
    /// Counts a position, and gives the number of those before it.
    #[inline(always)]
    pub fn count(&mut self) -> Result<u64, Stopped> {
        self.nodes += 1;
        match self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) && (self.stop)() {
            true => Err(Stopped),
            false => Ok(self.nodes - 1),
        }
    }

    #[inline(always)]
    pub fn remember(&mut self, name: u128, wins: bool, before: u64) {
        self.memo.put(name, wins, self.nodes - before);
    }
}

struct Search<'a> {
    table: &'a Table,
    notes: &'a Notes,
    work: Work<'a>,
    history: &'a mut History,
    /// Whether one graph has all the moves of the game. Its set then names a position better than the
    /// pieces do, since it leaves out the cells that no move can use.
    is_whole: bool,
    /// That of the graph in use, if it has one.
    race: Option<Box<Race>>,
    used: [[u8; 64]; 2],
    lists: [Vec<Move>; 2],
}

/// What a question is about.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub table: &'a Table,
    pub notes: &'a Notes,
    pub position: &'a Position,
}

impl Engine {
    pub fn new(memo_bytes: usize) -> Engine {
        Engine {
            memo: Memo::new(memo_bytes),
            history: History::default(),
            graphs: (0..16).map(|_| Graph::default()).collect(),
            frames: (0..MAX_CELLS + 20).map(|_| Frame::default()).collect(),
        }
    }

    /// Whether the side on turn gets at least `result`: 1 for a win, or 0 for a draw. `None` if it is stopped.
    pub fn reaches(
        &mut self,
        ground: Ground<'_>,
        result: i32,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<bool>> {
        self.at(ground, result, stop, |search, graphs, frames, node| {
            search.wins(graphs, frames, node).ok()
        })
    }

    /// The legal moves, the most promising first. Their order depends on the position alone.
    pub fn order(&mut self, ground: Ground<'_>) -> Result<Vec<Move>> {
        self.at(ground, 1, &|| false, |search, graphs, frames, node| {
            search.rank(&mut graphs[0], &mut frames[0], node);
            frames[0].order.sort_unstable();
            frames[0]
                .order
                .iter()
                .map(|&entry| graphs[0].moves[entry as u32 as usize])
                .collect()
        })
    }

    fn at<T>(
        &mut self,
        ground: Ground<'_>,
        result: i32,
        stop: &dyn Fn() -> bool,
        work: impl FnOnce(&mut Search<'_>, &mut [Graph], &mut [Frame], Node) -> T,
    ) -> Result<T> {
        let Ground {
            table,
            notes,
            position,
        } = ground;
        let (rules, state) = (&table.rules, &position.state);
        let (graph, frame) = (&mut self.graphs[0], &mut self.frames[0]);
        let anywhere = |side: Side, open, hand| {
            let mut moves = Vec::new();
            Scanner {
                open,
                seeds: table.grid.all,
                hand,
                ..state.scanner(table, side)
            }
            .list(&mut moves);
            moves
        };
        let is_whole = !rules.has_seeds()
            && !table.is_impartial
            && rules.copies <= Some(1)
            && table.placements.len() <= 128;
        let lists = Side::BOTH.map(|side| match is_whole {
            true => anywhere(side, table.grid.all, rules.hands[side.index()]),
            false => reachable(
                table,
                anywhere(side, state.open[side.index()], position.hand(side)),
                state.seeds[side.index()],
            ),
        });
        if lists[0].len() + lists[1].len() > MAX_MOVES {
            return Err(Error::unsolvable(format!(
                "the solver takes a position with at most {MAX_MOVES} placements that may yet be made"
            )));
        }
        if !is_whole || graph.words == 0 {
            graph.fill(table, notes, &lists);
        }
        frame.gather(graph, rules.has_seeds(), &lists, |side, chosen| {
            let own = state.scanner(table, side);
            [
                Scanner {
                    seeds: table.grid.all,
                    ..own
                }
                .admits(chosen),
                own.admits(chosen),
            ]
        });
        let [own, other] =
            [state.turn, state.turn.other()].map(|side| i32::from(state.covered[side.index()]));
        let node = Node {
            side: state.turn,
            need: if rules.win == Win::MostCells {
                result + other - own
            } else {
                0
            },
            plies: position.plies,
            is_fresh: state.covered.map(|count| count == 0 && rules.has_seeds()),
            shares: position.pieces(table).fold(0, |sum, (side, laid)| {
                sum.wrapping_add(notes.share(side, laid))
            }),
        };
        let mut search = Search {
            table,
            notes,
            work: Work {
                memo: &mut self.memo,
                stop,
                nodes: 0,
            },
            history: &mut self.history,
            is_whole,
            race: None,
            used: position.used,
            lists,
        };
        search.race = search.race_in(graph, frame);
        Ok(work(&mut search, &mut self.graphs, &mut self.frames, node))
    }
}

/// Those of one side's `moves` that cover a seed, or may come to.
fn reachable(table: &Table, mut moves: Vec<Move>, seeds: Cells) -> Vec<Move> {
    let (mut seeds, mut before) = (seeds, Cells::NONE);
    while table.rules.has_seeds() && seeds != before {
        before = seeds;
        for own in moves.iter().map(|&chosen| table.of(chosen)) {
            seeds = if own.cells.meets(seeds) {
                seeds | own.seeds & !own.barred
            } else {
                seeds
            };
        }
    }
    moves.retain(|&chosen| table.of(chosen).cells.meets(seeds));
    moves
}

impl Frame {
    /// Fills the sets for the graph of these `lists`. `judge` says whether a move is live, and seeded.
    fn gather(
        &mut self,
        graph: &Graph,
        has_seeds: bool,
        lists: &[Vec<Move>; 2],
        mut judge: impl FnMut(Side, Move) -> [bool; 2],
    ) {
        self.live.clear();
        self.live.resize(graph.words, 0);
        self.seeded.clear();
        self.seeded.resize(graph.words * usize::from(has_seeds), 0);
        for (side, list) in Side::BOTH.into_iter().zip(lists) {
            for (bit, &chosen) in (64 * graph.sides[side.index()].start..).zip(list) {
                for (set, is_in) in [&mut self.live, &mut self.seeded]
                    .into_iter()
                    .zip(judge(side, chosen))
                {
                    set.get_mut(bit / 64)
                        .into_iter()
                        .for_each(|word| *word |= u64::from(is_in) << (bit % 64));
                }
            }
        }
    }

    #[inline(always)]
    fn legal(&self, word: usize) -> u64 {
        self.live[word] & self.seeded.get(word).unwrap_or(&!0)
    }

    #[inline(always)]
    fn count(&self, graph: &Graph, side: Side) -> u32 {
        graph.sides[side.index()]
            .clone()
            .map(|word| self.legal(word).count_ones())
            .sum()
    }
}

impl Search<'_> {
    fn race_in(&self, graph: &mut Graph, frame: &Frame) -> Option<Box<Race>> {
        let rules = &self.table.rules;
        let is_race = rules.win == Win::LastMove
            && rules.copies.is_none()
            && !rules.has_seeds()
            && graph.sides == [0..1, 1..2];
        is_race.then(|| Box::new(Race::new(self.table, self.notes, graph, &frame.live)))
    }

    /// The position is that of the first frame, in the first graph.
    fn wins(
        &mut self,
        graphs: &mut [Graph],
        frames: &mut [Frame],
        node: Node,
    ) -> Result<bool, Stopped> {
        tuned(
            #[inline(always)]
            |_| {
                let (graph, frame, side) = (&graphs[0], &mut frames[0], node.side);
                let count = frame.count(graph, side);
                match self.table.rules.win {
                    Win::MostCells if count == 0 && frame.count(graph, side.other()) == 0 => {
                        return Ok(node.need <= 0);
                    }
                    Win::MostCells if count == 0 => {
                        // It can never move again.
                        frame.live[graph.sides[side.index()].clone()].fill(0);
                        return Ok(!self.wins(
                            graphs,
                            frames,
                            Node {
                                side: side.other(),
                                need: 1 - node.need,
                                ..node
                            },
                        )?);
                    }
                    Win::MostCells
                        if node.need > 0
                            && most_cells(self.table, graph, &frame.live, side) < node.need =>
                    {
                        return Ok(false);
                    }
                    Win::MostCells
                        if node.need <= 0
                            && most_cells(self.table, graph, &frame.live, side.other())
                                <= -node.need =>
                    {
                        return Ok(true);
                    }
                    win if count == 0 => return Ok(win == Win::Misere),
                    _ => {}
                }
                let (name, before) = (
                    (count >= WORTH_A_MEMO).then(|| self.name(&frame.live, node)),
                    self.work.count()?,
                );
                if let Some(wins) = name.and_then(|name| self.work.memo.get(name)) {
                    return Ok(wins);
                }
                let needed = |words: &std::ops::Range<usize>| {
                    frame.live[words.clone()]
                        .iter()
                        .map(|word| word.count_ones() as usize)
                        .sum::<usize>()
                        .div_ceil(64)
                        .max(1)
                };
                let is_wasteful = || {
                    !self.is_whole
                        && count >= WORTH_A_GRAPH
                        && 2 * (needed(&graph.sides[0]) + needed(&graph.sides[1]))
                            <= graph.sides[0].len() + graph.sides[1].len()
                };
                let wins = match is_wasteful() {
                    _ if count <= 64 && Small::suits(self.table) => {
                        self.lists[0].clear();
                        for (moves, &live) in graph.moves.chunks(64).zip(&frame.live) {
                            self.lists[0].extend(members(live).map(|bit| moves[bit]));
                        }
                        Small::solve(self.table, self.notes, &self.lists[0], &mut self.work)?
                    }
                    true => self.in_a_smaller_graph(graphs, frames, node)?,
                    false => self.try_moves(graphs, frames, node)?,
                };
                name.inspect(|&name| self.work.remember(name, wins, before));
                Ok(wins)
            },
        )
    }

    #[inline(always)]
    fn name(&self, live: &[u64], node: Node) -> u128 {
        let side = node.side.index() as u64 * u64::from(!self.table.is_impartial);
        let small = (node.need as u64) << 3
            | u64::from(node.is_fresh[0]) << 2
            | u64::from(node.is_fresh[1]) << 1
            | side;
        // Never 0, which stands for an empty entry.
        let rest = (u128::from(small) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        rest ^ if self.is_whole {
            pardal_core::digest(live.iter().copied())
        } else {
            node.shares
        }
    }

    #[inline(never)]
    fn in_a_smaller_graph(
        &mut self,
        graphs: &mut [Graph],
        frames: &mut [Frame],
        node: Node,
    ) -> Result<bool, Stopped> {
        let (([large], graphs), ([frame], frames)) = (
            graphs.split_first_chunk_mut().expect("graphs halve"),
            frames.split_first_chunk_mut().expect("a game ends"),
        );
        let bits = |side: usize| {
            large.sides[side]
                .clone()
                .flat_map(|word| members(frame.live[word]).map(move |bit| 64 * word + bit))
        };
        for (side, list) in self.lists.iter_mut().enumerate() {
            list.clear();
            if side == 0 || !self.table.is_impartial {
                list.extend(bits(side).map(|bit| large.moves[bit]));
            }
        }
        graphs[0].fill(self.table, self.notes, &self.lists);
        let mut old = bits(0).chain(bits(1));
        frames[0].gather(&graphs[0], !frame.seeded.is_empty(), &self.lists, |_, _| {
            [
                true,
                old.next()
                    .is_some_and(|bit| frame.legal(bit / 64) >> (bit % 64) & 1 == 1),
            ]
        });
        let race = self.race_in(&mut graphs[0], &frames[0]);
        let outer = std::mem::replace(&mut self.race, race);
        let wins = tuned(
            #[inline(always)]
            |_| self.try_moves(graphs, frames, node),
        );
        self.race = outer;
        wins
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        graphs: &mut [Graph],
        frames: &mut [Frame],
        node: Node,
    ) -> Result<bool, Stopped> {
        let (frame, later) = frames.split_first_mut().expect("a game ends");
        self.rank(&mut graphs[0], frame, node);
        let biases = self.history.at(node.plies, self.table.placements.len());
        for entry in frame
            .order
            .iter_mut()
            .filter(|entry| ![WINS, LOSES].contains(&(**entry >> 32)))
        {
            *entry = entry.wrapping_add_signed(
                i64::from(biases[graphs[0].moves[*entry as u32 as usize].0 as usize]) << 32,
            );
        }
        for tried in 0..frame.order.len() {
            // Most positions are won by their first move, or not at all.
            match tried {
                0 => {
                    let best = (0..frame.order.len()).min_by_key(|&index| frame.order[index]);
                    frame.order.swap(0, best.unwrap_or(0));
                }
                1 => frame.order[1..].sort_unstable(),
                _ => {}
            }
            let (cost, bit) = (frame.order[tried] >> 32, frame.order[tried] as u32 as usize);
            if cost == WINS || cost == LOSES {
                return Ok(cost == WINS);
            }
            let (next, copy) = self.play(&graphs[0], frame, &mut later[0], node, bit);
            let other_wins = self.wins(graphs, later, next);
            copy.inspect(|&[holder, piece]| self.used[holder][piece] -= 1);
            let wins = !other_wins?;
            self.history.learn(node.plies, graphs[0].moves[bit], wins);
            if wins {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fills `next` with the position after a move that has a row. Also gives the count that it raised.
    #[inline(always)]
    fn play(
        &mut self,
        graph: &Graph,
        frame: &Frame,
        next: &mut Frame,
        node: Node,
        bit: usize,
    ) -> (Node, Option<[usize; 2]>) {
        let (rules, side, own) = (
            &self.table.rules,
            node.side,
            self.table.of(graph.moves[bit]),
        );
        let (kept, rest) = graph.rows[graph.places[bit] as usize..].split_at(graph.words);
        let (gained, share) = rest.split_at(frame.seeded.len());
        next.live.clear();
        next.live
            .extend(frame.live.iter().zip(kept).map(|(live, kept)| live & kept));
        next.seeded.clear();
        next.seeded.extend(
            frame
                .seeded
                .iter()
                .zip(gained)
                .map(|(seeded, gained)| seeded | gained),
        );
        let mut is_fresh = node.is_fresh;
        if std::mem::take(&mut is_fresh[side.index()]) {
            let words = graph.sides[side.index()].clone();
            next.seeded[words.clone()].copy_from_slice(&gained[words]);
        }
        let copy = (rules.copies > Some(1)).then(|| [rules.holder(side), own.piece.into()]);
        if let Some([holder, piece]) = copy {
            self.used[holder][piece] += 1;
            if rules.copies == Some(self.used[holder][piece]) {
                next.live
                    .iter_mut()
                    .zip(graph.users(Graph::piece(self.table, side, own.piece)))
                    .for_each(|(live, users)| *live &= !users);
            }
        }
        let node = Node {
            side: side.other(),
            need: if rules.win == Win::MostCells {
                1 - node.need + i32::from(own.size)
            } else {
                0
            },
            is_fresh,
            plies: node.plies + 1,
            shares: node
                .shares
                .wrapping_add(u128::from(share[1]) << 64 | u128::from(share[0])),
        };
        (node, copy)
    }

    /// Lists the legal moves with their costs.
    #[inline(always)]
    fn rank(&mut self, graph: &mut Graph, frame: &mut Frame, node: Node) {
        let (table, side, rules) = (self.table, node.side, &self.table.rules);
        let [own, other] = [side, side.other()].map(|side| graph.sides[side.index()].clone());
        frame.order.clear();
        for word in own.clone() {
            for bit in members(frame.legal(word)).map(|bit| 64 * word + bit) {
                let place = graph.place(table, self.notes, side, bit);
                let (kept, gained) = graph.rows[place..].split_at(graph.words);
                let replies = other
                    .clone()
                    .map(|word| (frame.legal(word) & kept[word]).count_ones() as i32)
                    .sum::<i32>();
                let gains = |word: usize| {
                    if rules.touch == Touch::Corner {
                        frame.live[word] & gained[word]
                    } else {
                        0
                    }
                };
                let mine = || {
                    own.clone()
                        .map(|word| {
                            ((frame.legal(word) | gains(word)) & kept[word]).count_ones() as i32
                        })
                        .sum::<i32>()
                };
                let cost = match (&self.race, rules.win) {
                    (Some(race), _) => match race.judge(
                        [frame.live[0] & kept[0], frame.live[1] & kept[1]],
                        side.other().index(),
                    ) {
                        (_, Some(true)) => LOSES,
                        (_, Some(false)) => WINS,
                        (lead, None) => cost(4 * lead + replies - mine()),
                    },
                    (_, Win::LastMove) if replies == 0 => WINS,
                    (_, Win::Misere) if replies == 0 => LOSES,
                    (_, Win::MostCells) => {
                        cost(replies - mine() - 30 * i32::from(table.of(graph.moves[bit]).size))
                    }
                    _ if table.is_impartial => cost(((replies as f32).to_bits() >> 18) as i32),
                    (_, Win::Misere) => cost(replies + mine()),
                    _ => cost(replies - mine()),
                };
                frame.order.push(cost << 32 | bit as u64);
            }
        }
    }
}

/// The costs of moves whose results are known.
const WINS: u64 = 0;
const LOSES: u64 = u32::MAX as u64;

#[inline(always)]
fn cost(guess: i32) -> u64 {
    (i64::from(guess) + (1 << 31)) as u64
}
