// The words under the cabinet: any trouble, or else what to do now.

import { order } from "./connection.js";
import { byId, fill, make, makeSwatch, write } from "./dom.js";
import { secondsLeft } from "./games.js";

const WARNING_S = 30;
const ASLEEP = { lead: "The panel is asleep.", text: "Any touch wakes it." };

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

function drawHint({ colour, lead, text }) {
  return [colour && makeSwatch(colour), lead && make("strong", {}, `${lead} `), text].filter(
    Boolean,
  );
}

/** What the board will do if it is left alone, and the button and the command that prevent it. */
function warningFor({ asleep, after_hours }) {
  const left = secondsLeft();
  if (asleep) return { button: "Wake it", command: "wake" };
  if (left <= WARNING_S) {
    const text = `The board takes over in ${clock(left)}.`;
    return { text, button: "Keep my game", command: "stay" };
  }
  if (after_hours === true) {
    const text = "The panel will sleep again when left alone.";
    return { text, button: "Keep it awake", command: "wake" };
  }
  return {};
}

/** Shows the mode's hint. A warning leaves room for only its lead. */
export function showHint({ status }, hint) {
  const { text = "", button = "", command = "" } = warningFor(status);
  fill(byId("hint"), status.asleep ? ASLEEP : { ...hint, ...(text && { text: "" }) }, drawHint);
  write("countdown", text);
  write("remedy", button);
  byId("remedy").value = command;
  byId("remedy").hidden = !command;
}

byId("remedy").addEventListener("click", ({ target }) => order(target.value));
