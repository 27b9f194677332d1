// The keys. A button names its own in `aria-keyshortcuts`.

import { all, byId } from "./dom.js";
import { table } from "./table.js";
import { stopAll } from "./tasks.js";
import { pieceOf, pieces } from "./tray.js";

/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = byId("board");

/**
 * Moves the cursor to the nearest cell that way, preferring those straight ahead.
 * @param {number[]} direction
 */
function step([dx, dy]) {
  board.focus({ preventScroll: true });
  if (table.cursor === null) return table.point(table.middle());
  const [fromX, fromY] = table.drawing.centre(table.cursor);
  const next = table.nearest((x, y) => {
    const [ahead, aside] = [(x - fromX) * dx + (y - fromY) * dy, (x - fromX) * dy - (y - fromY) * dx];
    return ahead > 0.1 ? ahead + 2 * Math.abs(aside) : Infinity;
  });
  table.point(next ?? table.cursor);
}

/**
 * What a key does, if anything.
 * @param {string} key
 * @param {Element} focused
 */
function action(key, focused) {
  const isOnBoard = focused === board || (focused === document.body && table.hand.held !== null);
  const shortcut = all("[aria-keyshortcuts]").find((one) => one.offsetParent && one.getAttribute("aria-keyshortcuts").split(" ").includes(key));
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  if (key in DIRECTIONS && (isOnBoard || table.holdsPiece || (isSideways && !shortcut))) return () => step(DIRECTIONS[key]);
  if ((key === "Enter" || key === " ") && isOnBoard && table.cursor !== null) return () => table.choose(table.cursor);
  if (shortcut) return () => shortcut.click();
  const named = [...new Set(table.scene.legal.map(pieceOf))].filter((name) => pieces.has(name) && name[0] === key);
  if (named.length > 0) return () => table.take(named[(named.indexOf(String(table.hand.held)) + 1) % named.length]);
  if (key === "Escape") return () => (table.hand.held === null ? board.blur() : table.letGo());
  return key === "S" ? stopAll : null;
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const focused = /** @type {Element} */ (event.target);
    if (!table.scene || event.defaultPrevented || event.altKey || focused.matches("input, textarea")) return;
    if (focused.matches("select")) {
      if (!/^\S$/.test(event.key) || event.ctrlKey || event.metaKey) return;
      // A letter would choose another game, agent or side.
      event.preventDefault();
    }
    const name = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const act = action(`${event.ctrlKey ? "Control+" : ""}${event.metaKey ? "Meta+" : ""}${name}`, focused);
    if (!act) return;
    event.preventDefault();
    act();
  });
  board.onfocus = () => {
    if (table.scene && board.matches(":focus-visible")) table.cursor ??= table.middle();
    if (table.scene) table.paint();
  };
}
