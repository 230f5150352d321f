import "./draft.js"; // first: the others act on the cards that it has put in place
import "./actions.js";
import { restorePlace } from "./anchor.js";
import { fillVisibleCards } from "./cards.js";
import "./drag.js";
import { hasUnsaved, pollIn, state } from "./edits.js";
import "./filter.js";
import "./keys.js";
import { byId, draft, emit } from "./layout.js";
import { hasTyped, saveTyped } from "./texts.js";

emit("draft", state);
emit("pulse", state);
restorePlace();
pollIn(2000);

// The toolbar wraps in a narrow window, and rubrics' headings stick below it.
new ResizeObserver(([{ target }]) => {
  const [top, height] = [draft.querySelector("header"), target.getBoundingClientRect().height];
  if (top && Math.abs(parseFloat(getComputedStyle(top).top) - height) > 1) draft.style.setProperty("--toolbar", `${height}px`);
}).observe(byId("toolbar"));

addEventListener("scroll", fillVisibleCards, { passive: true });
addEventListener("resize", fillVisibleCards);
addEventListener("beforeunload", (event) => (hasUnsaved() || hasTyped()) && event.preventDefault());

// An export must come after every edit made before it.
document.addEventListener("htmx:confirm", (event) => {
  if (!event.target.matches("form") || !(hasUnsaved() || hasTyped())) return;
  event.preventDefault();
  saveTyped().then(() => event.detail.issueRequest());
});

byId("exports").addEventListener("htmx:load", ({ target }) => target.querySelector("a[download]")?.click());
