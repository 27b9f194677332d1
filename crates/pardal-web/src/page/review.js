// Shows the move that decided a game, beside a better one.

import { button, byId, make, makeSvg } from "./dom.js";
import { markBlunders } from "./moves.js";
import { BoardDrawing } from "./outline.js";
import { Overlay } from "./overlay.js";
import { lineText, look } from "./server.js";
import { match, newMatch, newStudy, openMatch, openStudy, state } from "./state.js";
import { order } from "./tasks.js";
import { drawPiece } from "./tray.js";

/** @import { Line, Position } from "./server.js" */

/** @typedef {{ply: number, better: string, remark: string}} Blunder */

/**
 * @typedef {object} Findings
 * @property {string} conclusion
 * @property {string[]} toldTo The same for each side, which it calls "you".
 * @property {number} from
 * @property {Blunder[]} blunders
 * @property {Blunder | null} hastening
 * @property {number | null} favoured The side that could not have lost.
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
export function showReview(end, reader) {
  const [{ moves, result }, subject] = [end, `${state.chosen} ${lineText(end)}`];
  if (current?.subject !== subject) {
    hideReview();
    current = { subject, work: new AbortController() };
    const start = () => review(end, null);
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
  const change = button("Play the other side", () => openMatch(newMatch({ ...match(), side: found.favoured })));
  byId("suggestion")?.replaceChildren(...(found.favoured === 1 - reader && reader !== null ? [change] : []));
}

/**
 * @param {Line} line
 * @param {number | null} from The first ply to judge, if not the first that is quick to solve.
 */
async function review(line, from) {
  const [{ start, moves }, place, { signal }] = [line, byId("review"), current.work];
  const label = from ? `Solving move ${from}. Each earlier one takes longer, up to hours…` : "Reviewing the game…";
  /** @type {Findings} */
  const found = await order({ task: "review", from }, line, { place, label, signal });
  // Only the last blunder decided the game, and the later moves are by far the quicker to solve.
  if (from > 1 && found.blunders.length === 0) return review(line, from - 1);
  current.found = found;
  place.append(make("p", { id: "conclusion" }), make("div", { id: "suggestion", className: "row" }));
  tell();
  const last = found.blunders.at(-1) ?? found.hastening;
  if (last) {
    const before = await look(match().game, { start, moves: moves.slice(0, last.ply - 1) }, signal).catch((error) => {
      // The next try then starts it again.
      if (!signal.aborted) current = null;
      throw error;
    });
    const boards = [figure(before, moves[last.ply - 1], "Played", "loss"), figure(before, last.better, "Better", "win")];
    place.append(make("div", { className: "pair" }, ...boards), button(`Analyse move ${last.ply}`, () => analyse(line, last.ply)));
  } else if (found.from > 1) {
    place.append(button("Review the earlier moves", () => review(line, found.from - 1)));
  }
}

/**
 * @param {Line} line
 * @param {number} ply
 */
function analyse(line, ply) {
  openStudy({ ...(state.mode === "analysis" ? state.studies[state.chosen] : newStudy(line)), ply: ply - 1 });
  scrollTo(0, 0);
}

/**
 * @param {Position} position
 * @param {string} text One of its legal moves.
 * @param {string} caption
 * @param {string} tone
 */
function figure({ outline, marks, legal, tray }, text, caption, tone) {
  const [svg, move] = [makeSvg(), legal.find((one) => one.text === text)];
  const picked = move.to.length === 0 && tray?.hands[0].pieces.find((piece) => piece.name === text);
  if (picked) drawPiece(svg, picked.squares, picked.mark[1]);
  else {
    const drawing = new BoardDrawing(svg, outline);
    drawing.draw(marks);
    new Overlay(drawing).move(move, tone);
  }
  return make("figure", { className: tone }, svg, make("figcaption", {}, `${caption}: ${text}`));
}
