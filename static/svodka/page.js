import { causeOf, clearAlert, clearOfflineAlert, showAlert } from "./alert.js";

document.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig } }) => {
  if (successful && requestConfig.verb === "post") clearAlert();
  else if (successful) clearOfflineAlert(); // a background refresh is no reason to hide an error
});

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail: { xhr } }) => {
    showAlert(causeOf(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText));
  });
}
