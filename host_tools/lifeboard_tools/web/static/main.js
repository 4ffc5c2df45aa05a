// Connects the page's parts to the board. All state is the board's, so tabs and reloads agree.

import { showHint } from "./caption.js";
import { Choices } from "./choices.js";
import { connect, STOPPED } from "./connection.js";
import { Controls } from "./controls.js";
import { byId, write } from "./dom.js";
import { Faults } from "./faults.js";
import { showFigures, showPlayers } from "./figures.js";
import { watchGame } from "./games.js";
import { plot } from "./graph.js";
import { showGuide, showReports } from "./guide.js";
import { useHands } from "./hands.js";
import { Knobs } from "./knobs.js";
import { say, withdrawError } from "./messages.js";
import { describeMode } from "./modes.js";
import { Objects } from "./objects.js";
import { Panel } from "./panel.js";
import { usePatterns } from "./patterns.js";
import { Playlist } from "./playlist.js";
import { holdShowWhileNaming, showSaved } from "./saved.js";
import { Settings } from "./settings.js";
import { useTabs } from "./tabs.js";

const DARKENING_MS = 400;

// All that the server has said. It gains `layout`, then the figures' `colours`, `rule`, `outcome`,
// `census`, `places` and `passed_over`, and the inventory's `settings`, `stored`, `saved`,
// `playlist` and `own_modes`.
const board = { status: {}, parts: {}, printed: [] };
let figures = { status: {} };
let silence = "";
let view;

function build(layout) {
  const { name, width, height, kind, chip } = layout;
  const where = kind === "streamed" ? "streamed from a computer" : `${kind} ${chip}`;
  document.title = `${name} · Lifeboard`;
  write("board", `${name} · ${width}×${height} · ${where}`);
  board.layout = layout;
  const panel = new Panel(byId("panel"), layout);
  const faults = new Faults(layout);
  useHands(panel, () => faults.chosen());
  usePatterns(layout, panel);
  useTabs(layout);
  watchGame(board);
  holdShowWhileNaming(board);
  return {
    panel,
    faults,
    controls: new Controls(layout),
    knobs: new Knobs(layout),
    choices: new Choices(),
    objects: new Objects(panel),
    playlist: new Playlist(),
    settings: new Settings(layout),
  };
}

function showTrouble(trouble) {
  if (byId("trouble").textContent && !trouble) withdrawError(); // its cause has gone
  write("trouble", trouble);
  if (trouble) byId("mode").disabled = byId("rule").disabled = true;
}

/** Shows the latest figures. In trouble the guide stays as it was, so that nothing moves about. */
function refresh() {
  const { trouble = silence, status, ...legend } = figures;
  Object.assign(board, legend, { status: trouble ? {} : status });
  const { state, mode } = board.status;
  showTrouble(
    trouble || (state && !mode ? `The panel is not running: ${state}. The guide says why.` : ""),
  );
  for (const form of document.querySelectorAll(".needs-board"))
    form.disabled = !(state && board.settings);
  showFigures(board);
  view.knobs.show(board);
  view.objects.show(board);
  view.playlist.showProgress(board);
  if (state || board.printed.length) showReports(board);
  if (!(mode && board.settings)) return;
  const description = describeMode(board);
  plot(status);
  showPlayers(board);
  showGuide(board, description);
  showHint(board, description.hint);
  view.controls.show(board, description.controls);
  view.choices.show(board);
  view.settings.showInForce(board);
}

connect({
  layout(layout) {
    view ??= build(layout);
    if (JSON.stringify(layout) !== JSON.stringify(board.layout)) location.reload();
  },
  lights: (colours, fadeMs) => view.panel.showLights(colours, fadeMs),
  parts(parts) {
    board.parts = parts;
    for (const part of [view.panel, view.controls, view.faults]) part.showParts(parts);
  },
  figures(latest) {
    figures = latest;
    refresh();
  },
  silence(text) {
    silence = text;
    refresh();
  },
  printed(lines) {
    board.printed = lines;
    refresh();
  },
  inventory(inventory) {
    if (!inventory) return;
    Object.assign(board, inventory);
    showSaved(board);
    view.playlist.showInventory(board);
    view.settings.showInventory(board);
    refresh();
  },
  error: (text) => say(text, true),
  closed() {
    if (!view) return write("trouble", STOPPED);
    figures = { trouble: STOPPED };
    refresh();
    view.panel.showLights(new Uint8Array(view.panel.colours.length), DARKENING_MS);
  },
});
