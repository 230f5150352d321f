// The one place where a page tells of a failed request.

const box = document.getElementById("alert");
const text = box.querySelector("span");
box.querySelector("button").addEventListener("click", clearAlert);

export function showAlert(message) {
  // A fuller message about the same failure stays.
  if (!text.textContent.includes(message)) text.textContent = message;
  box.hidden = false;
}

export function clearAlert() {
  text.textContent = "";
  box.hidden = true;
}

/** A status of 0 means that there was no answer. */
export function causeOf(status, type, body) {
  if (!status) return box.dataset.offline;
  return type?.startsWith("text/plain") ? body : box.dataset.failed;
}

export function clearOfflineAlert() {
  if (text.textContent === box.dataset.offline) clearAlert();
}
