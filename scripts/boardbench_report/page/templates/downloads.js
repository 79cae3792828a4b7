// Files made from the page itself. In each format, a user's text stays text.

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const LATEX = {
  "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}",
  "<": "\\textless{}", ">": "\\textgreater{}", "|": "\\textbar{}", "[": "{[}", "]": "{]}",
  "*": "{*}", "×": "$\\times$", "µ": "$\\mu$", "–": "--", "“": "``", "”": "''",
};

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

function latex([header, ...rows], words) {
  const escape = (cell) => cell.replace(/[\\~^<>|[\]*×µ–“”#$%&_{}]/g, (sign) => LATEX[sign] ?? `\\${sign}`);
  const line = (cells) => `${cells.map(escape).join(" & ")} \\\\\n`;
  const columns = words.map((left) => (left ? "l" : "r")).join("");
  const body = ["", line(header), rows.map(line).join(""), ""].join("\\hline\n");
  return `\\begin{tabular}{${columns}}\n${body}\\end{tabular}\n`;
}

function onSave(parent, format, save) {
  parent.querySelector(`[data-save="${format}"]`).addEventListener("click", save);
}

function storedIn(parent) {
  return JSON.parse(parent.querySelector('script[type="application/json"]').textContent);
}
