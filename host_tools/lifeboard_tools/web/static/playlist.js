// The playlist's editor. Every change is stored at once, as a whole new list.

import { modeOptions } from "./choices.js";
import { order } from "./connection.js";
import { tap } from "./controls.js";
import { byId, fill, make, makeButton, makeOptions, onSubmit, write } from "./dom.js";
import { follow, onChange } from "./field.js";
import { mayDiscardGame } from "./games.js";
import { confirm } from "./messages.js";
import { modeTitle } from "./modes.js";
import { Pending } from "./pending.js";

const NEW_ITEM_S = 30;
const KINDS = { library: "From the library", saved: "Saved", soup: "Random cells", mode: "Mode" };

/** Says when the list goes on, after a visitor has ended an item. */
const resumption = ({ give_way_s }) =>
  give_way_s
    ? `The list goes on when the visitor's pattern gives way, or after ${give_way_s} s untouched.`
    : "The list then waits for Play the next, since the setting give_way_s is 0.";

export class Playlist {
  #board;
  #items = []; // as the board has them, or as it is being told to
  #pending = new Pending();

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
    write("resumption", resumption(board.settings));
    if (this.#pending.isBusy) return;
    this.#items = board.playlist;
    follow(byId("order"), board.settings.playlist_order ?? "listed");
    this.#drawAddable();
    this.#drawItems();
  }

  /** Marks the item that is playing, and those that the board passes over. */
  showProgress({ status, passed_over = {} }) {
    if (this.#pending.isBusy) return; // the rows may not be in the board's order
    [...byId("items").children].forEach((row, at) => {
      row.setAttribute("aria-current", at === status.playing);
      row.classList.toggle("passed-over", at in passed_over);
      write(row.querySelector(".why"), at in passed_over ? `Passed over. ${passed_over[at]}` : "");
    });
  }

  /** Resolves to whether the board has stored the list. */
  async #store(items) {
    this.#items = items;
    this.#drawItems();
    // A new list starts at once.
    const isStored = await this.#pending.during(
      async () => (await mayDiscardGame()) && this.#send(items),
    );
    this.showInventory(this.#board);
    return isStored;
  }

  /** Sends a list. If it keeps items that the board can no longer play, offers to drop them. */
  async #send(items) {
    const reply = await order("playlist", items);
    if (!reply?.unplayable.length) return Boolean(reply);
    const reasons = reply.unplayable.map(([at, why]) => `${this.#title(items[at])}: ${why}`);
    const question = ["Your change cannot be stored while the list has this:", ...reasons];
    const yes = `Go on without ${reasons.length > 1 ? "them" : "it"}`;
    if (!(await confirm(question.join("\n"), { yes, no: "Cancel" }))) return false;
    const unplayable = reply.unplayable.map(([at]) => items[at]);
    this.#items = this.#items.filter((item) => !unplayable.includes(item));
    return this.#send(this.#items);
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
      library: layout.library_on_board.map((name) => [name, name]),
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

  // A row is made afresh only when it changes shape, so that a field keeps its focus and its text.
  #drawItems() {
    const list = byId("items");
    while (list.children.length > this.#items.length) list.lastChild.remove();
    this.#items.forEach((item, at) => {
      const row = list.children[at] ?? list.appendChild(make("li"));
      const shape = [item.kind, this.#title(item), this.#rules(item)];
      fill(row, shape, () => this.#makeRow(at, ...shape));
      for (const input of row.querySelectorAll("[name]")) follow(input, item[input.name]);
      for (const mover of row.querySelectorAll("[data-by]"))
        mover.disabled = !(at + Number(mover.dataset.by) in this.#items);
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
    const mover = (sign, verb, by) => icon(sign, verb, () => this.#move(at, by), { "data-by": by });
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
    const remove = () => this.#store(this.#items.toSpliced(at, 1));
    const heading = make(
      "div",
      { class: "row" },
      make("span", { class: "name" }, make("bdi", {}, title), make("small", {}, KINDS[kind])),
      mover("↑", "Move up", -1),
      mover("↓", "Move down", 1),
      icon("×", "Remove", remove),
    );
    const trouble = make(
      "div",
      { class: "row trouble" },
      make("p", { class: "why" }),
      makeButton("Go on without it", remove),
    );
    return [heading, trouble, make("div", { class: "fields" }, ...fields.filter(Boolean))];
  }
}
