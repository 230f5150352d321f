// The one place where a page tells of a failed request.

const box = document.getElementById("alert");
box.querySelector("button").addEventListener("click", () => (box.hidden = true));

export function showAlert(message) {
  box.querySelector("span").textContent = message;
  box.hidden = false;
}

export function causeOf(xhr) {
  if (!xhr.status) return box.dataset.offline;
  return xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : box.dataset.failed;
}

export function clearOfflineAlert() {
  if (box.textContent.trim().startsWith(box.dataset.offline)) box.hidden = true;
}
