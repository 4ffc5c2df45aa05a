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

/** Shows the mode's hint, unless the panel is asleep, and warns before a game is taken away. */
export function showHint({ status }, hint) {
  const left = secondsLeft();
  const warns = !status.asleep && left <= WARNING_S;
  fill(byId("hint"), status.asleep ? ASLEEP : { ...hint, ...(warns && { text: "" }) }, drawHint);
  write("countdown", warns ? `The board takes over in ${clock(left)}.` : "");
  write("remedy", status.asleep ? "Wake it" : "Keep my game");
  byId("remedy").value = status.asleep ? "wake" : "stay";
  byId("remedy").hidden = !(status.asleep || warns);
}

byId("remedy").addEventListener("click", ({ target }) => order(target.value));
