// Shows the move that decided a game, beside a better one.

import { button, byId, make, makeSvg } from "./dom.js";
import { markBlunders } from "./moves.js";
import { BoardDrawing } from "./outline.js";
import { Overlay } from "./overlay.js";
import { look } from "./server.js";
import { match, state, study } from "./state.js";
import { order } from "./tasks.js";

/** @import { Position } from "./server.js" */

/** @typedef {{ply: number, better: string, remark: string}} Blunder */

/**
 * @typedef {object} Findings
 * @property {string} conclusion
 * @property {string[]} toldTo The same for each side, which it calls "you".
 * @property {number} from
 * @property {Blunder[]} blunders
 */

/**
 * A review may have taken hours. It outlasts the steps through its game and a change of mode, so it has a signal of its own.
 * @type {{subject: string, work: AbortController, reader?: number | null, found?: Findings} | null}
 */
let current = null;

export function hideReview() {
  current?.work.abort();
  current = null;
  byId("review-card").hidden = true;
}

/**
 * Reviews a finished game, and offers to review any other.
 * @param {Position} end
 * @param {number | null} reader The side that is called "you".
 */
export function showReview({ moves, result }, reader) {
  const subject = JSON.stringify([state.game, moves]);
  if (current?.subject !== subject) {
    hideReview();
    current = { subject, work: new AbortController() };
    const start = () => review(moves, null);
    byId("review").replaceChildren(...(result ? [] : [button("Review the moves so far", start)]));
    if (result) start();
  }
  byId("review-card").hidden = moves.length === 0;
  current.reader = reader;
  tell();
}

function tell() {
  const { found, reader } = current;
  if (!found) return;
  markBlunders(found.blunders);
  byId("conclusion")?.replaceChildren(reader === null ? found.conclusion : found.toldTo[reader]);
}

/**
 * @param {string[]} moves
 * @param {number | null} from The first ply to judge, if not the first that is quick to solve.
 */
async function review(moves, from) {
  const [place, { signal }] = [byId("review"), current.work];
  const label = from ? `Solving move ${from}. Each earlier one takes longer, up to hours…` : "Reviewing the game…";
  /** @type {Findings} */
  const found = await order({ task: "review", from }, moves, { place, label, signal });
  // Only the last blunder decided the game, and the later moves are by far the quicker to solve.
  if (from > 1 && found.blunders.length === 0) return review(moves, from - 1);
  current.found = found;
  place.append(make("p", { id: "conclusion" }));
  tell();
  const last = found.blunders.at(-1);
  if (last) {
    const before = await look(state.game, moves.slice(0, last.ply - 1), signal);
    const boards = [figure(before, moves[last.ply - 1], "Played", "loss"), figure(before, last.better, "Better", "win")];
    place.append(make("div", { className: "pair" }, ...boards), button(`Analyse move ${last.ply}`, () => analyse(moves, last.ply)));
  } else if (found.from > 1) {
    place.append(button("Review the earlier moves", () => review(moves, found.from - 1)));
  }
}

/**
 * @param {string[]} moves
 * @param {number} ply
 */
function analyse(moves, ply) {
  study(moves, ply - 1, state.mode === "analysis" ? match().study.main : moves);
  scrollTo(0, 0);
}

/**
 * @param {Position} position
 * @param {string} text One of its legal moves.
 * @param {string} caption
 * @param {string} tone
 */
function figure({ outline, marks, legal }, text, caption, tone) {
  const [svg, move] = [makeSvg(), legal.find((one) => one.text === text)];
  const drawing = new BoardDrawing(svg, outline);
  drawing.draw(marks);
  new Overlay(drawing).move(move, tone);
  return make("figure", { className: tone }, svg, make("figcaption", {}, `${caption}: ${text}`));
}
