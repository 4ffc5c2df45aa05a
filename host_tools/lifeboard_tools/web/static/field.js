// Keeps a form's inputs in step with the board, without taking away what has been typed.

const edited = new WeakSet();
const boardsValue = new WeakMap();

/** Shows the board's value in an input, unless the user is changing it or has yet to correct it. */
export function follow(input, value) {
  const text = String(value);
  if (text !== boardsValue.get(input)) input.removeAttribute("aria-invalid");
  boardsValue.set(input, text);
  if (edited.has(input) || input.hasAttribute("aria-invalid")) return;
  if (input.value !== text) input.value = text;
}

/**
 * Calls `change` when the user has changed an input, which then follows the board again.
 * But if `change` resolves to false, a box of text keeps what was typed, and is marked as wrong.
 */
export function onChange(input, change) {
  input.addEventListener("input", () => {
    edited.add(input);
    input.removeAttribute("aria-invalid");
  });
  input.addEventListener("blur", () => edited.delete(input));
  input.addEventListener("change", async () => {
    const typed = input.value;
    edited.delete(input);
    if ((await change()) !== false || input.type !== "text" || edited.has(input)) return;
    input.value = typed;
    input.setAttribute("aria-invalid", true);
  });
  return input;
}
