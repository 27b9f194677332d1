// The games and analyses that the person has replaced, and the way back to them.

import { button, byId, counted, offer } from "./dom.js";
import { menu, specText } from "./server.js";
import { bringBack, justKept, state } from "./state.js";

/** @import { Kept } from "./state.js" */

/** @param {Kept} kept */
function title({ identity, kind, record }) {
  const [name, options] = state.matches[identity].game;
  const game = specText([menu.games.find((manual) => manual.name === name).label, options]);
  return `${kind === "matches" ? "Game" : "Analysis"} of ${game}, ${counted(record.moves.length, "move")}`;
}

export function showEarlier() {
  const kept = justKept();
  byId("kept").hidden = !kept;
  offer("bring-back", kept && (() => bringBack(kept)));
  byId("earlier-card").hidden = state.shelf.length === 0;
  byId("earlier").replaceChildren(...state.shelf.map((one) => button(title(one), () => bringBack(one))).reverse());
}
