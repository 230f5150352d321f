// Edits are saved one by one, in order. Between them the server is asked what others have changed.

import { clearAlert, showAlert } from "../alert.js";
import { announce, byId, emit, phrase } from "./layout.js";
import { ask, newId } from "./server.js";

const TRIES = 3;
const PAUSE_MS = 400;
const POLL_MS = 2000;
const BUSY_POLL_MS = 300;
const windowName = newId();
const waiting = [];
let saving = Promise.resolve();
let timer;

/** The draft as the server last told it. */
export const state = JSON.parse(byId("state").textContent);
let drawnVersion = state.version;

export const allSaved = () => saving;
export const hasUnsaved = () => waiting.length > 0;

/** Resolves to whether it was saved. `shownAlready` marks a move, which goes back if it is not. */
export function send(edit, { shownAlready = false, seen = drawnVersion } = {}) {
  return new Promise((resolve) => {
    const body = JSON.stringify({ ...edit, seen, window: windowName, request_id: newId() });
    if (waiting.push({ body, shownAlready, resolve }) === 1) saving = saveAll();
  });
}

async function saveAll() {
  byId("saving").textContent = phrase("saving");
  let failed = false;
  while (waiting.length) {
    try {
      take(await save(waiting[0].body));
      waiting.shift().resolve(true);
    } catch (error) {
      failed = true;
      // Later moves were made from this one's result, so they go back with it.
      const lost = waiting.filter((own, at) => at === 0 || (own.shownAlready && waiting[0].shownAlready));
      waiting.splice(0, Infinity, ...waiting.filter((own) => !lost.includes(own)));
      lost.forEach((own) => own.resolve(false));
      showAlert(lost[0].shownAlready ? `${phrase("wentBack")} ${error.message}` : error.message);
    }
  }
  if (!failed) clearAlert();
  byId("saving").textContent = phrase(failed ? "failed" : "saved");
  draw();
  pollIn(failed ? 0 : POLL_MS);
}

async function save(body) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask(`edits/?since=${state.version}`, body);
    } catch (error) {
      // With no answer, it may or may not have arrived. Its id makes sending it again safe.
      if (error.status || tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

function take(told) {
  if (told.published) return location.reload();
  if (told.version < state.version) return; // it was overtaken on its way
  const known = new Map(state.sections.map((section) => [section.id, section]));
  if (told.sections) told.sections = told.sections.map((section) => ({ ...known.get(section.id), ...section }));
  Object.assign(state, told);
  emit("pulse", state);
}

function draw() {
  drawnVersion = state.version;
  emit("draft", state);
}

export function pollIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(poll, delay);
}

async function poll() {
  if (!hasUnsaved() && !document.hidden) {
    const [corrections, wasBusy] = [state.corrections, state.jobs.length];
    await ask(`state/?since=${state.version}`).then(take, (error) => showAlert(error.message));
    if (!hasUnsaved() && (state.version !== drawnVersion || state.corrections !== corrections)) {
      announce(phrase(wasBusy ? "done" : "changed"));
      draw();
    }
  }
  pollIn(state.jobs.some((job) => !job.error) ? BUSY_POLL_MS : POLL_MS);
}

document.addEventListener("visibilitychange", () => pollIn(0));
