// After an edit that made or removed stories, the server lists each changed rubric's stories. New cards come empty.

import { cards, draft } from "./layout.js";
import { allSaved, hasUnsaved } from "./moves.js";

document.addEventListener("cards-changed", () => {
  const listed = document.querySelector("#orders script");
  if (!listed) return;
  // The list is older than a move made meanwhile.
  if (hasUnsaved()) return allSaved().then(() => location.reload());
  const present = new Map([...cards].map((card) => [Number(card.dataset.story), card]));
  for (const [section, stories] of Object.entries(JSON.parse(listed.textContent))) {
    const list = draft.querySelector(`[data-section="${section}"] .cards`);
    const wanted = new Set(stories.map((story) => present.get(story) ?? emptyCard(story)));
    for (const card of [...list.children]) if (!wanted.has(card)) card.remove();
    let next = list.firstElementChild;
    for (const card of wanted) {
      if (card === next) next = next.nextElementSibling;
      else list.insertBefore(card, next);
    }
  }
  listed.remove();
});

function emptyCard(story) {
  const card = document.getElementById("empty-card").content.firstElementChild.cloneNode(true);
  card.dataset.story = story;
  card.querySelector(".unfilled").id = `card-${story}`;
  return card;
}
