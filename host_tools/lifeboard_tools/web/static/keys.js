// The keys that are printed on the console. They work wherever the focus is, except in text.

import { isAsking } from "./messages.js";

function isForPage(event) {
  if (isAsking() || event.target.matches?.("input[type=text]")) return false;
  if (event.getModifierState("AltGraph")) return true;
  // Some keyboards need Alt to type a bracket, but none needs it for a letter.
  return !(event.ctrlKey || event.metaKey || (event.altKey && /[a-z]/i.test(event.key)));
}

/** Calls `down` with the event when a key is pressed or repeats, and `up` when it is let go. */
export function shortcut(key, down, up) {
  addEventListener("keydown", (event) => {
    if (event.key?.toLowerCase() !== key || !isForPage(event)) return;
    event.preventDefault(); // or a drop-down would pick the option that begins with that letter
    down(event);
  });
  addEventListener("keyup", (event) => event.key?.toLowerCase() === key && up());
  addEventListener("blur", up);
}

// Enter finishes a field, and so gives the keys back to the page.
addEventListener("keyup", ({ key, target, isComposing }) => {
  if (key === "Enter" && !isComposing && target.matches?.("input[type=text]")) target.blur();
});
