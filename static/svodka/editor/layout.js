// Where cards and sections are. A draft may hold thousands of cards, so nothing here measures them all.

export const draft = document.getElementById("draft");
export const cards = draft.getElementsByClassName("card");
export const sections = draft.getElementsByTagName("section");

export const sectionOf = (card) => card.closest("section");
export const listOf = (section) => section.querySelector(".cards");

/** The index of the first element whose `edge` is below `y`, or the number of elements. */
export function firstBelow(elements, y, edge = (box) => box.bottom) {
  let [low, high] = [0, elements.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (edge(elements[middle].getBoundingClientRect()) > y) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function inView(card) {
  const { top, bottom } = card.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// A place is a section, and the card to follow there; null is the top.
export const placeOf = (card) => ({ section: sectionOf(card), after: card.previousElementSibling });
export const topOf = (section) => ({ section, after: null });
export const bottomOf = (section) => ({ section, after: listOf(section).lastElementChild });

export function put(card, { section, after }) {
  if (after) after.after(card);
  else listOf(section).prepend(card);
}
