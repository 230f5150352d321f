// Typed text is kept in the browser until the server has it. If it cannot be saved, it is shown above the cards.

import { allSaved, send } from "./edits.js";
import { byId, clone } from "./layout.js";
import { newId } from "./server.js";

const PAUSE_MS = 1200;
const PREFIX = `typed:${location.pathname}:`;
const ASIDE = "\n"; // in the key of a text that was not saved
const typed = new Map(); // by the field's edit, until it is sent
const inFlight = new Set();
let timer;

const stored = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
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
  // What this text repeats or continues needs no keeping.
  for (const key of stored(PREFIX + edit + ASIDE)) if (text.startsWith(localStorage.getItem(key))) localStorage.removeItem(key);
  if (!saved) putAside(PREFIX + edit, text);
  if (localStorage.getItem(PREFIX + edit) === text) localStorage.removeItem(PREFIX + edit);
  showUnsaved();
}

/** Under a name of its own, so that typing into the same field again cannot replace it. */
function putAside(key, text) {
  localStorage.setItem(key + ASIDE + newId(), text);
}

function showUnsaved() {
  byId("unsaved").replaceChildren(...stored(PREFIX).filter((key) => key.includes(ASIDE)).map(notice));
}

function notice(key) {
  const [item, text] = [clone("unsaved-text"), localStorage.getItem(key)];
  item.querySelector(".as-typed").textContent = text;
  item.querySelector("[name=save]").addEventListener("click", () => save(key.slice(PREFIX.length).split(ASIDE)[0], text, null));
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
for (const key of stored(PREFIX).filter((own) => !own.includes(ASIDE))) {
  putAside(key, localStorage.getItem(key));
  localStorage.removeItem(key);
}
showUnsaved();
