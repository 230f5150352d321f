// Where cards and sections are. A draft may hold thousands of cards, so nothing here measures them all.

export const byId = (id) => document.getElementById(id);
export const draft = byId("draft");
export const cards = draft.getElementsByClassName("card");
export const sections = draft.getElementsByTagName("section");

export const idOf = (element) => Number(element.dataset.story ?? element.dataset.section);
export const cardOf = (story) => draft.querySelector(`[data-story="${story}"]`);
export const sectionOf = (card) => card.closest("section");
export const sectionWith = (id) => draft.querySelector(`[data-section="${id}"]`);
export const listOf = (section) => section.querySelector(".cards");
export const nameOf = (section) => section.querySelector("h2").textContent;
export const clone = (id) => byId(id).content.firstElementChild.cloneNode(true);
/** Without those that the filter hides. */
export const shown = (elements) => (draft.classList.contains("filtered") ? [...elements].filter((own) => !own.hidden) : elements);

/** One of the page's phrases, with its {names} filled in. */
export const phrase = (name, facts = {}) => byId("words").dataset[name].replace(/{(\w+)}/g, (_, fact) => facts[fact]);
export const announce = (text) => (byId("announcement").textContent = text);
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const on = (name, listener) => document.addEventListener(name, ({ detail }) => listener(detail));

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

export function goTo(card, block = "nearest") {
  if (!card) return;
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block });
  // The rubric's heading grows with its legend, beyond any fixed margin.
  const top = card.getBoundingClientRect().top - parseFloat(getComputedStyle(card).marginTop); // a theme's name is there
  const covered = sectionOf(card).firstElementChild.getBoundingClientRect().bottom - top;
  if (covered > 0) scrollBy(0, -covered);
}

// A place is a section, and the card to follow there; null is the top.
export const topOf = (section) => ({ section, after: null });
export const bottomOf = (section) => ({ section, after: listOf(section).lastElementChild });

/** The cards of the theme that this one is in. */
export function blockOf(card) {
  let first = card;
  while (!first.classList.contains("opens-theme") && first.previousElementSibling) first = first.previousElementSibling;
  const block = [first];
  for (let next = first.nextElementSibling; next && !next.classList.contains("opens-theme"); next = next.nextElementSibling) block.push(next);
  return block;
}

/** Make these the children, touching only those that are out of place. */
export function arrange(parent, wanted) {
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  wanted.forEach((child, at) => {
    // One that has gone down is skipped for now, or every child after it would be moved in its stead.
    if (child !== next && next?.nextElementSibling === child) next = child;
    if (child === next) next = next.nextElementSibling;
    else if (at) wanted[at - 1].after(child);
    else parent.prepend(child);
  });
}
