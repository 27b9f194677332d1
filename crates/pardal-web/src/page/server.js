// Asks the program, which alone knows the rules. api.rs answers.

/** @import { Mark, Outline } from "./outline.js" */

/** @typedef {[sign: number, plies: number | null]} Value For the side that moves: 1, 0 or -1, and how far the end is. */

/**
 * A move, by what it does to the board's cells.
 * @typedef {object} Move
 * @property {string} text
 * @property {Mark} mark What it puts on the cells `to`.
 * @property {number | null} from
 * @property {number[]} to
 * @property {Value} [value] Once an analysis has solved it.
 */

/** @typedef {{name: string, mark: Mark, squares: number[][], left: number | null}} Piece */

/**
 * @typedef {object} Tray
 * @property {number} turns 8 if pieces may be flipped, 4 if only turned, and else 1.
 * @property {{name: string, side: number | null, isOnTurn: boolean, pieces: Piece[]}[]} hands
 * @property {string[]} [notes] What the hands do not show.
 */

/** @typedef {{start: string, moves: string[]}} Line Moves, after a setup or else from the game's start. */

/**
 * @typedef {object} Position
 * @property {string} identity That of the game.
 * @property {string[]} rules
 * @property {string[]} roles
 * @property {Outline} outline
 * @property {Mark[]} marks
 * @property {string[]} notes
 * @property {Tray | null} tray Null in a game without pieces to lay.
 * @property {string | null} setup The position as one word.
 * @property {string} start
 * @property {string[]} moves Those that led here.
 * @property {number[]} sides Who made each of them.
 * @property {Move[]} latest The moves of the latest turn.
 * @property {number} side The side on turn.
 * @property {string} mover
 * @property {Move[]} legal
 * @property {{winner: number | null, why: string} | null} result
 */

/** @typedef {{name: string, label: string, summary: string, options: [key: string, preset: string, summary: string][]}} Manual */

/** @typedef {[name: string, options: string]} Spec */

/**
 * @typedef {object} Menu
 * @property {Manual[]} games
 * @property {Manual[]} agents
 * @property {string[]} puzzles
 * @property {Spec} game This and the rest come from the command line.
 * @property {Spec} agent
 * @property {number} side
 * @property {string} identity
 * @property {string} start
 * @property {string[]} moves
 * @property {string | null} seed
 */

/** The program has answered, and would refuse again. */
export class Refusal extends Error {}

/**
 * The answer, or an error with the reason for a refusal.
 * @param {string} question
 * @param {unknown} body
 * @param {AbortSignal} [signal] Once it is aborted the answer is dropped.
 */
export async function ask(question, body, signal) {
  // A stop has to arrive even if the page is closing.
  const request = { method: "POST", body: JSON.stringify(body), keepalive: question === "stop" };
  const response = await fetch(question, request).catch(() => {
    throw new Error("Pardal does not answer. Is `pardal play --web` still running in the terminal? This page needs it");
  });
  const text = await response.text();
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(text);
  return JSON.parse(text);
}

/** @param {Spec} spec */
export const specText = ([name, options]) => (options ? `${name}:${options}` : name);

/** @param {Line} line */
export const lineText = ({ start, moves }) => [start, ...moves].join(" ").trim();

/**
 * @param {Spec} game
 * @param {Line} line
 * @param {AbortSignal} [signal]
 * @returns {Promise<Position>}
 */
export const look = (game, line, signal) => ask("position", { game: specText(game), moves: lineText(line) }, signal);

/**
 * A line with what a person wrote after it, as far as that is legal.
 * @param {Spec} game
 * @param {Line} line
 * @param {string} text
 * @param {AbortSignal} [signal]
 * @returns {Promise<Line & {illegal: {text: string, reason: string, isMove: boolean} | null}>}
 */
export const read = (game, line, text, signal) => ask("read", { game: specText(game), moves: `${lineText(line)} ${text}` }, signal);

/** @type {(game: Spec, line: Line, text: string) => Promise<string>} Why a move is illegal. */
export const whyNot = async (game, line, text) => (await read(game, line, text)).illegal?.reason ?? "";

/** @type {Menu} */
export const menu = await ask("menu", null);
