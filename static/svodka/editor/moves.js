// A move shows at once, and is saved afterwards.

import { send } from "./edits.js";
import { announce, idOf, listOf, nameOf, phrase, sections } from "./layout.js";

/** `moved` are in reading order. */
export function move(moved, { section, after }) {
  const list = listOf(section);
  while (moved.includes(after)) after = after.previousElementSibling;
  const [focused, first] = [document.activeElement, after ? after.nextElementSibling : list.firstElementChild];
  if (moved.every((card, at) => card === (at ? moved[at - 1].nextElementSibling : first))) return;
  if (after) after.after(...moved);
  else list.prepend(...moved);
  focused?.focus({ preventScroll: true });
  const before = moved.at(-1).nextElementSibling;
  announce(phrase("moved", { place: [...list.children].indexOf(moved[0]) + 1, total: list.children.length, rubric: nameOf(section) }));
  const place = { section: idOf(section), after: after && idOf(after), before: before && idOf(before) };
  send({ action: "move", stories: moved.map(idOf), ...place }, { shownAlready: true });
}

export function moveSection(section, after) {
  if (after === section || after === section.previousElementSibling) return;
  if (after) after.after(section);
  else section.parentElement.prepend(section);
  announce(phrase("rubricMoved", { rubric: nameOf(section), place: [...sections].indexOf(section) + 1, total: sections.length }));
  send({ action: "move_section", section: idOf(section), after: after && idOf(after) }, { shownAlready: true });
}
