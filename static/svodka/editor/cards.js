// Fills cards as they come near the window, and again after a change: a move alters which passages are repeats.

import { cards, draft, firstBelow } from "./layout.js";
import { request } from "./request.js";

const MOST_AT_ONCE = 60;
const drawn = new WeakMap();
let fresh = new Set([...draft.querySelectorAll(".card:not(:has(.unfilled))")]);
let loading = false;

export function refreshCards() {
  fresh = new Set();
  fillVisibleCards();
}

export async function fillVisibleCards() {
  if (loading) return;
  const wanted = [];
  const end = firstBelow(cards, 2.5 * innerHeight);
  for (let index = firstBelow(cards, -innerHeight); index <= end && index < cards.length; index++) {
    if (!fresh.has(cards[index]) && wanted.length < MOST_AT_ONCE) wanted.push(cards[index]);
  }
  if (!wanted.length) return;

  const filled = fresh; // a change made while this loads starts a new set
  const stories = wanted.map((card) => card.dataset.story).join();
  loading = true;
  const { successful } = await request("GET", draft.dataset.cardsUrl, draft, { stories });
  loading = false;
  if (!successful) return;
  wanted.forEach((card) => filled.add(card));
  fillVisibleCards();
}

// An unchanged card is left alone, and a changed one stays open, so that reading is not disturbed.
draft.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const card = detail.target.closest(".card");
  if (!card || card === detail.target) return; // a whole card is only ever deleted
  const body = detail.fragment.firstElementChild;
  detail.shouldSwap = drawn.get(card) !== body.innerHTML;
  drawn.set(card, body.innerHTML);
  for (const { dataset } of card.querySelectorAll("details[open]")) {
    body.querySelector(`[data-document="${dataset.document}"]`)?.setAttribute("open", "");
  }
});
