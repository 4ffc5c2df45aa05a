// Keeps a form's inputs in step with the board, without taking away what is being typed.

const edited = new WeakSet();

/** Shows the board's value in an input, unless the user is part of the way through changing it. */
export function follow(input, value) {
  if (!edited.has(input) && input.value !== String(value)) input.value = value;
}

/** Calls `change` when the user has changed an input. After that, the input follows the board again. */
export function onChange(input, change) {
  input.addEventListener("input", () => edited.add(input));
  input.addEventListener("blur", () => edited.delete(input));
  input.addEventListener("change", () => {
    edited.delete(input);
    change();
  });
  return input;
}
