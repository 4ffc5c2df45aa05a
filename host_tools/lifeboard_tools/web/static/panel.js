// Draws the panel. It knows nothing of Life: every colour comes from the board.

import { Geometry } from "./geometry.js";
import { Sprites } from "./sprites.js";

const FAULT_MARKS = { diode: "D", closed: "1", open: "0" };
const PICKED_RADIUS = 0.47;
const DIMMED = 0.22; // the opacity of the other balls, while some are picked out
const SPILL = 1.5; // nothing drawn for a cell reaches further from its ball

/** A box around the cells that must be painted again. */
class Patch {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;

  add(x, y) {
    this.left = Math.min(this.left, x);
    this.top = Math.min(this.top, y);
    this.right = Math.max(this.right, x);
    this.bottom = Math.max(this.bottom, y);
  }

  addAll() {
    this.add(-Infinity, -Infinity);
    this.add(Infinity, Infinity);
  }
}

export class Panel {
  #cursor = null;
  #closed = new Set();
  #faults = [];
  #picked = new Set(); // the cells that are picked out, each as y * width + x
  #noLed; // the cells that have no ball, each as y * width + x
  #fade = null;
  #due = false;
  #stale = new Patch();
  #lights = []; // each cell's sprites as last drawn, or nothing if it was dark
  #backdrop = document.createElement("canvas");

  constructor(canvas, layout) {
    Object.assign(this, { canvas, layout, geometry: new Geometry(layout) });
    this.#noLed = new Set(layout.no_led);
    this.pen = canvas.getContext("2d", { alpha: false });
    this.colours = new Uint8Array(3 * layout.width * layout.height);
    canvas.parentElement.style.setProperty("--aspect", this.geometry.across / this.geometry.down);
    this.#resize();
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** The simulator sends each frame. An attached board sends only where its fade will end. */
  showLights(colours, fadeMs) {
    this.#fade = fadeMs
      ? { from: this.colours.slice(), to: colours, start: performance.now(), fadeMs }
      : null;
    if (!fadeMs) this.colours.set(colours);
    this.#redraw();
  }

  showParts({ closed, faults = [] }) {
    if (String(faults) !== String(this.#faults)) {
      for (const [x, y] of [...this.#faults, ...faults]) this.#stale.add(x, y);
      this.#faults = faults;
    }
    const [before, now] = [this.#closed, new Set(closed.map(String))];
    this.#closed = now;
    const moved = new Patch();
    for (const cell of [...before, ...now]) {
      if (before.has(cell) === now.has(cell)) continue;
      for (const patch of [moved, this.#stale]) patch.add(...cell.split(",").map(Number));
      if (cell === String(this.#cursor)) this.canvas.dispatchEvent(new Event("cursorswitch"));
    }
    this.#paintBackdrop(moved);
    this.#redraw();
  }

  showCursor(cell) {
    for (const place of [this.#cursor, cell]) if (place) this.#stale.add(...place);
    this.#cursor = cell;
    this.#redraw();
  }

  /** Rings these cells, and dims all the others. With no cells, the panel is as usual. */
  pickOut(cells) {
    const picked = new Set(cells.map(([x, y]) => y * this.layout.width + x));
    if (String([...picked]) === String([...this.#picked])) return;
    this.#picked = picked;
    this.#stale.addAll();
    this.#redraw();
  }

  isClosed(cell) {
    return this.#closed.has(String(cell));
  }

  closedCells() {
    return [...this.#closed].map((cell) => cell.split(",").map(Number));
  }

  isLit([x, y]) {
    const at = 3 * (y * this.layout.width + x);
    return new Set(this.colours.subarray(at, at + 3)).size > 1;
  }

  cellAt(clientX, clientY) {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / box.width;
    const [left, top] = this.origin;
    return this.geometry.cellAt(
      ((clientX - box.left) * scale - left) / this.pitch,
      ((clientY - box.top) * scale - top) / this.pitch,
    );
  }

  #redraw() {
    if (!this.#due) requestAnimationFrame(() => this.#draw());
    this.#due = true;
  }

  #resize() {
    const { canvas, geometry } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    for (const layer of [canvas, this.#backdrop]) Object.assign(layer, { width, height });
    this.pitch = Math.min(width / geometry.across, height / geometry.down);
    this.origin = [
      (width - geometry.across * this.pitch) / 2,
      (height - geometry.down * this.pitch) / 2,
    ];
    this.sprites = new Sprites(this.pitch, geometry.radius, this.layout.momentary);
    this.#stale.addAll();
    this.#paintBackdrop(this.#stale);
    this.#draw();
  }

  // Whole pixels make stamping a plain copy.
  #pixel([across, down]) {
    return [
      Math.round(this.origin[0] + across * this.pitch),
      Math.round(this.origin[1] + down * this.pitch),
    ];
  }

  #stamp(pen, sprite, place) {
    const [x, y] = this.#pixel(place);
    pen.drawImage(sprite, x - sprite.width / 2, y - sprite.height / 2);
  }

  /** Confines `paint` to a patch, and gives it every cell that can show there. */
  #repaint(pen, { left, top, right, bottom }, paint) {
    if (left > right) return;
    const { geometry, layout, canvas } = this;
    const [across, down] = geometry.ball(0, 0);
    const corner = (x, y) => {
      const [u, v] = this.#pixel([across + x, down + y]);
      return [Math.min(Math.max(u, 0), canvas.width), Math.min(Math.max(v, 0), canvas.height)];
    };
    const [x0, y0] = corner(left - SPILL, top * geometry.rowPitch - SPILL);
    const [x1, y1] = corner(right + 0.5 + SPILL, bottom * geometry.rowPitch + SPILL);
    const near = Math.ceil((2 * SPILL) / geometry.rowPitch);
    const cells = [];
    for (let y = Math.max(top - near, 0); y <= Math.min(bottom + near, layout.height - 1); y++) {
      for (let x = Math.max(left - near, 0); x <= Math.min(right + near, layout.width - 1); x++) {
        cells.push([x, y]);
      }
    }
    pen.save();
    pen.beginPath();
    pen.rect(x0, y0, x1 - x0, y1 - y0);
    pen.clip();
    paint(cells);
    pen.restore();
  }

  #paintBackdrop(patch) {
    const { geometry, sprites } = this;
    const { width, height } = this.#backdrop;
    const pen = this.#backdrop.getContext("2d", { alpha: false });
    this.#repaint(pen, patch, (cells) => {
      const paint = pen.createLinearGradient(0, 0, width * 0.4, height);
      paint.addColorStop(0, "#15161b");
      paint.addColorStop(1, "#0b0c0f");
      pen.fillStyle = paint;
      pen.fillRect(0, 0, width, height);
      for (const [x, y] of cells) {
        if (this.#noLed.has(y * this.layout.width + x)) continue;
        this.#stamp(pen, sprites.unlit, geometry.ball(x, y));
      }
      for (const cell of cells) {
        if (!geometry.hasSwitch(...cell)) continue;
        const sprite = this.isClosed(cell) ? sprites.closed : sprites.open;
        this.#stamp(pen, sprite, geometry.switch(...cell));
      }
    });
  }

  #advanceFade() {
    const { from, to, start, fadeMs } = this.#fade;
    const part = Math.min((performance.now() - start) / fadeMs, 1);
    to.forEach((level, at) => (this.colours[at] = from[at] + (level - from[at]) * part));
    if (part < 1) this.#redraw();
    else this.#fade = null;
  }

  #draw() {
    this.#due = false;
    if (this.#fade) this.#advanceFade();
    const { colours, layout } = this;
    for (let at = 0; at < colours.length / 3; at++) {
      const [red, green, blue] = [colours[3 * at], colours[3 * at + 1], colours[3 * at + 2]];
      const isLit = red | green | blue && !this.#noLed.has(at);
      const light = isLit ? this.sprites.light(red, green, blue) : undefined;
      if (light === this.#lights[at]) continue;
      this.#lights[at] = light;
      this.#stale.add(at % layout.width, Math.floor(at / layout.width));
    }
    this.#repaint(this.pen, this.#stale, (cells) => this.#paintFront(cells));
    this.#stale = new Patch();
  }

  #paintFront(cells) {
    const { pen, geometry, layout } = this;
    const [lit, ringed] = [[], []];
    for (const [x, y] of cells) {
      const at = y * layout.width + x;
      const [light, isPicked] = [this.#lights[at], this.#picked.has(at)];
      if (light) lit.push([light, geometry.ball(x, y), isPicked || !this.#picked.size ? 1 : DIMMED]);
      if (isPicked) ringed.push(geometry.ball(x, y));
    }
    const stampLit = (part) => {
      for (const [light, place, opacity] of lit) {
        pen.globalAlpha = opacity;
        this.#stamp(pen, light[part], place);
      }
      pen.globalAlpha = 1;
    };
    pen.drawImage(this.#backdrop, 0, 0);
    pen.globalCompositeOperation = "lighter";
    stampLit("halo");
    pen.globalCompositeOperation = "source-over";
    stampLit("ball");
    for (const place of ringed) this.#ring(place, PICKED_RADIUS, "#000", 0.13);
    for (const place of ringed) this.#ring(place, PICKED_RADIUS, "#fff", 0.06);
    for (const [x, y, kinds] of this.#faults) this.#markFault(x, y, kinds);
    if (this.#cursor) this.#ring(geometry.ball(...this.#cursor), geometry.radius + 0.07, "#fff");
  }

  #ring(place, radius, colour, thickness = 0.035) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(...this.#pixel(place), radius * this.pitch, 0, 2 * Math.PI);
    pen.lineWidth = Math.max(1.5, this.pitch * thickness);
    pen.strokeStyle = colour;
    pen.stroke();
  }

  #markFault(x, y, kinds) {
    const { pen, geometry } = this;
    this.#ring(geometry.switch(x, y), 0.2, "#ff5d5d");
    pen.font = `bold ${0.3 * this.pitch}px system-ui, sans-serif`;
    Object.assign(pen, {
      textAlign: "center",
      textBaseline: "middle",
      fillStyle: "#ff5d5d",
      strokeStyle: "#000",
    });
    const mark = [
      kinds.map((kind) => FAULT_MARKS[kind]).join(""),
      ...this.#pixel(geometry.ball(x, y)),
    ];
    pen.strokeText(...mark);
    pen.fillText(...mark);
  }
}
