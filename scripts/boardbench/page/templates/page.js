// Downloads, the theme, the contents, printing, and the commands to copy.
// In each format of a download, a user's text stays text.

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function download(name, type, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: `${type};charset=utf-8` }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// As in the results folder, a quote guards what a spreadsheet would take for a formula.
function csvField(value) {
  const safe = /^[=+\-@'\s]/.test(value) && !NUMBER.test(value) ? `'${value}` : value;
  return /[",;\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function csv(rows) {
  return rows.map((row) => `${row.map(csvField).join(",")}\n`).join("");
}

// `words` tells for each column whether it is aligned left.
function markdown([header, ...rows], words) {
  const escape = (cell) => cell.replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
  const rule = words.map((left) => (left ? ":--" : "--:"));
  const lines = [header.map(escape), rule, ...rows.map((row) => row.map(escape))];
  return lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

function onSave(parent, format, save) {
  parent.querySelector(`[data-save="${format}"]`).addEventListener("click", save);
}

function storedIn(parent) {
  return JSON.parse(parent.querySelector('script[type="application/json"]').textContent);
}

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

for (const line of document.querySelectorAll(".repeat, .command")) {
  const command = line.querySelector("code");
  const copy = line.querySelector("[data-copy]");
  copy.addEventListener("click", () => {
    getSelection().selectAllChildren(command);
    navigator.clipboard?.writeText(command.textContent).then(
      () => (copy.textContent = "Copied"),
      () => (copy.textContent = "Selected"),
    );
  });
}

for (const line of document.querySelectorAll(".repeat")) {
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
