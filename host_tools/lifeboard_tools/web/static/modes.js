// What the page says of each mode. The colours and the rule's meaning come from the server.
//
// A mode's entry takes the board, as main.js keeps it, and returns:
//
//     about      what you are looking at
//     hint       what to do now: some text, which may follow a `lead` in bold and a `colour`
//     key        rows of a colour and its meaning, or of a run of colours, its meaning and its ends
//     controls   what each control does

import { capital } from "./dom.js";
import { domineering, nim } from "./game-modes.js";

const TITLES = { teach: "Teaching", life3d: "3D Life" };
const CONWAYS = "B3/S23";
const RULE_HEADINGS = { boids: "Switches place", nim: "Game", domineering: "Game" };

const ownTitles = new Map(); // by file, of the own modes that have run and have given one

export const modeTitle = (name) =>
  name.endsWith(".py") ? (ownTitles.get(name) ?? name) : (TITLES[name] ?? capital(name));
export const ruleHeading = (mode) => RULE_HEADINGS[mode] ?? "Rule";

const LIFE_CONTROLS = {
  run: "Pauses, or runs again.",
  step: "Goes forward one generation.",
  back: "Goes back one generation.",
  restart: "Returns to generation 0. Hold it for your own last pattern.",
  clear: "Kills every cell.",
  random: "Starts from random cells.",
  rule: "Tries the next rule on the same cells.",
  mode: "Goes to the next mode.",
  next: "Starts the show's next item.",
};

/** What to do now, in a mode that starts from a drawing. */
function drawingHint({ layout, status, settings }) {
  const draw = "Click or drag over the balls";
  const run = "then press the green button"; // whose label is Paused by then
  if (status.paused && !status.generation && settings.drawing === "patient" && layout.momentary) {
    return { lead: "Take your time.", text: `${draw}, ${run} to run, or Step.` };
  }
  if (status.paused) return { lead: "Paused.", text: `${draw}, ${run} to run, or Step.` };
  if (status.show) {
    return { lead: "The panel is playing by itself.", text: `${draw} to draw your own pattern.` };
  }
  if (settings.drawing === "drop")
    return { text: `${draw}, to drop cells into the running world.` };
  if (!status.population && status.generation) {
    return { lead: "Every cell has died.", text: `${draw} to try again, or press Random.` };
  }
  const then = settings.hold_ms ? "then let go and watch" : run;
  const note = layout.has_levers
    ? " Each click flips a lever, and Life starts again from the levers that are on."
    : "";
  return { text: `${draw}, ${then}.${note}` };
}

const leverRow = ({ layout, colours }) =>
  layout.has_levers && [colours.glow, "A lever that is on, while no cell is alive"];

const FAMILY_NAMES = ["blue", "amber", "mint", "red"];

/** The key to Life's colours, which show a cell's family under a rule that has them, or its age. */
function cellRows({ colours }) {
  if (colours.families) {
    return colours.families.map((colour, at) => [colour, `The ${FAMILY_NAMES[at]} family`]);
  }
  return [
    [colours.newborn, "Just born"],
    [colours.surviving, "Surviving"],
    [colours.dying, "Dying"],
    [colours.ended, "Pale: the pattern has stopped or repeats"],
  ];
}

function life(board) {
  const { layout, status, settings, colours, rule } = board;
  const isAnother = layout.honeycomb && rule.neighbours === 6;
  const cannotGoBack = status.edges === "infinite" && { back: "Only pauses, on infinite edges." };
  return {
    about:
      "Each ball is a cell, and a lit one is alive. In every generation, each cell counts its " +
      "live neighbours, and a rule decides its fate." +
      (colours.families
        ? " Each separate group of cells starts with a colour of its own. Draw two, with at " +
          "least two dark balls between them, and see which family takes over."
        : "") +
      (settings.naming === "spell"
        ? " When your pattern settles, the wall shows each object in gold and spells its name."
        : "") +
      (isAnother ? " On a honeycomb six balls touch, so this is not Conway's rule." : "") +
      (status.edges === "infinite" ? " The panel is a window on an endless grid." : ""),
    hint: drawingHint(board),
    key: [...cellRows(board), leverRow(board)],
    controls: { ...LIFE_CONTROLS, ...cannotGoBack },
  };
}

const neighbours = (count) => `${count} neighbour${count === 1 ? "" : "s"}`;

/** Why a cell that has enough neighbours dies, or nothing if none does. `counts` may survive. */
function otherDeath(survival, counts, rule) {
  if (!counts.length) return "Will die, as every live cell does";
  if (/[a-z]/.test(survival)) return "Will die: the wrong number or arrangement of neighbours";
  const most = counts.at(-1);
  if (most - counts[0] >= counts.length) return "Will die: any other wrong number of neighbours";
  return most < rule.neighbours && `Will die: over ${neighbours(most)}`;
}

/** The rows of the teaching mode's key. A fate that no cell can meet under the rule has none. */
function fateRows({ colours, rule }) {
  const [birth, survival] = rule.name.replace(/[BSHV]/g, "").split("/");
  const counts = (survival.match(/\d/g) ?? []).map(Number);
  const isConways = rule.name === CONWAYS;
  const fate = isConways ? "With 2 or 3 neighbours" : "In a prediction";
  const death = otherDeath(survival, counts, rule);
  return [
    [colours.survives, counts.length ? `Alive. ${fate}, it survives.` : "Alive"],
    counts[0] > 0 && [colours.too_few, `Will die: under ${neighbours(counts[0])}`],
    death && [colours.dies, death],
    birth !== "" && [colours.born, `Will be born${isConways ? ": exactly 3 neighbours" : ""}`],
  ];
}

function teach(board) {
  const { layout, status, settings, rule } = board;
  const follows = settings.teach_rule === "current";
  const isConways = rule.name === CONWAYS;
  const picture = status.predicting
    ? { lead: "The prediction:", text: "each colour says what will become of that cell." }
    : {
        lead: "The result:",
        text: "these cells are alive. Which will survive, and which be born?",
      };
  const next = status.paused ? "Press Step for the next picture." : "Press Step to take your time.";
  const isWatching = status.population && !status.show && (status.generation || status.predicting);
  const ignoresOffset = layout.honeycomb && rule.neighbours !== 6;
  return {
    about:
      `${isConways ? "Conway's Life" : `The rule ${rule.title}`}, slowly. Each generation is ` +
      "shown twice: first a prediction of what will become of each cell, and then the result." +
      (follows && isConways ? " Conway's rule stands in for any with more than two states." : "") +
      (ignoresOffset ? " It counts neighbours as if the rows were not offset." : ""),
    hint: isWatching ? { ...picture, text: `${picture.text} ${next}` } : drawingHint(board),
    key: [...fateRows(board), leverRow(board)],
    controls: {
      ...LIFE_CONTROLS,
      step: "Goes forward one picture.",
      back: "Goes back one picture.",
      rule: follows
        ? "Tries the next rule that has two states on the same cells."
        : "Only spells the rule's name, which is always Life.",
    },
  };
}

function boids({ layout, status, settings, colours }) {
  const click = {
    obstacles: "Click balls to place obstacles, and watch the flock fly round them.",
    goals: "Click balls to place goals, and watch the flock gather at them.",
    both: "Click balls. The newest is the flock's goal, and the others are obstacles.",
  };
  return {
    about:
      "Each moving light is a boid, a simulated bird. It keeps apart from its neighbours, flies " +
      "the way that they fly, and stays near them. No bird leads, and yet they make a flock.",
    hint: { lead: status.paused && "Paused.", text: click[status.rule] },
    key: [
      [colours.headings, "A boid, by the way that it flies", ["right", "up or down", "left"]],
      [colours.obstacle, "An obstacle"],
      [colours.goal, "A goal"],
      layout.has_levers && [colours.glow, "A lever that is on, but has been cleared"],
    ],
    controls: {
      ...LIFE_CONTROLS,
      step: "Moves the flock on by one ball.",
      back: "Turns every boid round.",
      restart: "Bursts the flock out from the middle.",
      clear: "Takes the obstacles and goals away.",
      random: "Scatters the flock.",
      rule: `Changes between obstacles${settings.boids_switches === "both" ? ", goals and both" : " and goals"}.`,
      next: "Scatters the flock.",
    },
  };
}

function life3d(board) {
  const { status, colours } = board;
  const { depth, layer } = status;
  const lead = layer ? `Layer ${layer} of ${depth}, from the front.` : `All ${depth} layers.`;
  const drawing = drawingHint(board);
  const text = `${drawing.lead ?? ""} Click balls to set cells in the middle layers, or press Random.`;
  return {
    about:
      `Life in a box that lies behind the panel, and is ${depth} layers deep. Each ball shows the ` +
      "nearest live cell behind it, and its colour tells you how deep that cell is.",
    hint: { lead, colour: colours.layers[layer - 1], text: text.trim() },
    key: [
      [colours.layers, "A live cell, by its layer", ["1, at the front", `${depth}, at the back`]],
      leverRow(board),
    ],
    controls: {
      ...LIFE_CONTROLS,
      restart: "Returns to generation 0.",
      back: "Looks further back, one layer at a time. It does not rewind.",
      random: "Fills the box with random cells.",
      rule: "Tries the next 3D rule on the same cells.",
    },
  };
}

const isKeyRow = (row) => Array.isArray(row) && /^#[0-9a-f]{6}$/i.test(row[1]);
const isHelpRow = (row) => Array.isArray(row) && typeof row[1] === "string";
const rowsOf = (list, isRow) => (Array.isArray(list) ? list.filter(isRow) : []);

/** A mode of the owner's may explain itself in its status. That may hold anything at all. */
function ownMode({ status: { mode, title, hint, key, buttons, paused } }) {
  const words = typeof hint === "string" ? hint : "";
  if (typeof title === "string" && title.trim()) ownTitles.set(mode, title);
  const help = rowsOf(buttons, isHelpRow);
  const noHelp = "This mode is the owner's own, so its author decides what the buttons do.";
  return {
    about: help.length ? words : `${words} ${noHelp}`.trim(),
    hint: {
      lead: paused === true && "Paused.",
      text: words || "Click the balls and try the buttons, to see what this mode does.",
    },
    key: rowsOf(key, isKeyRow).map(([label, colour]) => [String(colour), String(label)]),
    controls: {
      ...(typeof paused === "boolean" && { run: LIFE_CONTROLS.run }),
      ...Object.fromEntries(help),
      mode: LIFE_CONTROLS.mode,
    },
  };
}

const MODES = { life, teach, boids, life3d, nim, domineering };

export const describeMode = (board) => (MODES[board.status.mode] ?? ownMode)(board);
