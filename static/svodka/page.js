import { causeOf, clearAlert, clearOfflineAlert, showAlert } from "./alert.js";

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!detail.successful) {
    if (!target.closest("[data-own-errors]")) showAlert(causeOf(detail.xhr));
  } else if (detail.requestConfig.verb === "post") clearAlert();
  else clearOfflineAlert(); // a background refresh is no reason to hide an error
});
