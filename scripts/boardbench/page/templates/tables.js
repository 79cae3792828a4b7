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

// A row stays if each filter's phrases, between commas, start words of its cell, or for the
// table's own filter of any cell. A number matches only whole.
function matcher(typed) {
  const patterns = plain(typed).split(",").map((phrase) => phrase.trim()).filter(Boolean).map((phrase) => {
    const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");
    const before = /^[\p{L}\d]/u.test(phrase) ? "(?<![\\p{L}\\d.])" : "";
    return new RegExp(before + literal + (/\d$/.test(phrase) ? "(?!\\d)" : ""), "u");
  });
  return (cells) => patterns.every((pattern) => cells.some((cell) => pattern.test(cell)));
}

function addColumnFilters(table) {
  const filters = table.tHead.insertRow();
  filters.className = "filters";
  return [...table.tHead.rows[0].cells].map((heading) => {
    const input = document.createElement("input");
    Object.assign(input, { type: "search", size: 1, ariaLabel: `Filter by ${heading.textContent}` });
    filters.insertCell().append(input);
    return input;
  });
}

function makeFilterable(table, anywhere, status) {
  const byColumn = addColumnFilters(table);
  const rows = [...table.tBodies[0].rows];
  const update = () => {
    const [all, ...each] = [anywhere, ...byColumn].map((input) => matcher(input.value));
    for (const row of rows) {
      const cells = [...row.cells].map((cell) => plain(cell.textContent));
      row.hidden = !(all(cells) && each.every((fits, column) => fits([cells[column]])));
    }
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
