// The one dialog: it opens when something is loaded into it, and closes when its action has changed the cards.

const dialog = document.getElementById("dialog");

dialog.addEventListener("htmx:afterSwap", ({ target }) => target === dialog && !dialog.open && dialog.showModal());
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
// On a failure too, or the message would be hidden behind it.
dialog.addEventListener("htmx:afterRequest", ({ detail }) => detail.requestConfig.verb === "post" && dialog.close());
