// The figures that `status` gives. Modes other than Life leave out Life's figures.

import { byId, capital, fill, make, makeSwatch, write } from "./dom.js";
import { sides } from "./game-modes.js";
import { isGame } from "./games.js";

const REAL_TIME = 0.95;

const shown = (value, format = (it) => it.toLocaleString("en")) =>
  value == null ? "–" : format(value);
const amps = (ma) => (ma < 1000 ? `${ma} mA` : `${(ma / 1000).toFixed(1)} A`);

function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours ? `${hours} h ${minutes} min` : `${minutes} min ${Math.floor(seconds % 60)} s`;
}

/** `sentence` is the server's wording of the status's `outcome`. */
function outcomeOf(status, sentence) {
  const { outcome, turn, winner, population, paused } = status;
  if (status.asleep) return "Asleep";
  if (isGame(status)) {
    if (status.show) return "The board plays itself";
    return winner ? `${capital(String(winner))} wins` : `${capital(String(turn))} to move`;
  }
  if (status.mode === "boids") return paused ? "Paused" : "Flying";
  if (outcome === "running" && (paused || !population)) return population ? "Paused" : "Empty";
  return shown(outcome, () => sentence);
}

/** The two large figures, each as its name and its value. */
function headlines(status) {
  const { mode, generation, population, moves, heaps, players } = status;
  if (mode === "boids")
    return { generation: ["Balls flown", generation], population: ["Boids", population] };
  if (!isGame(status))
    return { generation: ["Generation", generation], population: ["Population", population] };
  return {
    generation: ["Moves", moves],
    population: heaps ? ["Heaps", heaps.join(" ")] : ["Players", players],
  };
}

/** In a game, shows who has each colour and whose turn it is, where the graph would be. */
export function showPlayers({ status, colours }) {
  byId("players").hidden = !isGame(status);
  if (!isGame(status)) return;
  const players = Object.entries(sides(status)).map(([side, who]) => {
    const state = { [status.turn]: "to move", [status.winner]: "won" }[side];
    return { colour: colours[side], who, state };
  });
  fill(byId("players"), players, () =>
    players.map(({ colour, who, state }) => {
      const words = make(
        "span",
        {},
        who,
        make("small", {}, state ?? (status.winner ? "lost" : "waiting")),
      );
      return make("li", { "aria-current": Boolean(state) }, makeSwatch(colour), words);
    }),
  );
}

export function showFigures({ status, outcome, parts: { ratio = 1 } }) {
  for (const [id, [name, value]] of Object.entries(headlines(status))) {
    write(`${id}-name`, name);
    write(id, shown(value));
  }
  const isSlow = ratio < REAL_TIME;
  byId("pace").classList.toggle("slow", isSlow);
  const texts = {
    outcome: outcomeOf(status, outcome),
    current: shown(status.current_ma, (ma) => `${amps(ma)} of ${amps(status.budget_ma)}`),
    "pace-name": isSlow ? "Running at" : "Frame rate",
    pace: isSlow
      ? `${ratio < 0.01 ? "under 0.01" : ratio.toFixed(2)}× real time`
      : shown(status.fps, (fps) => `${fps} fps`),
    uptime: shown(status.uptime_s, duration),
    restarts: shown(status.restarts),
    touches: shown(status.touches),
  };
  for (const [id, text] of Object.entries(texts)) write(id, text);
}
