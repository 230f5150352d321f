// Dragging with a mouse, pen or finger. Everything stays still until the drop; a line shows where it will land.

import { blockOf, bottomOf, byId, draft, firstBelow, listOf, nameOf, sections, shown } from "./layout.js";
import { move, moveSection } from "./moves.js";
import { outline, targetOf } from "./outline.js";
import { movingWith } from "./selection.js";

const SLACK = 5; // pixels that a click may wander
const SCROLL_ZONE = 70;
const middle = (box) => (box.top + box.bottom) / 2;

/** What a press picks up: cards, or else a section. */
function loadAt({ target, pointerType, altKey }) {
  const [card, row] = [target.closest(".card"), target.closest("#outline li")];
  if (altKey || (pointerType === "touch" && !target.matches(".grip, .theme"))) return null; // Alt selects text
  if (row && !target.closest("summary")) {
    const { section, block } = targetOf(row);
    return block ? { cards: block, name: row.querySelector("span").textContent } : { section, name: nameOf(section) };
  }
  if (!card || target.closest("a, button, input, .scrolling")) return null;
  if (target.matches(".theme")) return { cards: blockOf(card), name: target.textContent };
  return { cards: movingWith(card), name: card.querySelector("h3").textContent };
}

byId("editor").addEventListener("pointerdown", (press) => {
  const load = press.button === 0 && press.isPrimary && loadAt(press);
  if (!load) return;

  const gesture = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { signal: gesture.signal });
  let drag = null;
  const end = () => {
    gesture.abort();
    drag?.close();
  };
  on("pointermove", (event) => {
    if (Math.hypot(event.x - press.x, event.y - press.y) > SLACK) drag ??= new Drag(load, press);
    drag?.follow(event);
  });
  on("pointerup", (event) => {
    const place = drag?.follow(event);
    end();
    if (place && load.cards) move(load.cards, place);
    else if (place) moveSection(load.section, place.after);
  });
  on("pointercancel", end);
  on("keydown", (event) => event.key === "Escape" && end());
  on("dragstart", (event) => event.preventDefault());
  on("selectstart", (event) => drag && event.preventDefault());
});

class Drag {
  constructor(load, press) {
    this.load = load;
    this.press = this.pointer = press;
    this.shield = overlay("drag-shield");
    this.line = overlay("drop-line");
    this.ghost = overlay("drag-ghost");
    this.ghost.textContent = load.cards?.length > 1 ? `(${load.cards.length}) ${load.name}` : load.name;
    for (const card of load.cards ?? []) card.classList.add("lifted");
    this.frame = requestAnimationFrame(this.scroll);
  }

  /** Show, and return, the place under the pointer. */
  follow(pointer) {
    const { x, y } = (this.pointer = pointer);
    getSelection().removeAllRanges();
    this.ghost.style.translate = `${x + 14}px ${y + 10}px`;
    this.link?.classList.remove("drop-into");
    this.line.hidden = true;
    if (!this.load.cards) return isOver(outline, x) ? this.amongRubrics(y) : null;
    // A hit test visits every card, so it is made only where it can find something.
    this.link = isOver(outline, x) ? document.elementsFromPoint(x, y).find((element) => element.matches("#outline a")) : null;
    if (!this.link) return isOver(draft, x) ? this.amongCards(y) : null;
    this.link.classList.add("drop-into");
    const { section, block } = targetOf(this.link.parentElement);
    return block ? { section, after: block.at(-1) } : bottomOf(section);
  }

  amongCards(y) {
    const section = sections[Math.min(firstBelow(sections, y), sections.length - 1)];
    return { section, after: this.gapIn(listOf(section), y) };
  }

  amongRubrics(y) {
    const after = this.gapIn(outline, y);
    return { after: after && targetOf(after).section };
  }

  gapIn(list, y) {
    const children = shown(list.children);
    const after = children[firstBelow(children, y, middle) - 1] ?? null;
    const { left, width, top } = list.getBoundingClientRect();
    const lineTop = after ? after.getBoundingClientRect().bottom + 2 : top - 6;
    Object.assign(this.line.style, { left: `${left}px`, width: `${width}px`, top: `${lineTop}px` });
    this.line.hidden = false;
    return after;
  }

  scroll = () => {
    const { x, y } = this.pointer;
    const pane = outline.parentElement;
    const [scrolled, top, bottom] = isOver(draft, x)
      ? [window, byId("toolbar").getBoundingClientRect().bottom, innerHeight - SCROLL_ZONE]
      : [pane, pane.getBoundingClientRect().top + 20, pane.getBoundingClientRect().bottom - 20];
    const depth = Math.min(y - top, 0) + Math.max(y - bottom, 0);
    // Only towards the edge that the pointer has moved to, so that picking up a card near one does not scroll.
    if (scrolled === pane ? isOver(outline, x) : depth * (y - this.press.y) > 0) scrolled.scrollBy(0, depth / 2);
    this.follow(this.pointer);
    this.frame = requestAnimationFrame(this.scroll);
  };

  close() {
    cancelAnimationFrame(this.frame);
    for (const element of [this.shield, this.line, this.ghost]) element.remove();
    this.link?.classList.remove("drop-into");
    for (const card of this.load.cards ?? []) card.classList.remove("lifted");
  }
}

function isOver(element, x) {
  const { left, right } = element.getBoundingClientRect();
  return left - 12 <= x && x <= right + 12;
}

function overlay(className) {
  return document.body.appendChild(Object.assign(document.createElement("div"), { className }));
}
