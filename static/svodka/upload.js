// Listeners are on the document, because the form is replaced when it comes back with errors.

document.addEventListener("change", ({ target }) => {
  if (!target.files) return;
  const tooLarge = [...target.files].reduce((sum, file) => sum + file.size, 0) > Number(target.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? target.form.dataset.tooLarge : "");
  if (tooLarge) target.reportValidity();
});

document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  if (!detail.total) return;
  Object.assign(target.querySelector("progress"), { hidden: false, max: detail.total, value: detail.loaded });
});

// Files may be dropped anywhere on the page.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  const input = document.querySelector("input[type=file]");
  const all = new DataTransfer();
  for (const file of [...input.files, ...event.dataTransfer.files]) all.items.add(file);
  input.files = all.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
