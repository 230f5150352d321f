// Dragging with a mouse, pen or finger. The list stays still until the drop; a line shows where the card will land.

import { bottomOf, draft, firstBelow, listOf, sections } from "./layout.js";
import { move } from "./moves.js";

const SLACK = 5; // pixels that a click may wander
const SCROLL_ZONE = 70;

draft.addEventListener("pointerdown", (press) => {
  const card = press.target.closest(".card");
  if (!card || press.button !== 0 || !press.isPrimary || press.target.closest("a, button, .scrolling")) return;
  if (press.altKey) return; // selects text instead
  if (press.pointerType === "touch" && !press.target.matches(".grip")) return;

  const gesture = new AbortController();
  const on = (type, listener) => addEventListener(type, listener, { signal: gesture.signal });
  let drag = null;
  const end = () => {
    gesture.abort();
    drag?.close();
  };
  on("pointermove", (event) => {
    if (Math.hypot(event.x - press.x, event.y - press.y) > SLACK) drag ??= new Drag(card, press);
    drag?.follow(event);
  });
  on("pointerup", (event) => {
    const place = drag?.follow(event);
    end();
    if (place) move(card, place);
  });
  on("pointercancel", end);
  on("keydown", (event) => event.key === "Escape" && end());
  on("dragstart", (event) => event.preventDefault());
  on("selectstart", (event) => drag && event.preventDefault());
});

class Drag {
  constructor(card, press) {
    this.card = card;
    this.press = this.pointer = press;
    this.shield = overlay("drag-shield");
    this.line = overlay("drop-line");
    this.ghost = overlay("drag-ghost");
    this.ghost.textContent = card.querySelector("h3").textContent;
    card.classList.add("lifted");
    this.frame = requestAnimationFrame(this.scroll);
  }

  /** Show, and return, the place under the pointer. */
  follow(pointer) {
    const { x, y } = (this.pointer = pointer);
    getSelection().removeAllRanges();
    this.ghost.style.translate = `${x + 14}px ${y + 10}px`;
    this.rubricLink?.classList.remove("drop-into");
    this.rubricLink = document.elementsFromPoint(x, y).find((element) => element.dataset.dropInto);
    this.rubricLink?.classList.add("drop-into");
    this.line.hidden = !overDraft(x);
    if (this.rubricLink) return bottomOf(document.getElementById(`section-${this.rubricLink.dataset.dropInto}`));
    if (this.line.hidden) return null;

    const section = sections[Math.min(firstBelow(sections, y), sections.length - 1)];
    const list = listOf(section);
    const after = list.children[firstBelow(list.children, y, (box) => (box.top + box.bottom) / 2) - 1] ?? null;
    const { left, width, top } = list.getBoundingClientRect();
    const lineTop = after ? after.getBoundingClientRect().bottom + 2 : top - 6;
    Object.assign(this.line.style, { left: `${left}px`, width: `${width}px`, top: `${lineTop}px` });
    return { section, after };
  }

  scroll = () => {
    const { x, y } = this.pointer;
    const depth = Math.min(y - SCROLL_ZONE, 0) + Math.max(y - innerHeight + SCROLL_ZONE, 0);
    // Only towards the edge that the pointer has moved to, so that picking up a card near one does not scroll.
    if (depth * (y - this.press.y) > 0 && overDraft(x)) scrollBy(0, depth / 2);
    this.follow(this.pointer);
    this.frame = requestAnimationFrame(this.scroll);
  };

  close() {
    cancelAnimationFrame(this.frame);
    for (const element of [this.shield, this.line, this.ghost]) element.remove();
    this.rubricLink?.classList.remove("drop-into");
    this.card.classList.remove("lifted");
  }
}

function overDraft(x) {
  const { left, right } = draft.getBoundingClientRect();
  return left - 24 <= x && x <= right + 80;
}

function overlay(className) {
  return document.body.appendChild(Object.assign(document.createElement("div"), { className }));
}
