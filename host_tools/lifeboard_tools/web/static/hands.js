// Works the panel's switches by mouse, touch and keyboard.

import { send } from "./connection.js";
import { write } from "./dom.js";
import { followPointer } from "./pointer.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE_PX = 3;

/** One finger, from touching down to lifting. Levers all go the way that its first one went. */
class Stroke {
  #visited = new Set();
  #button = null;
  #closing = null;

  constructor(panel, fault) {
    Object.assign(this, { panel, fault });
  }

  reach(cell) {
    if (!cell || this.#visited.has(String(cell))) return;
    this.#visited.add(String(cell));
    this.lift();
    if (this.fault) {
      send("fault", this.fault, ...cell);
    } else if (this.panel.layout.momentary || !this.panel.geometry.hasSwitch(...cell)) {
      this.#button = cell;
      send("switch", ...cell, true);
    } else {
      this.#closing ??= !this.panel.isClosed(cell);
      send("lever", ...cell, this.#closing);
    }
  }

  lift() {
    if (this.#button) send("switch", ...this.#button, false);
    this.#button = null;
  }
}

/** Follows a pointer over the panel, and calls `onReach` with each cell that it comes to. */
function usePointer(panel, begin, onReach) {
  followPointer(panel.canvas, (origin) => {
    const stroke = begin();
    let last = origin;

    function reach(x, y) {
      const cell = panel.cellAt(x, y);
      stroke.reach(cell);
      if (cell) onReach(cell);
    }

    // A quick drag reports few points, and must not jump over switches.
    function move(point) {
      const [across, down] = [point.x - last.x, point.y - last.y];
      const steps = Math.ceil(Math.hypot(across, down) / STRIDE_PX);
      for (let step = 1; step <= steps; step++) {
        reach(last.x + (across * step) / steps, last.y + (down * step) / steps);
      }
      last = point;
    }

    reach(origin.x, origin.y);
    return { move, end: () => stroke.lift() };
  });
}

/** Gives the panel a cursor for the keyboard, and returns a function that moves it to a cell. */
function useKeyboard(panel, begin) {
  const { canvas, layout } = panel;
  const sides = [layout.width, layout.height];
  let cell = sides.map((side) => (side - 1) >> 1);
  let stroke = null;

  function point() {
    panel.showCursor(cell);
    announce();
  }

  function announce(moved = false) {
    const light = panel.isLit(cell) ? "lit" : "dark";
    const contact = panel.isClosed(cell) ? "closed" : "open";
    const state = moved ? `switch ${contact}` : `${light}, switch ${contact}`;
    write("cursor", `Column ${cell[0] + 1}, row ${cell[1] + 1}: ${state}`);
  }

  function lift() {
    stroke?.lift();
    stroke = null;
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      cell = cell.map((at, axis) => (at + ARROWS[event.key][axis] + sides[axis]) % sides[axis]);
    } else if (event.key === " " || event.key === "Enter") {
      stroke ??= begin();
    } else {
      return;
    }
    event.preventDefault();
    stroke?.reach(cell);
    point();
  });
  // A switch moves only once the board has heard of it.
  canvas.addEventListener("cursorswitch", () => announce(true));
  canvas.addEventListener("keyup", ({ key }) => key in ARROWS || lift());
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && point());
  canvas.addEventListener("blur", () => {
    lift();
    panel.showCursor(null);
  });
  return (to) => {
    cell = to;
    panel.showCursor(null); // until a key is pressed
  };
}

export function useHands(panel, chosenFault) {
  const begin = () => new Stroke(panel, chosenFault());
  usePointer(panel, begin, useKeyboard(panel, begin));
}
