/** Send a request whose answer updates the page out of band. Resolves, even on failure, to htmx's account of it. */
export function request(verb, url, source, values) {
  return new Promise((resolve) => {
    source.addEventListener("htmx:afterRequest", ({ detail }) => resolve(detail), { once: true });
    htmx.ajax(verb, url, { source, target: source, values, swap: "none" }).catch(() => {});
  });
}
