// Files made from the page itself. In each format, a user's text stays text.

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

function escapeLatex(words) {
  const pieces = words.split(new RegExp(`(\\S{${LONGEST_WORD}})(?=\\S)`, "u"));
  const escape = (piece) => [...piece].map((sign) => LATEX_SIGNS[sign] ?? sign).join("");
  return pieces.map((piece, nth) => escape(piece) + (nth % 2 ? "\\allowbreak{}" : "")).join("");
}

// `parts` say which columns and how many rows fit a page.
function latex(rows, parts) {
  let text = "";
  for (const { columns, wrapped, head, rows: most } of parts) {
    const cell = (row, column) => (wrapped.includes(column) ? "\\raggedright " : "") + escapeLatex(row[column]);
    const line = (row) => `${columns.map((column) => cell(row, column)).join(" & ")} \\tabularnewline\n`;
    for (let start = 0; start < rows.length; start += most) {
      text += `${head}${rows.slice(start, start + most).map(line).join("")}\\hline\n\\end{tabular}}\\par\\medskip\n`;
    }
  }
  return text;
}

function onSave(parent, format, save) {
  parent.querySelector(`[data-save="${format}"]`).addEventListener("click", save);
}

function storedIn(parent) {
  return JSON.parse(parent.querySelector('script[type="application/json"]').textContent);
}
