// Tables sort, filter and download. A number's exact values are in its cell's data-v.

const collator = new Intl.Collator("en", { numeric: true });

// Numbers come before words, and empty cells last in either direction.
function compareCells(one, other, direction) {
  const kind = (cell) => (cell.dataset.v ? 0 : cell.textContent ? 1 : 2);
  const order = one.dataset.v
    ? parseFloat(one.dataset.v) - parseFloat(other.dataset.v)
    : collator.compare(one.textContent, other.textContent);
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

// A row stays if it holds every word that was typed.
function makeFilterable(table, input, status) {
  input.addEventListener("input", () => {
    const wanted = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) {
      const said = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
      row.hidden = !wanted.every((word) => said.includes(word));
    }
    const left = rows.filter((row) => !row.hidden).length;
    status.value = wanted.length ? `${left} of ${rows.length} rows` : "";
  });
}

// A download has the rows in view, in their order. The CSV has bare numbers in base units.
function makeSavable(table, tools, name) {
  const headings = [...table.tHead.rows[0].cells];
  const words = headings.map((heading) => heading.classList.contains("words"));
  const names = headings.map((heading) => JSON.parse(heading.dataset.csv));
  const inView = () => [...table.rows].filter((row) => !row.hidden).map((row) => [...row.cells]);
  const shown = () => inView().map((cells) => cells.map((cell) => cell.textContent));
  const fields = (cell, column) =>
    cell.dataset.v?.split(" ") ?? names[column].map((_, nth) => (nth ? "" : cell.textContent));
  const bare = () => [names.flat(), ...inView().slice(1).map((cells) => cells.flatMap(fields))];
  onSave(tools, "csv", () => download(`${name}.csv`, "text/csv", csv(bare())));
  onSave(tools, "md", () => download(`${name}.md`, "text/markdown", markdown(shown(), words)));
  onSave(tools, "tex", () => download(`${name}.tex`, "application/x-tex", latex(shown(), words)));
}

for (const block of document.querySelectorAll("[data-table]")) {
  const table = block.querySelector("table");
  makeSortable(table);
  makeFilterable(table, block.querySelector("input"), block.querySelector("output"));
  makeSavable(table, block, block.dataset.table);
}
