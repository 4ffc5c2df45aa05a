// Tells a finger that means to work something from one that is scrolling or pinching.
//
// A mouse or a pen acts at once. A finger acts only once it has shown its intent:
//
//     it lifts without having moved        a tap
//     it moves sideways                    a drag
//     it rests, and then moves any way     a drag
//     it moves up or down at once          nothing: the browser scrolls, and cancels the pointer
//     a second finger joins it             nothing: the browser zooms

const REST_MS = 300;
const SLOP_PX = 12;
const ZOOMED = 1.05;

const fingers = new Set(); // those on the screen, anywhere
const undecided = new Set(); // a function for each of them that has yet to act, which drops it

addEventListener(
  "pointerdown",
  ({ pointerType, pointerId, isPrimary }) => {
    if (pointerType !== "touch") return;
    if (isPrimary) fingers.clear();
    fingers.add(pointerId);
    for (const drop of undecided) drop();
  },
  true,
);
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, ({ pointerId }) => fingers.delete(pointerId), true);
}
visualViewport.addEventListener("resize", () => {
  document.body.classList.toggle("zoomed", visualViewport.scale > ZOOMED);
});

/**
 * Calls `begin` with the point at which a pointer started to work an element. That returns the
 * gesture: its `move` is given each later point, and its `end` is called last.
 *
 * A button is not dragged, so with `isButton` a finger that rests presses it, and no other does.
 */
export function followPointer(element, begin, { isButton = false } = {}) {
  let pointer = null;

  function start() {
    undecided.delete(drop);
    pointer.gesture ??= begin(pointer.origin);
  }

  function drop() {
    undecided.delete(drop);
    clearTimeout(pointer?.timer);
    pointer?.gesture?.end();
    pointer = null;
  }

  function rest() {
    pointer.rested = true;
    if (isButton) start();
  }

  element.addEventListener("pointerdown", ({ button, pointerId, pointerType, x, y }) => {
    if (button !== 0 || pointer || fingers.size > 1) return;
    pointer = { id: pointerId, origin: { x, y }, isFinger: pointerType === "touch" };
    element.setPointerCapture(pointerId);
    if (!pointer.isFinger) return start();
    undecided.add(drop);
    pointer.timer = setTimeout(rest, REST_MS);
  });
  element.addEventListener("pointermove", ({ pointerId, x, y }) => {
    if (pointer?.id !== pointerId) return;
    if (!pointer.gesture) {
      const [across, down] = [Math.abs(x - pointer.origin.x), Math.abs(y - pointer.origin.y)];
      if (Math.hypot(across, down) < SLOP_PX) return;
      const isSideways = across > down && !document.body.classList.contains("zoomed");
      if (isButton || !(pointer.rested || isSideways)) return drop();
      start();
    }
    pointer.gesture.move?.({ x, y });
  });
  element.addEventListener("pointerup", ({ pointerId }) => {
    if (pointer?.id !== pointerId) return;
    start();
    drop();
  });
  for (const end of ["pointercancel", "lostpointercapture"]) {
    element.addEventListener(end, ({ pointerId }) => pointer?.id === pointerId && drop());
  }
  // Only these keep the browser from taking over a finger that has rested.
  element.addEventListener(
    "touchmove",
    (event) => (pointer?.rested || pointer?.gesture) && event.cancelable && event.preventDefault(),
    { passive: false },
  );
  element.addEventListener("contextmenu", (event) => pointer?.isFinger && event.preventDefault());
}
