// The keyboard does all that the pointer does. Letters go by their place, so they work in a Russian layout too.

import { commands } from "./commands.js";
import { blockOf, bottomOf, byId, cards, firstBelow, goTo, inView, sectionOf, shown, topOf } from "./layout.js";
import { move, moveSection } from "./moves.js";
import { targetOf } from "./outline.js";
import { clearSelection, current, movingWith, select, toggle } from "./selection.js";

const HEADER_HEIGHT = 200;
const STEPS = { ArrowUp: -1, ArrowDown: 1 };
const LETTERS = { KeyM: "merge", KeyS: "split", KeyT: "top", KeyP: "pin", KeyE: "headline", KeyN: "note", KeyV: "moveTo", Delete: "exclude", Backspace: "exclude" };

function beside(card, direction) {
  do card = card[direction];
  while (card?.hidden);
  return card;
}

const within = (section, place) => section && place(section);
const MOVES = {
  ArrowUp(moved, over = (card) => [card]) {
    const above = beside(moved[0], "previousElementSibling");
    return above ? { section: sectionOf(above), after: over(above)[0].previousElementSibling } : MOVES.ArrowLeft(moved);
  },
  ArrowDown(moved, over = (card) => [card]) {
    const below = beside(moved.at(-1), "nextElementSibling");
    return below ? { section: sectionOf(below), after: over(below).at(-1) } : MOVES.ArrowRight(moved);
  },
  ArrowLeft: (moved) => within(sectionOf(moved[0]).previousElementSibling, bottomOf),
  ArrowRight: (moved) => within(sectionOf(moved.at(-1)).nextElementSibling, topOf),
  Home: (moved) => topOf(sectionOf(moved[0])),
  End: (moved) => bottomOf(sectionOf(moved.at(-1))),
};

function inOutline(row, { key }) {
  const { section, block } = targetOf(row);
  if (block) {
    const place = MOVES[key](block, blockOf);
    if (place) move(block, place);
  } else if (key === "ArrowUp" && section.previousElementSibling) moveSection(section, section.previousElementSibling.previousElementSibling);
  else if (key === "ArrowDown" && section.nextElementSibling) moveSection(section, section.nextElementSibling);
}

function onCard(card, event) {
  if (event.shiftKey && event.key in MOVES) {
    const place = MOVES[event.key](movingWith(card));
    if (place) move(movingWith(card), place);
    goTo(card);
  } else if (event.code === "KeyA") select(blockOf(card).filter((own) => !own.hidden));
  else if (event.target !== card) return false;
  else if (event.key === " ") toggle(card);
  else if (event.key === "Enter") commands.read();
  else return false;
  return true;
}

function step(card, by) {
  const listed = shown(cards);
  goTo(listed[card && inView(card) ? [...listed].indexOf(card) + by : firstBelow(listed, HEADER_HEIGHT)]);
}

/** Returns false for a key that is not ours. */
function handle(event) {
  const { target, key, code, shiftKey } = event;
  const [card, row, inReader] = [target.closest(".card"), target.closest("#outline li"), target.closest("#reader")];
  if (target.closest("dialog") || event.altKey || event.isComposing) return false;
  if ((key === "Escape" && inReader) || (key === "Enter" && "oneLine" in target.dataset)) return commands.closeReader();
  if (target === byId("filter") && ["Enter", "ArrowDown"].includes(key)) return goTo(shown(cards)[0]);
  if (target.matches("input:not([type=checkbox]), select, textarea, .scrolling")) return false;
  if (event.ctrlKey || event.metaKey) return ["KeyZ", "KeyY"].includes(code) && commands[code === "KeyY" || shiftKey ? "redo" : "undo"]();
  if (key === "?") return commands.help();
  if (key === "/" || (code === "Slash" && !shiftKey)) return commands.filter();
  if (inReader) return false;
  if (key === "Escape") return clearSelection();
  if (row && shiftKey && key in MOVES) return inOutline(row, event);
  if (card && onCard(card, event)) return true;
  if (key in STEPS && !shiftKey) return step(card ?? current, STEPS[key]);
  return code in LETTERS && !row && commands[LETTERS[code]]();
}

document.addEventListener("keydown", (event) => handle(event) !== false && event.preventDefault());
