import { causeOf, clearOfflineAlert, showAlert } from "./alert.js";

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful) clearOfflineAlert();
  else if (!target.closest("[data-own-errors]")) showAlert(causeOf(detail.xhr));
});
