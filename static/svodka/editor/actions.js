// The buttons on a card. The card is redrawn after each, so the focus is kept on the card itself.

import { draft } from "./layout.js";

let acted = null;
let neighbour = null;

// The second click of a double click would hit the text that has moved under the pointer.
const ignoreRepeat = (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation();
draft.addEventListener("click", ignoreRepeat, { capture: true });

draft.addEventListener("htmx:beforeRequest", ({ target }) => {
  const card = target.closest(".card");
  if (!card) return;
  [acted, neighbour] = [card, card.nextElementSibling ?? card.previousElementSibling];
  card.focus({ preventScroll: true });
});

document.addEventListener("cards-changed", () => {
  if (acted && !acted.isConnected) neighbour?.focus({ preventScroll: true });
  acted = null;
});
