// The playlist's editor. Every change is stored at once, as a whole new list.

import { modeOptions } from "./choices.js";
import { order } from "./connection.js";
import { tap } from "./controls.js";
import { byId, fill, make, makeButton, makeOptions, onSubmit } from "./dom.js";
import { follow, onChange } from "./field.js";
import { mayDiscardGame } from "./games.js";
import { modeTitle } from "./modes.js";

const NEW_ITEM_S = 30;
const KINDS = { library: "From the library", saved: "Saved", soup: "Random cells", mode: "Mode" };

export class Playlist {
  #board;
  #items = []; // as the board has them, or as it is being told to
  #waiting = 0;

  constructor() {
    onSubmit("add", () => {
      const [kind, name] = byId("addable").value.split(" ");
      this.#store([...this.#items, { kind, name, seconds: NEW_ITEM_S, rule: "", caption: "" }]);
    });
    onChange(byId("order"), async () => {
      await order("set", "playlist_order", byId("order").value);
      this.showInventory(this.#board);
    });
    byId("start-show").addEventListener("click", () => tap("next"));
  }

  showInventory(board) {
    this.#board = board;
    if (this.#waiting) return;
    this.#items = board.playlist;
    follow(byId("order"), board.settings.playlist_order ?? "listed");
    this.#drawAddable();
    this.#drawItems();
  }

  showPlaying({ playing }) {
    [...byId("items").children].forEach((row, at) =>
      row.setAttribute("aria-current", at === playing),
    );
  }

  async #store(items) {
    this.#items = items;
    this.#drawItems();
    this.#waiting++;
    if (await mayDiscardGame()) await order("playlist", items); // a new list starts at once
    this.#waiting--;
    this.showInventory(this.#board);
  }

  #move(from, by) {
    const [items, to] = [[...this.#items], from + by];
    [items[from], items[to]] = [items[to], items[from]];
    this.#store(items);
    byId("items").children[to].querySelector(`[data-by="${by}"]`).focus();
  }

  #drawAddable() {
    const { layout, saved } = this.#board;
    const select = byId("addable");
    const chosen = select.value;
    const groups = {
      soup: [["-", "Soup"]],
      saved: saved.map(({ name, label }) => [name, label]),
      library: layout.library.map((name) => [name, name]),
      mode: modeOptions(this.#board),
    };
    fill(select, groups, () =>
      Object.entries(groups)
        .filter(([, pairs]) => pairs.length)
        .map(([kind, pairs]) => {
          const options = makeOptions(pairs.map(([name, text]) => [`${kind} ${name}`, text]));
          return make("optgroup", { label: KINDS[kind] }, ...options);
        }),
    );
    if ([...select.options].some(({ value }) => value === chosen)) select.value = chosen;
  }

  #title({ kind, name }) {
    if (kind === "saved") {
      return this.#board.saved.find((one) => one.name === name)?.label ?? `${name} (deleted)`;
    }
    return { soup: "Soup", mode: modeTitle(name) }[kind] ?? name;
  }

  /** The rules that an item may have, as pairs of a spelling and a title. */
  #rules({ kind, name, rule }) {
    const { rules, rules_3d } = this.#board.layout;
    if (kind === "mode" && name !== "life3d") return [];
    const pairs = [["", "The usual"], ...(kind === "mode" ? rules_3d : rules)];
    return pairs.some(([spelling]) => spelling === rule) ? pairs : [...pairs, [rule, rule]];
  }

  // Rows are made afresh only when the list changes shape, so that a field keeps the focus.
  #drawItems() {
    const list = byId("items");
    const shape = this.#items.map((item) => [item.kind, this.#title(item), this.#rules(item)]);
    fill(list, shape, () => shape.map((row, at) => this.#makeRow(at, ...row)));
    this.#items.forEach((item, at) => {
      for (const input of list.children[at].querySelectorAll("[name]"))
        follow(input, item[input.name]);
    });
  }

  #makeRow(at, kind, title, rules) {
    const limits = this.#board.layout.playlist;
    const icon = (sign, verb, act, attributes) =>
      makeButton(sign, act, {
        class: "icon",
        title: verb,
        "aria-label": `${verb}: ${title}`,
        ...attributes,
      });
    const mover = (sign, verb, by) => {
      const button = icon(sign, verb, () => this.#move(at, by), { "data-by": by });
      button.disabled = !(at + by in this.#items);
      return button;
    };
    const field = (label, input) => {
      onChange(input, () =>
        this.#store(this.#items.with(at, { ...this.#items[at], [input.name]: input.value })),
      );
      return make("label", { class: "stack" }, make("span", {}, label), input);
    };
    const fields = [
      field("Seconds", make("input", { name: "seconds", type: "number", ...limits.seconds })),
      rules.length && field("Rule", make("select", { name: "rule" }, ...makeOptions(rules))),
      field(
        "Caption, spelt on the wall",
        make("input", {
          name: "caption",
          type: "text",
          maxlength: limits.caption,
          autocomplete: "off",
        }),
      ),
    ];
    const heading = make(
      "div",
      { class: "row" },
      make("span", { class: "name" }, make("bdi", {}, title), make("small", {}, KINDS[kind])),
      mover("↑", "Move up", -1),
      mover("↓", "Move down", 1),
      icon("×", "Remove", () => this.#store(this.#items.toSpliced(at, 1))),
    );
    return make("li", {}, heading, make("div", { class: "fields" }, ...fields.filter(Boolean)));
  }
}
