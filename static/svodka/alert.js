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

export function causeOf(xhr) {
  if (!xhr.status) return box.dataset.offline;
  return xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : box.dataset.failed;
}

export function clearOfflineAlert() {
  if (text.textContent === box.dataset.offline) clearAlert();
}
