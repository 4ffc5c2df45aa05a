// The tabs, which show one pane at a time. On a wide screen the guide has a column instead.

import { byId } from "./dom.js";

const WIDE = matchMedia("(min-width: 1240px)"); // as in page.css
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const tabs = [...byId("tabs").children];
const [guideTab] = tabs;
const paneOf = (tab) => byId(tab.getAttribute("aria-controls"));
const offered = () => tabs.filter((tab) => !tab.hidden);

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    paneOf(tab).hidden = tab !== chosen && !(tab === guideTab && WIDE.matches);
  }
  byId("tabs").dispatchEvent(new Event("change"));
}

function suitWidth() {
  guideTab.hidden = WIDE.matches;
  select(offered().find((tab) => tab.getAttribute("aria-selected") === "true") ?? offered()[0]);
}

export function useTabs({ kind }) {
  tabs.find((tab) => paneOf(tab).id === "faults").hidden = kind !== "simulated";
  for (const tab of tabs) {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", ({ key }) => {
      if (!(key in STEPS)) return;
      const row = offered();
      const next = row.at((row.indexOf(tab) + STEPS[key]) % row.length);
      select(next);
      next.focus();
    });
  }
  WIDE.addEventListener("change", suitWidth);
  suitWidth();
}
