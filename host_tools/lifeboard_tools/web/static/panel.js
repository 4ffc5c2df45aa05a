// Draws the panel. It knows nothing of Life: every colour comes from the board.

import { Geometry } from "./geometry.js";
import { Sprites } from "./sprites.js";

const FAULT_MARKS = { diode: "D", closed: "1", open: "0" };

export class Panel {
  cursor = null;
  #closed = new Set();
  #faults = [];
  #fade = null;
  #due = false;
  #backdrop = document.createElement("canvas");

  constructor(canvas, layout) {
    Object.assign(this, { canvas, layout, geometry: new Geometry(layout) });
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
    this.redraw();
  }

  showParts({ closed, faults = [] }) {
    this.#faults = faults;
    if (String(closed) !== String([...this.#closed])) {
      this.#closed = new Set(closed.map(String));
      this.#paintBackdrop();
    }
    this.redraw();
  }

  isClosed(cell) {
    return this.#closed.has(String(cell));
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

  redraw() {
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
    this.#paintBackdrop();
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

  #eachCell(visit) {
    for (let y = 0; y < this.layout.height; y++) {
      for (let x = 0; x < this.layout.width; x++) visit(x, y);
    }
  }

  #paintBackdrop() {
    const { geometry, sprites } = this;
    const { width, height } = this.#backdrop;
    const pen = this.#backdrop.getContext("2d", { alpha: false });
    const paint = pen.createLinearGradient(0, 0, width * 0.4, height);
    paint.addColorStop(0, "#15161b");
    paint.addColorStop(1, "#0b0c0f");
    pen.fillStyle = paint;
    pen.fillRect(0, 0, width, height);
    this.#eachCell((x, y) => this.#stamp(pen, sprites.unlit, geometry.ball(x, y)));
    this.#eachCell((x, y) => {
      if (!geometry.hasSwitch(x, y)) return;
      this.#stamp(
        pen,
        this.isClosed([x, y]) ? sprites.closed : sprites.open,
        geometry.switch(x, y),
      );
    });
  }

  #advanceFade() {
    const { from, to, start, fadeMs } = this.#fade;
    const part = Math.min((performance.now() - start) / fadeMs, 1);
    to.forEach((level, at) => (this.colours[at] = from[at] + (level - from[at]) * part));
    if (part < 1) this.redraw();
    else this.#fade = null;
  }

  #draw() {
    this.#due = false;
    if (this.#fade) this.#advanceFade();
    const { pen, colours, geometry } = this;
    const lit = [];
    this.#eachCell((x, y) => {
      const at = 3 * (y * this.layout.width + x);
      const [red, green, blue] = [colours[at], colours[at + 1], colours[at + 2]];
      if (red | green | blue) lit.push([this.sprites.light(red, green, blue), geometry.ball(x, y)]);
    });
    pen.drawImage(this.#backdrop, 0, 0);
    pen.globalCompositeOperation = "lighter";
    for (const [light, place] of lit) this.#stamp(pen, light.halo, place);
    pen.globalCompositeOperation = "source-over";
    for (const [light, place] of lit) this.#stamp(pen, light.ball, place);
    for (const [x, y, kinds] of this.#faults) this.#markFault(x, y, kinds);
    if (this.cursor) this.#ring(geometry.ball(...this.cursor), geometry.radius + 0.07, "#fff");
  }

  #ring(place, radius, colour) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(...this.#pixel(place), radius * this.pitch, 0, 2 * Math.PI);
    pen.lineWidth = Math.max(1.5, this.pitch * 0.035);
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
