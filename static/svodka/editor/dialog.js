// The one dialog.

import { byId } from "./layout.js";

export const dialog = byId("dialog");

/** `content` is an element, or HTML from the server. */
export function showDialog(content) {
  if (typeof content === "string") dialog.innerHTML = content;
  else dialog.replaceChildren(content);
  if (!dialog.open) dialog.showModal();
}

/** The page's own alert is hidden behind the dialog. */
export function showFault(text) {
  const fault = dialog.querySelector(".error") ?? dialog.firstElementChild.appendChild(document.createElement("p"));
  Object.assign(fault, { className: "error", role: "alert", textContent: text });
}

dialog.addEventListener("pointerdown", ({ target }) => target === dialog && !dialog.querySelector("textarea") && dialog.close());
