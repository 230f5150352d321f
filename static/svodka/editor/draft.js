// Brings the list of sections and cards into line with the server's state. New cards come empty.

import { keepingPlace } from "./anchor.js";
import { arrange, cards, clone, draft, idOf, listOf, on, phrase, sections } from "./layout.js";

const drawnScores = new WeakMap();

on("draft", (state) => {
  const focused = document.activeElement;
  const card = focused?.closest(".card");
  const near = card ? [card, ...neighbours(card)] : [];
  keepingPlace(() => draw(state));
  if (card && document.activeElement !== focused) near.find((own) => own.isConnected && !own.hidden)?.focus({ preventScroll: true });
});

on("pulse", (state) => state.sections.forEach((section) => drawScore([...sections].find((own) => idOf(own) === section.id), section)));

function draw(state) {
  const present = new Map([...cards].map((card) => [idOf(card), card]));
  const elements = state.sections.map(({ id }) => [...sections].find((own) => idOf(own) === id) ?? made("empty-section", { section: id }));
  arrange(draft, elements);
  state.sections.forEach((section, at) => {
    const listed = section.stories.map((story) => present.get(story) ?? made("empty-card", { story }));
    elements[at].querySelector("h2").textContent = section.name;
    arrange(listOf(elements[at]), listed);
    drawScore(elements[at], section);
    drawMarks(listed, section);
  });
}

function drawScore(element, { score }) {
  if (!element || drawnScores.get(element) === score) return;
  drawnScores.set(element, score);
  element.querySelector(".score").innerHTML = score;
}

function drawMarks(listed, { stories, themes, weakest }) {
  let at = 0;
  const headings = new Map(themes.map(([name, count]) => [(at += count) - count, name || (at > count ? phrase("otherStories") : "")]));
  listed.forEach((card, index) => {
    const heading = headings.get(index) ?? "";
    card.classList.toggle("weak", weakest.includes(stories[index]));
    if (!heading && !card.classList.contains("opens-theme")) return;
    card.classList.toggle("opens-theme", Boolean(heading));
    const label = card.querySelector(".theme") ?? card.insertBefore(Object.assign(document.createElement("p"), { className: "theme" }), card.lastElementChild);
    if (!heading) label.remove();
    else if (label.textContent !== heading) label.textContent = heading;
  });
}

function made(template, data) {
  const element = clone(template);
  Object.assign(element.dataset, data);
  return element;
}

function neighbours(card) {
  const all = [...cards];
  const at = all.indexOf(card);
  return [...all.slice(at + 1), ...all.slice(0, at).reverse()];
}
