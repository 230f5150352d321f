// The first pane: rubrics and themes with their counts, the trays, and what the whole draft comes to.

import { showAlert } from "../alert.js";
import { send } from "./edits.js";
import { arrange, blockOf, byId, cardOf, clone, goTo, on, phrase, sectionWith } from "./layout.js";
import { ask } from "./server.js";

const LENGTH_PAUSE_MS = 1500;
const MOST_THEMES_SHOWN = 100; // without being asked for
export const outline = byId("outline");
const reported = new Set();
let [lengthTimer, wasBusy] = [null, false];

/** What a row stands for. */
export function targetOf(row) {
  const first = row.dataset.first && cardOf(row.dataset.first);
  return { section: sectionWith(row.closest("[data-rubric]").dataset.rubric), block: first ? blockOf(first) : null };
}

/** Returns what fills the list's row for an id, making one if there is none. */
function rowsIn(list, template, key) {
  const present = new Map([...list.children].map((item) => [Number(item.dataset[key]), item]));
  return (id, name, count) => {
    const item = present.get(id) ?? clone(template);
    const [label, figure] = item.querySelector(":scope > a").children;
    if (!present.has(id)) item.dataset[key] = id;
    if (label.textContent !== name) label.textContent = label.title = name;
    if (figure.textContent !== String(count)) figure.textContent = count;
    return item;
  };
}

function rubricRow({ id, name, stories, themes }) {
  const item = rowsIn(outline, "outline-rubric", "rubric")(id, name, stories.length);
  const [list, rows] = [item.querySelector("ol"), []];
  const row = rowsIn(list, "outline-theme", "first");
  let at = 0;
  for (const [theme, count] of themes) {
    if (theme) rows.push(row(stories[at], theme, count));
    at += count;
  }
  arrange(list, rows);
  return item;
}

on("draft", (state) => {
  const [focused, isFirst] = [document.activeElement, !outline.children.length];
  arrange(outline, state.sections.map(rubricRow));
  const isShort = state.sections.length <= 2 && state.sections.every(({ themes }) => themes.length <= MOST_THEMES_SHOWN);
  if (isFirst && isShort) for (const details of outline.querySelectorAll("details")) details.open = true;
  if (outline.contains(focused) && document.activeElement !== focused) focused.focus();
  byId("title").textContent = state.title;
  byId("summary").textContent = state.summary;
  byId("text-mode").value = state.textMode;
  byId("appendix").checked = state.appendix;
  for (const tray of ["unsorted", "excluded"]) {
    byId(tray).hidden = !state[tray];
    byId(tray).lastElementChild.textContent = state[tray];
  }
  document.querySelector("[data-command=undo]").disabled = !state.canUndo;
  document.querySelector("[data-command=redo]").disabled = !state.canRedo;
  clearTimeout(lengthTimer);
  lengthTimer = setTimeout(() => ask("length/").then(({ pages }) => (byId("pages").textContent = pages), () => {}), isFirst ? 300 : LENGTH_PAUSE_MS);
});

on("pulse", ({ late, jobs }) => {
  const running = jobs.find((job) => !job.error);
  byId("late").hidden = !late;
  Object.assign(byId("late").firstElementChild, { textContent: phrase("takeIn", { count: late }), disabled: Boolean(running) });
  if (running || wasBusy) byId("saving").textContent = running ? `${running.name}… ${running.percent}%` : phrase("saved");
  wasBusy = Boolean(running);
  for (const { id, error } of jobs.filter((job) => job.error && !reported.has(job.id))) {
    reported.add(id);
    showAlert(error);
  }
});

// Not followed as links, which would leave a fragment that outranks the place on a reload.
outline.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  const { section, block } = targetOf(link.parentElement);
  const first = block?.[0] ?? section.querySelector(".card:not([hidden])");
  if (first) goTo(first, "start");
  else section.scrollIntoView({ block: "center" });
});

byId("text-mode").addEventListener("change", ({ target }) => send({ action: "set_text_mode", mode: target.value }));
byId("appendix").addEventListener("change", ({ target }) => send({ action: "set_appendix", on: target.checked }));
