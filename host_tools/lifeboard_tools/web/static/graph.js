// The graph of the population over recent generations.

import { byId, write } from "./dom.js";

const [WIDTH, HEIGHT] = [300, 56]; // as in the picture's viewBox
const [FEWEST, MOST] = [20, 200]; // generations across

let history = [];
let plottedMode;

/** The least round number that is no less than `count`: 1, 2, 3, 4, 5, 6 or 8 times a power of ten. */
function roundUp(count) {
  const power = 10 ** Math.floor(Math.log10(count));
  return power * [1, 2, 3, 4, 5, 6, 8, 10].find((digit) => digit * power >= count);
}

export function plot({ mode, generation, population }) {
  const isUsed = mode !== "boids" && [generation, population].every(Number.isFinite);
  if (!isUsed || mode !== plottedMode) history = [];
  plottedMode = mode;
  byId("graph").hidden = !isUsed;
  if (!isUsed) return;
  history = history.filter(([past]) => past < generation && past >= generation - MOST);
  history.push([generation, population]);
  const first = history[0][0];
  const span = Math.max(FEWEST, generation - first);
  const top = roundUp(Math.max(5, ...history.map(([, count]) => count)));
  const points = history.map(([at, count]) => [
    ((at - first) / span) * WIDTH,
    HEIGHT * (1 - count / top),
  ]);
  const line = `M${points.join("L")}h0`;
  byId("graph-line").setAttribute("d", line);
  byId("graph-area").setAttribute("d", `${line}V${HEIGHT}H0Z`);
  for (const [end, value] of Object.entries({ top, first, last: first + span })) {
    write(`graph-${end}`, value.toLocaleString("en"));
  }
}
