// Fills cards as they come near the window, and again after a change: a move alters which passages are repeats.

import { keepingPlace } from "./anchor.js";
import { cardOf, cards, draft, emit, firstBelow, idOf, on, shown } from "./layout.js";
import { ask } from "./server.js";

const MOST_AT_ONCE = 60;
const drawn = new WeakMap();
let fresh = new Set(draft.querySelectorAll(".card:not(.waiting)"));
let loading = false;
let isFirstDraw = true;

on("draft", () => {
  if (!isFirstDraw) fresh = new Set();
  isFirstDraw = false;
  fillVisibleCards();
});

export async function fillVisibleCards() {
  const [wanted, listed] = [[], shown(cards)];
  const end = firstBelow(listed, 2 * innerHeight);
  for (let index = firstBelow(listed, -innerHeight / 2); index <= end && index < listed.length; index++) {
    if (!fresh.has(listed[index]) && wanted.length < MOST_AT_ONCE) wanted.push(listed[index]);
  }
  for (const card of wanted) card.classList.remove("waiting"); // its headline shows while the rest loads
  if (loading || !wanted.length) return;

  const filled = fresh; // a change made while this loads starts a new set
  loading = true;
  const html = await ask(`cards/?stories=${wanted.map(idOf)}`).catch(() => null);
  loading = false;
  if (html === null) return;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  keepingPlace(() => [...content.children].forEach(fill));
  wanted.forEach((card) => filled.add(card));
  emit("filled");
  fillVisibleCards();
}

// An unchanged card is left alone, and a changed one stays open, so that reading is not disturbed.
function fill(body) {
  const card = cardOf(body.dataset.card);
  if (!card || drawn.get(card) === body.outerHTML) return;
  drawn.set(card, body.outerHTML);
  for (const { dataset } of card.querySelectorAll("details[open]")) {
    body.querySelector(`[data-document="${dataset.document}"]`)?.setAttribute("open", "");
  }
  if (card.lastElementChild.contains(document.activeElement)) card.focus({ preventScroll: true });
  card.lastElementChild.replaceWith(body);
}
