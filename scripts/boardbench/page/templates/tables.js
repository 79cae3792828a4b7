// Tables sort, filter and download. A number's exact values are in its cell's data-v.

const collator = new Intl.Collator("en", { numeric: true });

// As people type it: 14200 for 14,200, and x for ×.
function plain(words) {
  return words.toLowerCase().replace(/(?<=\d),(?=\d{3}(?!\d))/g, "").replaceAll("×", "x");
}

// Numbers come before words, and empty cells last in either direction.
function compareCells(one, other, direction) {
  const kind = (cell) => (cell.dataset.v ? 0 : cell.textContent ? 1 : 2);
  const order = one.dataset.v
    ? parseFloat(one.dataset.v) - parseFloat(other.dataset.v)
    : collator.compare(plain(one.textContent), plain(other.textContent));
  return kind(one) - kind(other) || direction * order;
}

function makeSortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      for (const each of headings) each.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      const rows = [...table.tBodies[0].rows];
      rows.sort((one, other) => compareCells(one.cells[column], other.cells[column], direction));
      table.tBodies[0].append(...rows);
    });
  });
}

const UNITS = { ns: 1e-9, µs: 1e-6, us: 1e-6, ms: 1e-3, s: 1, min: 60, h: 3600, kb: 1e3, mb: 1e6, gb: 1e9 };
const COMPARISON = /^([<>]=?)(-?\d*\.?\d+)([a-zµ%]*)$/;

// A test of one cell: that the phrase starts words of it. A whole number matches only whole.
function phraseTest(phrase) {
  const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");
  const before = /^[\p{L}\d]/u.test(phrase) ? "(?<![\\p{L}\\d.])" : "";
  const after = /(^|[^\d.])\d+$/.test(phrase) ? "(?!\\.?\\d)" : "";
  const pattern = new RegExp(before + literal + after, "u");
  return (cell) => pattern.test(plain(cell.textContent));
}

// As in >1.5 or <20ms. Among several cells, a bare number is compared with the ratios, if any.
function comparisonTest([, sign, number, unit], cells) {
  const kinds = { "": cells.some((cell) => cell.textContent.endsWith("×")) ? /×$/ : /./, x: /×$/, "%": /%$/ };
  const kind = kinds[unit] ?? (unit.endsWith("b") ? /B$/ : /\d ([nµm]?s|min|h)$/);
  const limit = number * (UNITS[unit] ?? 1);
  return (cell) => {
    const value = cell.textContent.endsWith("%") && !cell.dataset.v?.includes(" ") ? parseFloat(cell.textContent) : Number(cell.dataset.v);
    const holds = sign[0] === ">" ? value > limit : value < limit;
    return kind.test(cell.textContent) && (holds || (sign[1] === "=" && value === limit));
  };
}

// Which rows, each a list of cells, a filter keeps. The first reading that keeps any is the one
// meant: the whole phrase; all of its words, where 2,4 is 2 or 4; or any part between commas.
function kept(typed, rows) {
  const words = typed.toLowerCase().replaceAll("×", "x").replace(/([<>]=?)\s*(\S+)(?: +([nµum]?s|min|h|[kmg]b)\b)?/g, "$1$2$3").trim();
  const test = (word) => (COMPARISON.test(word) ? comparisonTest(word.match(COMPARISON), rows.flat()) : phraseTest(word));
  const split = (text, at) => text.split(at).map((part) => part.trim()).filter(Boolean);
  const readings = [
    [[plain(words)]],
    split(words, /,?\s+/).map((word) => split(word, ",")),
    [split(words, ",")],
  ];
  const outcomes = readings.map((terms) => {
    const tests = terms.map((choices) => choices.map(test));
    return rows.map((cells) => tests.every((choices) => choices.some((fits) => cells.some(fits))));
  });
  return outcomes.find((outcome) => outcome.includes(true)) ?? outcomes[0];
}

function addColumnFilters(table) {
  const filters = table.tHead.insertRow();
  filters.className = "filters";
  return [...table.tHead.rows[0].cells].map((heading) => {
    const input = document.createElement("input");
    Object.assign(input, { type: "search", size: 1, placeholder: heading.matches(".words") ? "word" : ">1.5", ariaLabel: `Filter by ${heading.textContent}` });
    filters.insertCell().append(input);
    return input;
  });
}

function makeFilterable(table, anywhere, status) {
  const byColumn = addColumnFilters(table);
  const rows = [...table.tBodies[0].rows];
  const update = () => {
    const filters = [anywhere, ...byColumn].flatMap((input, nth) => {
      const cells = rows.map((row) => (nth ? [row.cells[nth - 1]] : [...row.cells]));
      return input.value.trim() ? [kept(input.value, cells)] : [];
    });
    rows.forEach((row, nth) => (row.hidden = !filters.every((filter) => filter[nth])));
    const left = rows.filter((row) => !row.hidden).length;
    status.value = `${left < rows.length ? `${left} of ` : ""}${rows.length} row${rows.length > 1 ? "s" : ""}`;
  };
  for (const input of [anywhere, ...byColumn]) input.addEventListener("input", update);
  update();
}

// CSV and Markdown have the rows in view, in their order, and the CSV has bare numbers in base
// units. The LaTeX is the whole table, as the report wrote it.
function makeSavable(table, tools, name) {
  const headings = [...table.tHead.rows[0].cells];
  const words = headings.map((heading) => heading.classList.contains("words"));
  const names = headings.map((heading) => JSON.parse(heading.dataset.csv));
  const inView = () => [table.tHead.rows[0], ...table.tBodies[0].rows].filter((row) => !row.hidden).map((row) => [...row.cells]);
  const shown = () => inView().map((cells) => cells.map((cell) => cell.textContent));
  const fields = (cell, column) =>
    cell.dataset.v?.split(" ") ?? names[column].map((_, nth) => (nth ? "" : cell.textContent));
  const bare = () => [names.flat(), ...inView().slice(1).map((cells) => cells.flatMap(fields))];
  onSave(tools, "csv", () => download(`${name}.csv`, "text/csv", csv(bare())));
  onSave(tools, "md", () => download(`${name}.md`, "text/markdown", markdown(shown(), words)));
  onSave(tools, "tex", () => download(`${name}.tex`, "application/x-tex", storedIn(tools)));
}

for (const block of document.querySelectorAll("[data-table]")) {
  const table = block.querySelector("table");
  makeSortable(table);
  makeFilterable(table, block.querySelector("input"), block.querySelector("output"));
  makeSavable(table, block, block.dataset.table);
}
