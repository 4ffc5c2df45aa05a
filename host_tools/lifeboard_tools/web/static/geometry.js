// Where balls and switches sit, in units of the distance between two balls.

const MARGIN = 0.4;

export class Geometry {
  constructor({ width, height, honeycomb, bank }) {
    Object.assign(this, { width, height, honeycomb, bank });
    this.rowPitch = honeycomb ? Math.sqrt(3) / 2 : 1;
    this.radius = bank ? (honeycomb ? 0.335 : 0.355) : 0.42;
    // Each switch is in a gap between balls, and nearest to its own.
    this.reach = !bank ? [0, 0] : honeycomb ? [0, 0.53] : [0.43, 0.39];
    this.across = width + (honeycomb ? 0.5 : 0) + this.reach[0] / 3 + 2 * MARGIN;
    this.down = (height - 1) * this.rowPitch + 1 + this.reach[1] / 2 + 2 * MARGIN;
  }

  ball(x, y) {
    const shift = this.honeycomb && y % 2 ? 0.5 : 0;
    return [MARGIN + 0.5 + x + shift, MARGIN + 0.5 + y * this.rowPitch];
  }

  switch(x, y) {
    const [across, down] = this.ball(x, y);
    return [across + this.reach[0], down + this.reach[1]];
  }

  hasSwitch(x, y) {
    if (!this.bank) return false;
    const [left, top, right, bottom] = this.bank;
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /** The cell whose ball or switch is nearest to a point, or null if none is near. */
  cellAt(across, down) {
    const row = Math.floor((down - MARGIN) / this.rowPitch);
    const column = Math.floor(across - MARGIN);
    let nearest = null;
    let least = 0.3;
    for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, this.height - 1); y++) {
      for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, this.width - 1); x++) {
        const gapTo = ([u, v], radius) => Math.hypot(u - across, v - down) - radius;
        const gap = Math.min(gapTo(this.ball(x, y), this.radius), gapTo(this.switch(x, y), 0.14));
        if (gap < least) [nearest, least] = [[x, y], gap];
      }
    }
    return nearest;
  }
}
