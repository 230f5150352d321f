// Listeners are on the document, because the form is replaced when it comes back with errors.

document.addEventListener("change", ({ target }) => {
  if (!target.files) return;
  const tooLarge = target.files[0]?.size > Number(target.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? target.form.dataset.tooLarge : "");
  if (tooLarge) target.reportValidity();
});

document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  if (!detail.total) return;
  Object.assign(target.querySelector("progress"), { hidden: false, max: detail.total, value: detail.loaded });
});
