// Small pictures, painted once and stamped many times. Each is drawn about its centre,
// in units of the distance between two balls.

const MOST_COLOURS = 400;
const SHELL = [53, 53, 57]; // an unlit ball in a dim room
const WHITE = [255, 255, 255];

const css = (colour, alpha = 1) => `rgb(${colour.map(Math.round).join(" ")} / ${alpha})`;
const mix = (from, to, part) => from.map((level, at) => level + (to[at] - level) * part);
const scaled = (colour, gain) => colour.map((level) => level * gain);

function shaded(gradient, ...stops) {
  for (const [at, colour] of stops) gradient.addColorStop(at, colour);
  return gradient;
}

function disc(pen, x, y, radius, fill) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

function shadow(pen, x, y, radius, alpha) {
  const fade = pen.createRadialGradient(x, y, radius * 0.55, x, y, radius);
  disc(pen, x, y, radius, shaded(fade, [0, `rgb(0 0 0 / ${alpha})`], [1, "#0000"]));
}

function paintBall(pen, r, light) {
  const glow = Math.max(...light) / 255;
  // The room lights the shell from the top left, and the LED from within.
  const room = pen.createRadialGradient(-0.35 * r, -0.45 * r, 0, -0.1 * r, -0.12 * r, 1.2 * r);
  const shell = (gain) => css(scaled(SHELL, gain * (1 - glow) ** 2));
  disc(pen, 0, 0, r, shaded(room, [0, shell(1.3)], [0.55, shell(1)], [1, shell(0.5)]));
  pen.globalCompositeOperation = "screen";
  // A lamp overexposes: its middle burns towards white, and its colour is deepest at the rim.
  const exposed = (gain) => light.map((level) => 255 * (1 - (1 - level / 255) ** gain));
  const hot = (gain, part) => css(mix(exposed(gain), WHITE, part * glow ** 2));
  const inner = pen.createRadialGradient(0, -0.05 * r, 0, 0, 0, r);
  const layers = [hot(1.7, 0.74), hot(1.55, 0.58), hot(1.25, 0.26), hot(1, 0.04)];
  const stops = [0, 0.3, 0.62, 0.86].map((at, layer) => [at, layers[layer]]);
  disc(pen, 0, 0, r, shaded(inner, ...stops, [1, css(scaled(light, 0.78))]));
}

function paintHalo(pen, reach, light) {
  const stops = [0.25, 0.4, 0.55, 0.7, 0.85, 1].map((at) => [at, css(light, (1 - at) ** 2.5)]);
  disc(pen, 0, 0, reach, shaded(pen.createRadialGradient(0, 0, 0, 0, 0, reach), ...stops));
}

function paintNut(pen, gain) {
  shadow(pen, 0.012, 0.025, 0.16, 0.7);
  pen.beginPath();
  for (let corner = 0; corner < 6; corner++) {
    pen.lineTo(0.115 * Math.cos((corner * Math.PI) / 3), 0.115 * Math.sin((corner * Math.PI) / 3));
  }
  const steel = (level) => css(scaled([level, level * 1.02, level * 1.1], gain));
  const sweep = () => pen.createLinearGradient(-0.08, -0.1, 0.08, 0.1);
  pen.fillStyle = shaded(sweep(), [0, steel(150)], [0.5, steel(78)], [1, steel(44)]);
  pen.fill();
  disc(pen, 0, 0, 0.076, shaded(sweep(), [0, steel(40)], [1, steel(140)]));
  disc(pen, 0, 0, 0.054, "#050506");
}

function paintLever(pen, closed) {
  paintNut(pen, closed ? 1.1 : 0.72);
  const tip = closed ? -0.175 : 0.175;
  shadow(pen, 0.03, tip + 0.045, 0.085, 0.6);
  const [dark, bright, middle] = closed
    ? ["#8b7a5c", "#fffaf0", "#e0c595"]
    : ["#2c2f36", "#a3a9b5", "#5b606b"];
  const chrome = pen.createLinearGradient(-0.055, 0, 0.055, 0);
  pen.fillStyle = shaded(chrome, [0, dark], [0.35, bright], [0.62, middle], [1, dark]);
  pen.beginPath();
  for (const [x, y] of [
    [-0.027, 0],
    [-0.048, tip],
    [0.048, tip],
    [0.027, 0],
  ])
    pen.lineTo(x, y);
  pen.fill();
  disc(pen, 0, 0, 0.027, pen.fillStyle);
  const end = pen.createRadialGradient(-0.016, tip - 0.018, 0, 0, tip, 0.056);
  disc(pen, 0, tip, 0.054, shaded(end, [0, bright], [0.55, middle], [1, dark]));
}

function paintButton(pen, closed) {
  shadow(pen, 0.012, 0.025, 0.19, 0.7);
  const bezel = pen.createLinearGradient(-0.1, -0.12, 0.1, 0.12);
  disc(pen, 0, 0, 0.135, shaded(bezel, [0, "#9096a2"], [0.5, "#464a53"], [1, "#25272d"]));
  disc(pen, 0, 0, 0.106, "#050506");
  const cap = pen.createRadialGradient(-0.03, -0.045, 0, 0, 0, 0.1);
  const [bright, dark] = closed ? ["#fff3d9", "#d9a552"] : ["#b9605a", "#591b1c"];
  disc(
    pen,
    0,
    closed ? 0.004 : -0.006,
    closed ? 0.084 : 0.094,
    shaded(cap, [0, bright], [1, dark]),
  );
}

export class Sprites {
  #lights = new Map();

  constructor(pitch, radius, momentary) {
    Object.assign(this, { pitch, radius });
    const paintSwitch = momentary ? paintButton : paintLever;
    [this.open, this.closed] = [false, true].map((closed) =>
      this.#paint(0.32, (pen) => paintSwitch(pen, closed)),
    );
    this.unlit = this.#paint(radius * 1.5, (pen) => {
      shadow(pen, 0.1 * radius, 0.18 * radius, radius * 1.3, 0.85);
      paintBall(pen, radius, [0, 0, 0]);
    });
  }

  /** A lit ball and its halo. A fade passes through few colours, so most are at hand. */
  light(red, green, blue) {
    const key = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
    if (!this.#lights.has(key)) {
      if (this.#lights.size >= MOST_COLOURS) this.#lights.delete(this.#lights.keys().next().value);
      const [colour, reach] = [[red, green, blue], this.radius * 3.3];
      this.#lights.set(key, {
        ball: this.#paint(this.radius, (pen) => paintBall(pen, this.radius, colour)),
        halo: this.#paint(reach, (pen) => paintHalo(pen, reach, colour)),
      });
    }
    return this.#lights.get(key);
  }

  #paint(reach, paint) {
    const half = Math.ceil(reach * this.pitch) + 1;
    const canvas = new OffscreenCanvas(2 * half, 2 * half);
    const pen = canvas.getContext("2d");
    pen.setTransform(this.pitch, 0, 0, this.pitch, half, half);
    paint(pen);
    return canvas.transferToImageBitmap(); // quicker to stamp than a canvas
  }
}
