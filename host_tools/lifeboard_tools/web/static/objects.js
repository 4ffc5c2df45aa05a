// The list of the objects on the wall, and showing where each kind is.
//
// A kind is shown while the pointer is on its entry, or the keyboard's focus is. A click or a tap
// keeps it shown, until another click, Escape, or a touch of the wall.

import { isConnected, send } from "./connection.js";
import { byId, capital, make, makeButton, write } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const LEAST_PICTURE_SIDE = 5; // in cells, so that a block is not drawn as four huge dots
const DOT_RADIUS = 0.42;

function makeShape(tag, attributes) {
  const shape = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return shape;
}

/** Draws cells, whose least x and y are 0, as dots in the middle of a square. */
function makePicture(cells) {
  const [right, bottom] = [0, 1].map((axis) => Math.max(0, ...cells.map((cell) => cell[axis])));
  const side = Math.max(right + 2, bottom + 2, LEAST_PICTURE_SIDE) + 0.5;
  const viewBox = [(right - side) / 2, (bottom - side) / 2, side, side].join(" ");
  const picture = makeShape("svg", { viewBox, "aria-hidden": true });
  picture.append(...cells.map(([cx, cy]) => makeShape("circle", { cx, cy, r: DOT_RADIUS })));
  return picture;
}

export class Objects {
  #panel;
  #rows = new Map(); // by apgcode. A row lasts as long as its kind does, and so keeps the focus.
  #pointed = null; // the apgcode under the pointer
  #focused = null;
  #kept = null;
  #places = null;
  #isLocating = false; // whether the server has been asked for the places

  constructor(panel) {
    this.#panel = panel;
    panel.canvas.addEventListener("pointerdown", () => this.#letGo());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#letGo());
    document.addEventListener("visibilitychange", () => this.#pickOut());
  }

  /** In trouble the list is emptied but keeps its place. */
  show({ status, census, places }) {
    const { entries = [], note = "" } = (status.mode && census) || {};
    if (status.mode) byId("census").hidden = !census;
    this.#places = places;
    this.#showEntries(entries);
    write("census-note", this.#hasNoPlace() ? places.why_none : note);
    this.#pickOut();
  }

  #showEntries(entries) {
    const list = byId("objects");
    for (const [apgcode, row] of this.#rows) {
      if (entries.some((entry) => entry.apgcode === apgcode)) continue;
      this.#rows.delete(apgcode);
      row.remove();
    }
    entries.forEach((entry, at) => {
      if (!this.#rows.has(entry.apgcode)) this.#rows.set(entry.apgcode, this.#makeRow(entry));
      const row = this.#rows.get(entry.apgcode);
      write(row.querySelector(".count"), `× ${entry.count.toLocaleString("en")}`);
      write(row.querySelector(".nature"), capital(entry.nature));
      const name = entry.name ? [capital(entry.name)] : [`${capital(entry.kind)} `, entry.apgcode];
      write(row.querySelector(".name span"), name[0]);
      write(row.querySelector("code"), name[1] ?? "");
      if (list.children[at] !== row) list.insertBefore(row, list.children[at] ?? null);
    });
    const ifListed = (apgcode) => (this.#rows.has(apgcode) ? apgcode : null);
    this.#pointed = ifListed(this.#pointed);
    this.#focused = ifListed(this.#focused);
    this.#kept = ifListed(this.#kept);
  }

  #makeRow({ apgcode, picture }) {
    const button = makeButton(makePicture(picture), () => this.#keep(apgcode), { title: apgcode });
    button.append(
      make("span", { class: "name" }, make("span"), make("code")),
      make("span", { class: "count" }),
      make("span", { class: "nature" }),
    );
    const on = (type, note) =>
      button.addEventListener(type, (event) => {
        note(event);
        this.#pickOut();
      });
    on("pointerenter", ({ pointerType }) => pointerType === "touch" || (this.#pointed = apgcode));
    on("pointerleave", () => (this.#pointed = null));
    on("focus", () => (this.#focused = button.matches(":focus-visible") ? apgcode : null));
    on("blur", () => (this.#focused = null));
    return make("li", {}, button);
  }

  /** Keeps a kind shown, or stops if it is already. A phone must scroll back up to the wall. */
  #keep(apgcode) {
    this.#kept = apgcode === this.#kept ? null : apgcode;
    if (this.#kept) this.#panel.canvas.scrollIntoView({ block: "nearest" });
    this.#pickOut();
  }

  #letGo() {
    this.#pointed = this.#focused = this.#kept = null;
    this.#pickOut();
  }

  get #shown() {
    return this.#pointed ?? this.#focused ?? this.#kept;
  }

  #hasNoPlace() {
    return Boolean(this.#shown && this.#places && !this.#places.cells[this.#shown]);
  }

  #pickOut() {
    const isLocating = Boolean(this.#shown) && !document.hidden;
    if (isLocating !== this.#isLocating && isConnected()) send("locate", isLocating);
    this.#isLocating = isLocating;
    this.#panel.pickOut(this.#places?.cells[this.#shown] ?? []);
    for (const [apgcode, { firstChild: button }] of this.#rows) {
      button.classList.toggle("shown", apgcode === this.#shown);
      button.setAttribute("aria-pressed", apgcode === this.#kept);
    }
  }
}
