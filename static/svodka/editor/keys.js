// The keyboard does all that dragging does.

import { bottomOf, cards, draft, firstBelow, inView, placeOf, sectionOf, topOf } from "./layout.js";
import { move } from "./moves.js";

const HEADER_HEIGHT = 150;
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

const within = (section, place) => section && place(section);
const MOVES = {
  ArrowUp: (card) =>
    card.previousElementSibling ? placeOf(card.previousElementSibling) : MOVES.ArrowLeft(card),
  ArrowDown: (card) =>
    card.nextElementSibling ? { section: sectionOf(card), after: card.nextElementSibling } : MOVES.ArrowRight(card),
  ArrowLeft: (card) => within(sectionOf(card).previousElementSibling, bottomOf),
  ArrowRight: (card) => within(sectionOf(card).nextElementSibling, topOf),
  Home: (card) => topOf(sectionOf(card)),
  End: (card) => bottomOf(sectionOf(card)),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea, dialog, .scrolling")) return;
  const card = event.target.closest(".card");
  let shown;
  if (card && event.shiftKey && event.key in MOVES) {
    const place = MOVES[event.key](card);
    if (place) move(card, place);
    shown = card;
  } else if (event.key in STEPS && !event.shiftKey) {
    const index = card && inView(card) ? [...cards].indexOf(card) + STEPS[event.key] : firstBelow(cards, HEADER_HEIGHT);
    shown = cards[index];
  }
  if (!shown) return;
  event.preventDefault();
  shown.focus({ preventScroll: true });
  shown.scrollIntoView({ block: "nearest" });
});

// Tab reaches one card, the last that had focus; the arrows reach the others.
let tabStop = cards[0];
if (tabStop) tabStop.tabIndex = 0;
draft.addEventListener("focusin", ({ target }) => {
  const card = target.closest(".card");
  if (!card) return;
  tabStop.tabIndex = -1;
  (tabStop = card).tabIndex = 0;
});
