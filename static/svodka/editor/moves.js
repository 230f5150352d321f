// A move shows at once. Moves are then saved one by one, in order; if one fails, it and those after it are taken back.

import { causeOf, showAlert } from "../alert.js";
import { refreshCards } from "./cards.js";
import { listOf, placeOf, put } from "./layout.js";
import { request } from "./request.js";

const TRIES = 3;
const PAUSE_MS = 400;
const status = document.getElementById("saving");
const unsaved = [];
let saving = Promise.resolve();

export const allSaved = () => saving;
export const hasUnsaved = () => unsaved.length > 0;

export function move(card, to) {
  const from = placeOf(card);
  if (to.after === card || (to.section === from.section && to.after === from.after)) return;
  put(card, to);
  card.focus({ preventScroll: true });
  announce(card, to.section);
  if (unsaved.push({ card, from, to, before: card.nextElementSibling }) === 1) saving = saveAll();
}

async function saveAll() {
  status.textContent = status.dataset.saving;
  let outcome = status.dataset.saved;
  while (unsaved.length) {
    const { successful, xhr } = await save(unsaved[0]);
    if (successful) {
      unsaved.shift();
    } else {
      for (const { card, from } of unsaved.splice(0).reverse()) put(card, from);
      outcome = status.dataset.failed;
      showAlert(`${outcome} ${causeOf(xhr)}`);
    }
  }
  status.textContent = outcome;
  refreshCards();
}

async function save({ card, to, before }) {
  const url = status.dataset.url.replace("/0/", `/${card.dataset.story}/`);
  const values = {
    section_id: to.section.dataset.section,
    after_id: to.after?.dataset.story ?? "",
    before_id: before?.dataset.story ?? "",
    request_id: newId(),
  };
  for (let tries = 1; ; tries++) {
    // With no answer, the move may or may not have arrived. Its id makes sending it again safe.
    const result = await request("POST", url, status, values);
    if (result.xhr.status || tries === TRIES) return result;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

// crypto.randomUUID is missing on pages served over plain HTTP from another computer.
function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function announce(card, section) {
  const siblings = [...listOf(section).children];
  const facts = { place: siblings.indexOf(card) + 1, total: siblings.length, rubric: section.querySelector("h2").textContent };
  document.getElementById("announcement").textContent = status.dataset.moved.replace(/{(\w+)}/g, (_, name) => facts[name]);
}
