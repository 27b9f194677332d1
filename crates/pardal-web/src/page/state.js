// All that the page shows follows from this, which is stored with the tab so that a reload keeps it.
// Only the person's own actions change a record, and whatever they replace goes onto the shelf.

import { menu } from "./server.js";

/** @import { Placed, Puzzle } from "./puzzle.js" */
/** @import { Line, Spec } from "./server.js" */

/** Stands for the person among the authors of moves. */
export const YOU = 0;

const MOST_KEPT = 100;

/**
 * A game against an agent.
 * @typedef {object} Match
 * @property {Spec} game
 * @property {Spec} agent
 * @property {number} side
 * @property {string} seed
 * @property {string} start
 * @property {string[]} moves
 * @property {(string | typeof YOU | null)[]} by Who made each: an agent, the person, or nobody if it was given.
 */

/**
 * An analysis.
 * @typedef {object} Study
 * @property {string} start
 * @property {string[]} main The game that was played or pasted.
 * @property {string[]} moves That, or a variation of it.
 * @property {number} ply How many of them are on the board.
 * @property {boolean} isOwn Whether `main` is more than a copy of the match.
 */

/** @typedef {{identity: string} & ({kind: "matches", record: Match} | {kind: "studies", record: Study})} Kept */

/**
 * @typedef {object} State
 * @property {string} mode
 * @property {string} chosen The identity of the game, which is the same however its spec is typed.
 * @property {Record<string, Match>} matches One for each identity.
 * @property {Record<string, Study>} studies
 * @property {Record<string, string>} options Those that each game's name last had.
 * @property {Kept[]} shelf
 * @property {boolean} isJustKept Whether the person has done nothing since the last of those was replaced.
 * @property {Puzzle} puzzle
 * @property {Puzzle[]} ownPuzzles
 * @property {Record<string, Placed[][]>} layouts For each puzzle, the pieces on it after each step.
 */

/**
 * @param {Pick<Match, "game" | "agent" | "side">} setting
 * @param {Line} line
 * @returns {Match}
 */
export function newMatch({ game, agent, side }, { start, moves } = { start: "", moves: [] }) {
  return { game, agent, side, seed: menu.seed ?? String(Math.floor(Math.random() * 1e9)), start, moves, by: moves.map(() => null) };
}

// The path differs with each start of the program, whose flags then count.
const KEY = location.pathname;

/** @type {State} */
export const state = JSON.parse(sessionStorage.getItem(KEY)) ?? {
  mode: "play",
  chosen: menu.identity,
  matches: { [menu.identity]: newMatch(menu, menu) },
  studies: {},
  options: Object.fromEntries([menu.game]),
  shelf: [],
  isJustKept: false,
  puzzle: { shape: menu.puzzles[0], pieces: "", spare: false },
  ownPuzzles: [],
  layouts: {},
};

/** The match in the chosen game. */
export const match = () => state.matches[state.chosen];

/** @param {Kept | false} kept */
function shelve(kept) {
  state.isJustKept = Boolean(kept);
  if (!kept) return;
  const text = JSON.stringify(kept);
  const shelf = [...state.shelf.filter((other) => JSON.stringify(other) !== text), kept];
  // Trying variations shelves many analyses, which must not push out a game.
  const oldest = shelf.filter(({ kind }) => kind === kept.kind).at(-MOST_KEPT - 1);
  state.shelf = shelf.filter((other) => other !== oldest);
}

/**
 * Plays this match in place of the chosen game's.
 * @param {Match} next
 */
export function openMatch(next) {
  const record = match();
  shelve((record.moves.length > 0 || record.start !== "") && { identity: state.chosen, kind: "matches", record });
  state.matches[state.chosen] = next;
  update({ mode: "play" });
}

/**
 * @param {string} text
 * @param {Match["by"][number]} author
 */
export function addMove(text, author) {
  const { moves, by } = match();
  Object.assign(match(), { moves: [...moves, text], by: [...by, author] });
  update({ isJustKept: state.isJustKept && author !== YOU });
}

/** @param {number} plies How many moves stay. */
export function takeBack(plies) {
  const { moves, by } = match();
  Object.assign(match(), { moves: moves.slice(0, plies), by: by.slice(0, plies) });
  update();
}

/** @type {(whole: string[], part: string[]) => boolean} */
const beginsWith = (whole, part) => part.every((text, index) => text === whole[index]);

/**
 * The moves of a study that the match does not have as well.
 * @param {Study} study
 */
export const ownLines = ({ main, moves, isOwn }) => [...(isOwn ? [main] : []), ...(beginsWith(main, moves) ? [] : [moves])];

/**
 * The study of a line, after so many of its moves.
 * @param {Line} line
 * @returns {Study}
 */
export const newStudy = ({ start, moves }, ply = moves.length, isOwn = false) => ({ start, main: moves, moves, ply, isOwn });

/**
 * Analyses this in place of the chosen game's study.
 * @param {Study} next
 */
export function openStudy(next) {
  const record = state.studies[state.chosen];
  const stays = (/** @type {string[]} */ line) => next.start === record.start && [next.main, next.moves].some((own) => beginsWith(own, line));
  const isLost = record && !ownLines(record).every(stays);
  shelve(isLost && { identity: state.chosen, kind: "studies", record });
  state.studies[state.chosen] = { ...next, isOwn: next.isOwn || Boolean(record?.isOwn && !isLost) };
  update({ mode: "analysis" });
}

/** @param {Kept} kept */
export function bringBack(kept) {
  Object.assign(state, { chosen: kept.identity, shelf: state.shelf.filter((other) => other !== kept) });
  if (kept.kind === "matches") openMatch(kept.record);
  else openStudy({ ...kept.record, isOwn: true });
  // Or else Undo would only ever swap the two.
  update({ isJustKept: false });
}

/** What the person has just replaced here, if anything. */
export function justKept() {
  const kept = state.isJustKept && state.shelf.at(-1);
  return kept && kept.identity === state.chosen && state.mode === { matches: "play", studies: "analysis" }[kept.kind] && kept;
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
