// Keeps the reader's place. Cards grow as they are filled, so a scroll offset says little; a card's position does.

import { cards, draft, firstBelow, inView } from "./layout.js";

const STORAGE_KEY = `place:${location.pathname}`;

function currentAnchor() {
  const focused = document.activeElement?.closest(".card");
  const card = focused && inView(focused) ? focused : cards[firstBelow(cards, 0, (box) => box.top)];
  return card ? { story: card.dataset.story, top: card.getBoundingClientRect().top } : null;
}

function returnTo(anchor) {
  const card = anchor && draft.querySelector(`[data-story="${anchor.story}"]`);
  if (card) scrollBy(0, card.getBoundingClientRect().top - anchor.top);
}

// The browser's own anchoring loses hold, because the element that it follows is the one replaced.
let beforeFilling = null;
draft.addEventListener("htmx:beforeSwap", () => (beforeFilling = currentAnchor()));
draft.addEventListener("htmx:afterRequest", () => {
  returnTo(beforeFilling);
  beforeFilling = null;
});

history.scrollRestoration = "manual";
addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(scrollY ? currentAnchor() : null)));
returnTo(JSON.parse(sessionStorage.getItem(STORAGE_KEY)));

// Not followed as links, which would leave a fragment that outranks the place on a reload.
document.getElementById("outline").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  const section = draft.querySelector(link.hash);
  section.scrollIntoView();
  section.querySelector(".card")?.focus({ preventScroll: true });
});

draft.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#card-']");
  if (!link) return;
  event.preventDefault();
  const card = draft.querySelector(link.hash)?.closest(".card");
  card?.focus({ preventScroll: true });
  card?.scrollIntoView();
});
