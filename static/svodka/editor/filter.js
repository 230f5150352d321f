// Shows only the stories that have the typed words, in any of their texts.

import { showAlert } from "../alert.js";
import { fillVisibleCards } from "./cards.js";
import { announce, byId, cards, draft, idOf, on, phrase } from "./layout.js";
import { select } from "./selection.js";
import { ask } from "./server.js";

const PAUSE_MS = 120;
const field = byId("filter");
let [timer, turn] = [null, 0];

async function filter(isTyped) {
  const [typed, own] = [field.value.trim(), ++turn];
  const found = typed && (await ask(`find/?${new URLSearchParams({ q: typed })}`).catch((error) => showAlert(error.message)));
  if (own !== turn || found === undefined) return;
  const wanted = found && new Set(found.stories);
  draft.classList.toggle("filtered", Boolean(wanted));
  for (const card of cards) card.hidden = Boolean(wanted) && !wanted.has(idOf(card));
  // A command must not reach what cannot be seen.
  const unseen = draft.querySelectorAll(".selected[hidden]");
  if (unseen.length) select(unseen, false);
  if (isTyped) {
    scrollTo(0, 0);
    if (wanted) announce((byId("saving").textContent = phrase("shown", { count: wanted.size })));
    else byId("saving").textContent = "";
  }
  fillVisibleCards();
}

field.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(filter, PAUSE_MS, true);
});
on("draft", () => field.value && filter(false));
