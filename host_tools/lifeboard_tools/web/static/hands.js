// Works the panel's switches by mouse, touch and keyboard.

import { write } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE_PX = 3;

/** One finger, from touching down to lifting. Levers all go the way that its first one went. */
class Stroke {
  #visited = new Set();
  #button = null;
  #closing = null;

  constructor(panel, send, fault) {
    Object.assign(this, { panel, send, fault });
  }

  reach(cell) {
    if (!cell || this.#visited.has(String(cell))) return;
    this.#visited.add(String(cell));
    this.lift();
    if (this.fault) {
      this.send("fault", this.fault, ...cell);
    } else if (this.panel.layout.momentary || !this.panel.geometry.hasSwitch(...cell)) {
      this.#button = cell;
      this.send("switch", ...cell, true);
    } else {
      this.#closing ??= !this.panel.isClosed(cell);
      this.send("lever", ...cell, this.#closing);
    }
  }

  lift() {
    if (this.#button) this.send("switch", ...this.#button, false);
    this.#button = null;
  }
}

function usePointers(panel, begin) {
  const { canvas } = panel;
  const fingers = new Map();
  canvas.addEventListener("pointerdown", ({ button, pointerId, clientX, clientY }) => {
    if (button !== 0) return;
    canvas.setPointerCapture(pointerId);
    const stroke = begin();
    fingers.set(pointerId, { stroke, x: clientX, y: clientY });
    stroke.reach(panel.cellAt(clientX, clientY));
  });
  canvas.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    // A quick drag reports few points, and must not jump over switches.
    const [across, down] = [clientX - finger.x, clientY - finger.y];
    const steps = Math.ceil(Math.hypot(across, down) / STRIDE_PX);
    for (let step = 1; step <= steps; step++) {
      finger.stroke.reach(
        panel.cellAt(finger.x + (across * step) / steps, finger.y + (down * step) / steps),
      );
    }
    Object.assign(finger, { x: clientX, y: clientY });
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    fingers.get(pointerId)?.stroke.lift();
    fingers.delete(pointerId);
  });
}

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
}

export function useHands(panel, send, chosenFault) {
  const begin = () => new Stroke(panel, send, chosenFault());
  usePointers(panel, begin);
  useKeyboard(panel, begin);
}
