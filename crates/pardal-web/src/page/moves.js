// The list of a game's moves, and words for how it stands.

import { button, byId, capital, fillChips, offer } from "./dom.js";
import { lineText } from "./server.js";

/** @import { Line, Position } from "./server.js" */

/** @type {HTMLButtonElement[]} */
let chips = [];

/**
 * @param {string} id
 * @param {string | null} text
 */
function offerCopy(id, text) {
  offer(id, Boolean(text) && (() => navigator.clipboard.writeText(text).then(() => (byId("copied").textContent = `Copied: ${text}`))));
}

/**
 * @param {string[]} moves
 * @param {number} ply How many of them are on the board.
 * @param {(ply: number) => void} onChoose
 */
export function listMoves(moves, ply, onChoose) {
  chips = moves.map((text, index) => button(`${index + 1}. ${text}`, () => onChoose(index + 1)));
  if (ply > 0) chips[ply - 1].ariaCurrent = "true";
  fillChips(byId("moves"), chips, chips[Math.max(ply - 1, 0)]);
}

/** @param {Line} line */
export const offerMoves = (line) => offerCopy("copy", lineText(line));

/** @param {Position} position */
export const offerSetup = ({ setup }) => offerCopy("copy-setup", setup);

/** @param {{ply: number, remark: string}[]} blunders */
export function markBlunders(blunders) {
  for (const { ply, remark } of blunders) {
    const chip = chips[ply - 1];
    if (!chip.title) chip.append(" ??");
    Object.assign(chip, { className: "loss", title: capital(remark) });
  }
}

/**
 * Who has won a finished game, and why.
 * @param {Position} position
 * @param {number | null} reader The side that is called "you".
 */
export function outcome({ result: { winner, why }, roles }, reader) {
  if (winner === null) return `A draw: ${why}.`;
  if (reader === null) return `A win for ${roles[winner]}: ${why}.`;
  return `You ${winner === reader ? "win" : "lose"}: ${why}.`;
}
