import "./orders.js";
import "./actions.js";
import "./anchor.js";
import { fillVisibleCards, refreshCards } from "./cards.js";
import "./dialog.js";
import "./drag.js";
import "./keys.js";
import { allSaved, hasUnsaved } from "./moves.js";

addEventListener("scroll", fillVisibleCards, { passive: true });
addEventListener("resize", fillVisibleCards);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
document.addEventListener("cards-changed", refreshCards);
fillVisibleCards();

// An export, or an exclusion, must come after every move made before it.
document.addEventListener("htmx:confirm", (event) => {
  if (!event.target.matches("form, button") || !hasUnsaved()) return;
  event.preventDefault();
  allSaved().then(() => event.detail.issueRequest());
});

document.getElementById("exports").addEventListener("htmx:load", ({ target }) => target.querySelector("a[download]")?.click());

document.getElementById("add-rubric").addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful) target.reset();
});

const textMode = document.getElementById("text-mode");
let savedMode = textMode.value;
textMode.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) savedMode = detail.requestConfig.parameters.mode;
  else textMode.value = savedMode;
});
