// The third pane: the current story, a tray, or the title and introduction.

import { showAlert } from "../alert.js";
import { byId, idOf, on } from "./layout.js";
import { current } from "./selection.js";
import { ask } from "./server.js";
import { isTyping, saveTyped } from "./texts.js";

const PAUSE_MS = 120; // so that running through cards with the arrows loads only the last
const [reader, reading] = [byId("reader"), byId("reading")];
const emptyState = reading.innerHTML;
let [path, drawn, timer, turn] = [null, null, null, 0];

const pathOf = (card) => `/stories/${idOf(card)}/`;
export const readerVersion = () => Number(reading.querySelector("[data-version]")?.dataset.version);

export async function openInReader(wanted, focusOn = "reader") {
  await load(wanted);
  reader.classList.add("open");
  byId(focusOn)?.focus();
}

export const readStory = (card, focusOn) => openInReader(pathOf(card), focusOn);

export function closeReader() {
  reader.classList.remove("open");
  current?.focus({ preventScroll: true });
}

async function load(wanted) {
  clearTimeout(timer);
  const [own, isSame] = [++turn, wanted === path];
  if (!isSame) saveTyped();
  let html;
  try {
    html = await ask(wanted);
  } catch (error) {
    if (error.status !== 404 && error.status !== 409) return showAlert(error.message);
    html = emptyState;
  }
  if (own !== turn || (isSame && (html === drawn || isTyping(reading)))) return;
  const restore = isSame ? remembered() : () => (reader.scrollTop = 0);
  [path, drawn, reading.innerHTML] = [wanted, html, html];
  restore();
}

function remembered() {
  const [focused, ids] = [document.activeElement, (selector) => [...reading.querySelectorAll(selector)].map(({ id }) => id)];
  const [opened, ticked, rubric, hadFocus] = [ids("details[open]"), ids(".tray :checked[data-list]"), byId("into")?.value, reading.contains(focused)];
  return () => {
    opened.forEach((id) => byId(id)?.setAttribute("open", ""));
    ticked.forEach((id) => byId(id) && (byId(id).checked = true));
    if (rubric && byId("into")) byId("into").value = rubric;
    if (hadFocus) (byId(focused.id) ?? reader).focus({ preventScroll: true });
  };
}

function soon(wanted) {
  clearTimeout(timer);
  timer = setTimeout(() => load(wanted()), PAUSE_MS);
}

const showsStory = () => !path || path.startsWith("/stories/");
on("current", (card) => load(pathOf(card)));
on("focused", (card) => showsStory() && soon(() => pathOf(card)));
on("draft", () => path && soon(() => (showsStory() && current ? pathOf(current) : path)));
reading.addEventListener("focusout", ({ target }) => target.dataset.save && soon(() => path));
