// A game against an agent.

import { byId, field, make, offer, onSubmit } from "./dom.js";
import { listMoves, outcome } from "./moves.js";
import { hideReview, showReview } from "./review.js";
import { look, specText } from "./server.js";
import { showSetup } from "./setup.js";
import { match, recordMoves, startMatch, state, study, update } from "./state.js";
import { announce, showHint, table } from "./table.js";
import { order } from "./tasks.js";

/** @import { Position } from "./server.js" */

/** An agent waits so long, so that the person sees the board before its reply. */
const PAUSE_MS = 250;

/** @param {string[]} moves */
function setMoves(moves) {
  recordMoves(moves);
  update();
}

/** @param {AbortSignal} signal */
export async function showPlay(signal) {
  offer("new-game", () => {
    startMatch([]);
    update();
  });
  const position = await look(state.game, match().moves, signal);
  const { moves, sides, result, latest } = position;
  const isMine = !result && position.side === state.side;
  const play = (/** @type {{text: string}} */ move) => setMoves([...moves, move.text]);
  const lastOwn = sides.lastIndexOf(state.side);
  const hasMoved = lastOwn >= match().given;
  table.lay({ ...position, legal: isMine ? position.legal : [], onMove: play });
  showSetup(position, hasMoved);
  listMoves(moves, moves.length, (ply) => study(moves, ply));
  offer("undo", hasMoved && (() => setMoves(moves.slice(0, lastOwn))));
  offer("hint", isMine && (() => hint(position, signal)));
  onSubmit("typing", "moves-problem", async () => {
    if (!isMine) throw new Error(result ? "the game is over" : "it is not your move");
    const after = await look(state.game, [...moves, field("typed").value], signal);
    if (after.moves.length !== moves.length + 1) throw new Error("type one move, with no spaces in it");
    field("typed").value = "";
    setMoves(after.moves);
  });

  const agent = specText(state.agent);
  if (result) {
    const tone = result.winner === state.side ? "win" : "loss";
    const toReview = make("button", { id: "to-review", onclick: () => byId("review-card").scrollIntoView() }, "See why");
    const aside = make("p", { className: "task" }, latest ? `The last move was ${latest.text}.` : "", toReview);
    announce(outcome(position, state.side), aside, result.winner === null ? "" : tone);
    return showReview(position, state.side);
  }
  hideReview();
  if (isMine) {
    const reply = moves.slice(Math.max(lastOwn + 1, match().given));
    return announce(`Your move, as ${position.mover}.`, reply.length > 0 ? `${agent} played ${reply.join(", ")}.` : "");
  }
  announce(`${agent} to move, as ${position.mover}.`);
  const thinking = order({ task: "think", agent }, moves, { place: byId("aside"), label: "Thinking…", signal });
  const [{ chosen }] = await Promise.all([thinking, new Promise((resolve) => setTimeout(resolve, PAUSE_MS))]);
  signal.throwIfAborted();
  play({ text: chosen });
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function hint({ moves, legal }, signal) {
  offer("hint", null);
  const { chosen, outlook } = await order({ task: "hint" }, moves, { place: byId("aside"), label: "Looking for a hint…", signal });
  const move = legal.find(({ text }) => text === chosen);
  const show = () => showHint(move, `${chosen}. ${outlook}`, "Play it");
  offer("hint", show);
  show();
}
