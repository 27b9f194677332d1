// All that the page shows follows from this, which is stored with the tab so that a reload keeps it.

import { menu, specText } from "./server.js";

/** @import { Placed, Puzzle } from "./puzzle.js" */
/** @import { Spec } from "./server.js" */

/**
 * @typedef {object} Study
 * @property {string[]} main The game that was played or pasted.
 * @property {string[]} line That, or a variation of it.
 * @property {number} ply How many of its moves are on the board.
 */

/**
 * @typedef {object} Match
 * @property {string[]} moves
 * @property {number} given How many of them came before the person took over.
 * @property {string} seed
 * @property {Study | null} study
 */

/**
 * @typedef {object} State
 * @property {string} mode
 * @property {Spec} game
 * @property {Spec} agent
 * @property {number} side
 * @property {Record<string, Match>} matches One for each game, so that a look at another loses nothing.
 * @property {Puzzle} puzzle
 * @property {Record<string, Placed[][]>} layouts For each puzzle, the pieces on it after each step.
 */

/**
 * @param {string[]} moves
 * @returns {Match}
 */
const newMatch = (moves) => ({ moves, given: moves.length, seed: menu.seed ?? String(Math.floor(Math.random() * 1e9)), study: null });

// The path differs with each start of the program, whose flags then count.
const KEY = location.pathname;

/** @type {State} */
export const state = JSON.parse(sessionStorage.getItem(KEY)) ?? {
  mode: "play",
  game: menu.game,
  agent: menu.agent,
  side: menu.side,
  matches: { [specText(menu.game)]: newMatch(menu.moves) },
  puzzle: { shape: menu.puzzles[0], pieces: "", spare: false },
  layouts: {},
};

/** The match in the chosen game. */
export const match = () => (state.matches[specText(state.game)] ??= newMatch([]));

/** @param {string[]} moves */
export function startMatch(moves) {
  state.matches[specText(state.game)] = newMatch(moves);
}

/**
 * Changes the match's moves, after which the analysis opens on the new ones.
 * @param {string[]} moves
 */
export function recordMoves(moves) {
  Object.assign(match(), { moves, study: null });
}

/**
 * Opens the analysis of a game after so many of its moves.
 * @param {string[]} moves
 */
export function study(moves, ply = moves.length, main = moves) {
  match().study = { main, line: moves, ply };
  update({ mode: "analysis" });
}

let showing = new AbortController();

/** @type {(signal: AbortSignal) => unknown} */
let show;

/**
 * Has `shower` show the state, now and after each update. Its signal is aborted by the next.
 * @param {typeof show} shower
 */
export function watch(shower) {
  show = shower;
  update();
}

/** @param {Partial<State>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  showing.abort();
  showing = new AbortController();
  show(showing.signal);
  sessionStorage.setItem(KEY, JSON.stringify(state));
}
