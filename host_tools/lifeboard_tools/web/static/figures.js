// What `status` says. Modes other than Life leave out Life's figures.

import { byId, write } from "./dom.js";

const GRAPH = { width: 300, height: 56, fewest: 24, most: 200 };
const OUTCOMES = {
  running: "Evolving",
  extinct: "Died out",
  still: "Still life",
  cycle: "Repeats",
  settled: "Settled",
};
const REAL_TIME = 0.95;

let history = [];

const shown = (value, format = (it) => it.toLocaleString("en")) =>
  value == null ? "–" : format(value);
const amps = (ma) => (ma < 1000 ? `${ma} mA` : `${(ma / 1000).toFixed(1)} A`);

const capital = (word) => word[0].toUpperCase() + word.slice(1);

function outcomeOf({ outcome, period, lifespan, turn, winner, population, paused }) {
  if (winner) return `${capital(String(winner))} wins`;
  if (turn) return `${capital(String(turn))} to move`;
  if (outcome === "running" && (paused || !population)) return population ? "Paused" : "Empty";
  const every = period > 1 ? ` every ${period}` : "";
  return shown(
    outcome,
    () => (OUTCOMES[outcome] ?? outcome) + every + (lifespan ? ` from ${lifespan}` : ""),
  );
}

function plot({ generation, population }) {
  if (generation == null || population == null) {
    history = [];
  } else {
    history = history.filter(([past]) => past < generation && past >= generation - GRAPH.most);
    history.push([generation, population]);
  }
  const first = history[0]?.[0];
  const span = Math.max(GRAPH.fewest, generation - first);
  const peak = Math.max(1, ...history.map(([, count]) => count));
  const points = history.map(([at, count]) => [
    ((at - first) / span) * GRAPH.width,
    GRAPH.height - (count / peak) * (GRAPH.height - 4),
  ]);
  const line = points.length ? `M${points.join("L")}` : "";
  byId("graph-line").setAttribute("d", line);
  byId("graph-area").setAttribute("d", line && `${line}V${GRAPH.height}H0Z`);
}

export function showStatus(status) {
  const doing = status.paused ? ", paused" : status.show ? ", idle show" : "";
  write("generation", shown(status.generation ?? status.moves));
  write("generation-name", "moves" in status ? "Moves" : "Generation");
  write("population", shown(status.population));
  write("outcome", outcomeOf(status));
  write("rule", shown(status.rule));
  write(
    "mode",
    shown(status.mode, (mode) => (mode === "life3d" ? "3D Life" : capital(mode)) + doing),
  );
  write(
    "fps",
    shown(status.fps, (fps) => `${fps} fps`),
  );
  write(
    "current",
    shown(status.current_ma, (ma) => `${amps(ma)} of ${amps(status.budget_ma)}`),
  );
  if (status.state) plot(status);
}

export function showRatio(ratio = 1) {
  byId("slow").hidden = ratio >= REAL_TIME;
  write("ratio", `${ratio < 0.01 ? "under 0.01" : ratio.toFixed(2)}× real time`);
}
