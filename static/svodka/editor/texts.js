// Typed text is kept in the browser until the server has it. If it cannot be saved, it is shown above the cards.

import { allSaved, send } from "./edits.js";
import { byId, clone } from "./layout.js";

const PAUSE_MS = 1200;
const PREFIX = `typed:${location.pathname}:`;
const typed = new Map(); // by the field's edit, until it is sent
const inFlight = new Set();
let timer;

export const hasTyped = () => typed.size > 0;
export const isTyping = (pane) => hasTyped() || inFlight.size > 0 || (pane.contains(document.activeElement) && "save" in document.activeElement.dataset);

export function saveTyped() {
  clearTimeout(timer);
  for (const [edit, { text, seen }] of typed) save(edit, text, seen);
  typed.clear();
  return allSaved();
}

async function save(edit, text, seen) {
  const token = {};
  inFlight.add(token);
  const saved = await send({ ...JSON.parse(edit), text }, { seen });
  inFlight.delete(token);
  if (saved && localStorage.getItem(PREFIX + edit) === text) localStorage.removeItem(PREFIX + edit);
  if (!saved && !typed.has(edit)) {
    // Under a name of its own, so that typing into the same field again cannot replace it.
    localStorage.setItem(PREFIX + edit + " ", text);
    localStorage.removeItem(PREFIX + edit);
  } else if (saved && localStorage.getItem(PREFIX + edit + " ") === text) localStorage.removeItem(PREFIX + edit + " ");
  showUnsaved((key) => key.endsWith(" "));
}

function showUnsaved(isWanted) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && isWanted(key));
  byId("unsaved").replaceChildren(...keys.map(notice));
}

function notice(key) {
  const [item, text] = [clone("unsaved-text"), localStorage.getItem(key)];
  item.querySelector(".as-typed").textContent = text;
  item.querySelector("[name=save]").addEventListener("click", () => save(key.slice(PREFIX.length).trim(), text, null));
  item.querySelector("[name=discard]").addEventListener("click", () => {
    localStorage.removeItem(key);
    item.remove();
  });
  return item;
}

document.addEventListener("input", ({ target }) => {
  const edit = target.dataset.save;
  if (!edit) return;
  typed.set(edit, { text: target.value, seen: Number(target.closest("[data-version]").dataset.version) });
  clearTimeout(timer);
  timer = setTimeout(saveTyped, PAUSE_MS);
  localStorage.setItem(PREFIX + edit, target.value);
});
document.addEventListener("focusout", ({ target }) => target.dataset.save && saveTyped());

// What was being typed when the page was last closed.
for (const key of Object.keys(localStorage).filter((own) => own.startsWith(PREFIX) && !own.endsWith(" "))) {
  localStorage.setItem(`${key} `, localStorage.getItem(key));
  localStorage.removeItem(key);
}
showUnsaved(() => true);
