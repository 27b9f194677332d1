// Starts the page, and shows the mode that is chosen.

import { showAnalysis } from "./analysis.js";
import { all, byId, showProblem } from "./dom.js";
import { showEarlier } from "./earlier.js";
import { listenToKeys } from "./keyboard.js";
import { showPlay } from "./play.js";
import { listenToPointer } from "./pointer.js";
import { showPuzzle } from "./puzzle.js";
import { fillSetup, listenToSetup } from "./setup.js";
import { state, update, watch } from "./state.js";
import { table } from "./table.js";
import { stopAll } from "./tasks.js";

const MODES = { play: showPlay, analysis: showAnalysis, puzzle: showPuzzle };

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showProblem("error", event.reason, () => update());
});
// No form leaves the page, not even before its mode has given it an action.
addEventListener("submit", (event) => event.preventDefault());
addEventListener("pagehide", stopAll);
for (const tab of all("[data-mode]")) tab.onclick = () => update({ mode: tab.dataset.mode });
listenToSetup();
listenToPointer();
listenToKeys();

watch((signal) => {
  // Until the new state is shown, the old one's actions must not reach it.
  table.close();
  for (const one of all("button[id]")) one.onclick = null;
  for (const id of ["error", "moves-problem", "shape-problem", "copied"]) byId(id).textContent = "";
  for (const tab of all("[data-mode]")) tab.ariaCurrent = String(tab.dataset.mode === state.mode);
  for (const part of all("[data-modes]")) part.classList.toggle("elsewhere", !part.dataset.modes.split(" ").includes(state.mode));
  fillSetup();
  showEarlier();
  MODES[state.mode](signal);
});
