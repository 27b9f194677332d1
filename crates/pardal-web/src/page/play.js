// A game against an agent.

import { byId, field, make, offer, onSubmit } from "./dom.js";
import { listMoves, offerMoves, offerSetup, outcome } from "./moves.js";
import { hideReview, showReview } from "./review.js";
import { look, read, specText, whyNot } from "./server.js";
import { showSetup } from "./setup.js";
import { YOU, addMove, bringBack, justKept, match, newMatch, newStudy, openMatch, openStudy, takeBack } from "./state.js";
import { announce, showHint, table } from "./table.js";
import { order } from "./tasks.js";

/** @import { Position } from "./server.js" */

/** An agent waits so long, so that the person sees the board before its reply. */
const PAUSE_MS = 250;

/** @param {AbortSignal} signal */
export async function showPlay(signal) {
  const { game, side, by } = match();
  offer("new-game", () => openMatch(newMatch(match())));
  offerMoves(match());
  const position = await look(game, match(), signal);
  const { moves, sides, result } = position;
  const isMine = !result && position.side === side;
  const onMove = (/** @type {{text: string}} */ { text }) => addMove(text, YOU);
  table.lay({ ...position, reader: side, legal: isMine ? position.legal : [], onMove, whyNot: (text) => whyNot(game, position, text) });
  showSetup(position);
  offerSetup(position);
  listMoves(moves, moves.length, (ply) => openStudy(newStudy(position, ply)));
  const [lastOwn, kept] = [by.findLastIndex((author, ply) => author === YOU && sides[ply] === side), justKept()];
  offer("undo", kept ? () => bringBack(kept) : lastOwn >= 0 && (() => takeBack(lastOwn)));
  offer("hint", isMine && (() => hint(position, signal)));
  onSubmit("typing", "moves-problem", async () => {
    if (!isMine) throw new Error(result ? "the game is over" : "it is not your move");
    const after = await read(game, position, field("typed").value, signal);
    if (after.illegal) throw new Error(`\`${after.illegal.text}\` is illegal: ${after.illegal.reason}`);
    if (after.moves.length !== moves.length + 1 || after.start !== position.start) throw new Error("type one move, with no spaces in it");
    field("typed").value = "";
    addMove(after.moves.at(-1), YOU);
  });

  if (result) return showEnd(position);
  hideReview();
  if (isMine) {
    const reply = moves.slice(by.findLastIndex((author) => author !== by.at(-1)) + 1);
    const again = sides.at(-1) === side ? " again" : "";
    return announce(`Your move${again}, as ${position.mover}.`, by.at(-1) ? `${by.at(-1)} played ${reply.join(", ")}.` : "");
  }
  const agent = specText(match().agent);
  announce(`${agent} to move, as ${position.mover}.`);
  const thinking = order({ task: "think", agent }, position, { place: byId("aside"), label: "Thinking…", signal });
  const [{ chosen }] = await Promise.all([thinking, new Promise((resolve) => setTimeout(resolve, PAUSE_MS))]);
  signal.throwIfAborted();
  addMove(chosen, agent);
}

/** @param {Position} position */
function showEnd(position) {
  const [{ moves, sides, result }, { side, by }] = [position, match()];
  // After a change of side in mid-game, neither side is "you".
  const isYours = (/** @type {number} */ own) => by.every((author, ply) => author === null || (author === YOU) === (sides[ply] === own));
  const reader = [side, 1 - side].find(isYours) ?? null;
  const tone = result.winner === reader ? "win" : "loss";
  const toReview = make("button", { id: "to-review", onclick: () => byId("review-card").scrollIntoView() }, "See why");
  const aside = moves.length > 0 ? make("p", { className: "task" }, `The last move was ${moves.at(-1)}.`, toReview) : "";
  announce(outcome(position, reader), aside, result.winner === null || reader === null ? "" : tone);
  showReview(position, reader);
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function hint(position, signal) {
  offer("hint", null);
  const { chosen, outlook } = await order({ task: "hint" }, position, { place: byId("aside"), label: "Looking for a hint…", signal });
  const move = position.legal.find(({ text }) => text === chosen);
  const show = () => showHint(move, `${chosen}. ${outlook}`, "Play it");
  offer("hint", show);
  show();
}
