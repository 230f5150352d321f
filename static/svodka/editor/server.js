// Requests to the server. A failure is thrown as an Error whose message is for the user.

import { causeOf, clearOfflineAlert } from "../alert.js";

const { url, csrf } = document.getElementById("editor").dataset;
const TIMEOUT_MS = 20000;

/** `path` is from the draft's own address. With a body, it is a POST. */
export async function ask(path, body) {
  const headers = { "HX-Request": "true", "X-CSRFToken": csrf };
  const options = { method: body === undefined ? "GET" : "POST", headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) };
  let response, text;
  try {
    response = await fetch(new URL(path, new URL(url, location.href)), options);
    text = await response.text();
  } catch {
    throw Object.assign(new Error(causeOf(0)), { status: 0 });
  }
  const type = response.headers.get("Content-Type");
  if (!response.ok) throw Object.assign(new Error(causeOf(response.status, type, text)), { status: response.status });
  clearOfflineAlert();
  if (response.headers.has("HX-Redirect")) location.assign(response.headers.get("HX-Redirect"));
  return type?.startsWith("application/json") ? JSON.parse(text) : text;
}

// crypto.randomUUID is missing on pages served over plain HTTP from another computer.
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
