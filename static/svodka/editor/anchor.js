// Keeps the reader's place. Cards grow as they are filled, so a scroll offset says little; a card's position does.

import { cardOf, cards, firstBelow, inView, shown } from "./layout.js";

const STORAGE_KEY = `place:${location.pathname}`;

/** The card in focus, then the first few in view: any of them may be about to go. */
function anchors(byFocus) {
  const [focused, listed] = [document.activeElement?.closest(".card"), shown(cards)];
  const first = firstBelow(listed, 0, (box) => box.top);
  const candidates = [byFocus && focused && inView(focused) && focused, listed[first], listed[first + 1]];
  return candidates.filter(Boolean).map((card) => ({ story: card.dataset.story, top: card.getBoundingClientRect().top }));
}

function returnTo(candidates) {
  const shifts = candidates.flatMap(({ story, top }) => (cardOf(story) ? [cardOf(story).getBoundingClientRect().top - top] : []));
  // One that was moved far away is not followed.
  const shift = Math.abs(shifts[0]) > 3 * innerHeight ? shifts.toSorted((a, b) => Math.abs(a) - Math.abs(b))[0] : shifts[0];
  if (shift) scrollBy(0, shift);
}

export function keepingPlace(change) {
  const before = scrollY ? anchors(true) : [];
  change();
  returnTo(before);
}

export function restorePlace() {
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(scrollY ? anchors(false) : [])));
  const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  if (Array.isArray(stored)) returnTo(stored.slice(0, 1));
}
