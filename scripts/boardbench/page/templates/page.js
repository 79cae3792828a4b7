// The theme, the contents, printing, and the command that repeats the study.

const root = document.documentElement;

document.getElementById("theme").addEventListener("click", () => {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
});

function unfold(anchor) {
  const target = document.getElementById(anchor.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
}

for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.addEventListener("click", () => unfold(link.hash));
}
unfold(location.hash);

for (const line of document.querySelectorAll(".repeat")) {
  const command = line.querySelector("code");
  const copy = line.querySelector("[data-copy]");
  copy.addEventListener("click", () => {
    getSelection().selectAllChildren(command);
    navigator.clipboard?.writeText(command.textContent).then(
      () => (copy.textContent = "Copied"),
      () => (copy.textContent = "Selected"),
    );
  });
  const name = line.querySelector('[data-save="json"]').textContent;
  onSave(line, "json", () => download(name, "application/json", storedIn(line)));
}

// The page prints whole, and is then folded as it was.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  for (const each of folded) each.open = true;
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});

for (const control of document.querySelectorAll(".live")) control.hidden = false;
