// Any position of a game, with the solved value of each move and what an agent thinks.

import { button, byId, capital, counted, field, fillChips, make, offer, onSubmit } from "./dom.js";
import { listMoves, outcome } from "./moves.js";
import { inWords, kind, symbol } from "./overlay.js";
import { showReview } from "./review.js";
import { look, specText } from "./server.js";
import { showSetup } from "./setup.js";
import { match, startMatch, state, study, update } from "./state.js";
import { announce, table } from "./table.js";
import { order } from "./tasks.js";

/** @import { Move, Position, Value } from "./server.js" */

/** @param {AbortSignal} signal */
export async function showAnalysis(signal) {
  const played = match().moves;
  const { main, line, ply } = (match().study ??= { main: played, line: played, ply: played.length });
  const shown = line.slice(0, ply);
  const [position, end] = await Promise.all([look(state.game, shown, signal), look(state.game, line, signal)]);
  const goTo = (/** @type {number} */ target) => study(line, target, main);
  const onMove = (/** @type {Move} */ { text }) => (text === line[ply] ? goTo(ply + 1) : study([...shown, text], ply + 1, main));
  table.lay({ ...position, onMove });
  showSetup(position, true);
  listMoves(line, ply, goTo);
  showReview(end, null);

  offer("to-start", ply > 0 && (() => goTo(0)));
  offer("back", ply > 0 && (() => goTo(ply - 1)));
  offer("next", ply < line.length && (() => goTo(ply + 1)));
  offer("to-end", ply < line.length && (() => goTo(line.length)));
  const fork = line.findIndex((text, index) => text !== main[index]);
  offer("restore", fork >= 0 && (() => study(main, fork)));
  offer("take-over", !position.result && (() => takeOver(position)));
  onSubmit("pasting", "moves-problem", async () => study((await look(state.game, [field("pasted").value], signal)).moves));

  const next = ply < line.length ? ` Next comes ${line[ply]}.` : "";
  const where = ply > 0 ? `After move ${ply} of ${line.length}, ${line[ply - 1]}.` : "The start.";
  announce(position.result ? outcome(position, null) : `${capital(position.mover)} to move.`, where + next);
  byId("values-card").hidden = byId("thought-card").hidden = Boolean(position.result);
  if (!position.result) await Promise.all([showValues(position, signal), showThought(position, signal)]);
}

/** @param {Position} position */
function takeOver({ moves, side }) {
  startMatch(moves);
  update({ mode: "play", side });
  scrollTo(0, 0);
}

/**
 * Higher for a better move: the quickest win first, and the slowest loss before other losses.
 * @param {Move} move
 */
const rank = ({ value: [sign, plies] }) => sign * (1e6 - (plies ?? 0));

/**
 * Colours the legal moves as they are solved.
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function showValues({ moves, legal, mover }, signal) {
  const chips = new Map(legal.map((move) => [move, button(move.text, () => table.scene.onMove(move))]));
  for (const [move, chip] of chips) table.previewOn(chip, move);
  fillChips(byId("legal"), [...chips.values()]);
  for (const id of ["outlook", "tally", "solving"]) byId(id).replaceChildren();

  /** @param {{own: string, moves: Value[]}} solved */
  const colour = (solved) => {
    solved.moves.forEach((value, index) => {
      const move = legal[index];
      if (move.value) return;
      move.value = value;
      Object.assign(chips.get(move), { className: kind(value), textContent: `${move.text} ${symbol(value)}`, title: inWords(move) });
    });
    const tally = [1, 0, -1].map((sign) => {
      const [name, count] = [kind([sign, null]), solved.moves.filter((value) => value[0] === sign).length];
      return make("span", { className: name, hidden: count === 0 }, `${symbol([sign, null])} ${counted(count, name, sign < 0 ? "losses" : undefined)}`);
    });
    const left = legal.length - solved.moves.length;
    byId("tally").replaceChildren(...tally, left > 0 ? `${counted(left, "move")} unsolved` : "");
    byId("outlook").textContent = `With perfect play, a ${solved.own} for ${mover}.`;
    table.paint();
  };
  colour(await order({ task: "values" }, moves, { place: byId("solving"), label: "Solving…", signal, onPartial: colour }));
  const bestFirst = [...legal].sort((one, other) => rank(other) - rank(one));
  fillChips(byId("legal"), bestFirst.map((move) => chips.get(move)));
  // A chip that is sorted away from under the pointer is never told that the pointer has left.
  table.preview(null);
}

/**
 * @typedef {object} Thought
 * @property {string} chosen
 * @property {string | null} value
 * @property {number} nodes
 * @property {number | null} depth
 * @property {string[] | null} line
 * @property {{text: string, visits: number, value: string | null}[]} moves The best few.
 */

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function showThought({ moves, legal, mover }, signal) {
  const [agent, place] = [specText(state.agent), byId("thought")];
  place.replaceChildren();
  /** @type {Thought} */
  const thought = await order({ task: "think", agent }, moves, { place, label: `${agent} is thinking…`, signal });
  /**
   * @param {HTMLElement} element
   * @param {string} text
   */
  const previewing = (element, text) => {
    table.previewOn(element, legal.find((move) => move.text === text));
    return element;
  };
  const worth = thought.value ? `, which it rates for ${mover} as ${thought.value}` : "";
  place.append(previewing(make("p", {}, `${agent} would play `, make("b", {}, thought.chosen), `${worth}.`), thought.chosen));
  if (thought.line?.length > 1) {
    const effort = `It searched ${counted(thought.nodes, "node")}, to depth ${thought.depth}`;
    place.append(make("p", { className: "small" }, `${effort}, and expects ${thought.line.join(" ")}.`));
  }
  if (thought.moves.length === 0) return;
  /**
   * @param {"th" | "td"} tag
   * @param {string[]} texts
   */
  const row = (tag, texts) => make("tr", {}, ...texts.map((text) => make(tag, {}, text)));
  const rows = thought.moves.map(({ text, visits, value }) => previewing(row("td", [text, visits.toLocaleString("en"), value ?? "unknown"]), text));
  place.append(make("table", {}, row("th", ["move", "visits", "value"]), ...rows));
}
