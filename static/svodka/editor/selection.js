// Which cards a command acts on: the selected ones, or else the current one, which last had the focus.

import { announce, byId, cards, draft, emit, on, phrase, shown } from "./layout.js";

const selected = draft.getElementsByClassName("selected");
let lastToggled = null;
export let current = null;

export const isSelected = (card) => card.classList.contains("selected");
export const targets = () => (selected.length ? [...selected] : current?.isConnected && !current.hidden ? [current] : []);
/** A card takes the selection along, if it is in it. */
export const movingWith = (card) => (isSelected(card) ? [...selected] : [card]);

export function select(listed, isOn = true) {
  for (const card of [...listed]) card.classList.toggle("selected", isOn);
  refresh();
  announce(phrase("selected", { count: selected.length }));
}

export const clearSelection = () => selected.length && select(selected, false);

export function toggle(card) {
  lastToggled = card;
  select([card], !isSelected(card));
}

export function refresh() {
  for (const box of draft.getElementsByClassName("select")) box.checked = isSelected(box.closest(".card"));
  byId("selected").textContent = selected.length ? phrase("selected", { count: selected.length }) : "";
  for (const button of byId("commands").querySelectorAll("button")) {
    button.disabled = targets().length < (button.dataset.command === "merge" ? 2 : 1);
  }
}

draft.addEventListener("click", (event) => {
  const card = event.target.closest(".card");
  if (!card || event.target.closest("a, button")) return;
  if (event.shiftKey) {
    const listed = [...shown(cards)];
    const [from, to] = [listed.includes(lastToggled) ? lastToggled : previous ?? card, card].map((own) => listed.indexOf(own)).sort((a, b) => a - b);
    getSelection().removeAllRanges();
    select(listed.slice(Math.max(from, 0), to + 1));
  } else if (event.ctrlKey || event.metaKey || event.target.matches(".select")) {
    toggle(card);
    card.focus({ preventScroll: true });
  } else emit("current", card);
});

// Tab reaches one card, the current one; the arrows reach the others.
let previous = null;
draft.addEventListener("focusin", ({ target }) => {
  const card = target.closest(".card");
  if (!card || card === current) return;
  for (const stop of draft.querySelectorAll(".card[tabindex='0']")) stop.tabIndex = -1;
  current?.classList.remove("current");
  [previous, current, card.tabIndex] = [current, card, 0];
  card.classList.add("current");
  refresh();
  emit("focused", card);
});

on("filled", refresh);
on("draft", () => {
  if (!current?.isConnected && cards.length) cards[0].tabIndex = 0;
  refresh();
});
