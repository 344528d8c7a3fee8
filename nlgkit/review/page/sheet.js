// The data, as a grid of inputs. A cell is known by its place, "block.row.column".

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export function showSheet(grid, { blocks, editable }, corrections) {
  const open = new Set(editable);
  grid.replaceChildren(...blocks.map(({ header, rows }, block) => {
    const table = element("table"), head = table.createTHead().insertRow(), body = table.createTBody();
    head.append(...header.map((name) => element("th", { scope: "col", textContent: name.replaceAll("_", " ") })));
    rows.forEach(([name, ...cells], row) => {
      const line = body.insertRow();
      line.append(element("th", { scope: "row", textContent: name }));
      cells.forEach((text, column) => {
        const place = `${block}.${row + 1}.${column + 1}`;
        const input = element("input", { defaultValue: text, readOnly: !open.has(place), autocomplete: "off" });
        input.value = corrections[place] ?? text;
        input.ariaLabel = `${name}, ${header[column + 1]}`;
        input.dataset.place = place;
        line.insertCell().append(input);
        markCell(input);
      });
    });
    return table;
  }));
}

export function markCell(input) {
  const corrected = input.value.trim() !== input.defaultValue;
  input.classList.toggle("corrected", corrected);
  input.title = corrected ? `In the file: ${input.defaultValue || "empty"}` : "";
  input.style.width = `${Math.min(Math.max(input.value.length + 0.5, 2), 24)}ch`;
}

export function correctionsIn(grid) {
  return Object.fromEntries([...grid.querySelectorAll(".corrected")].map((input) => [input.dataset.place, input.value.trim()]));
}

export function stepInColumn(grid, input, step) {
  const [block, row, column] = input.dataset.place.split(".").map(Number);
  grid.querySelector(`[data-place="${block}.${row + step}.${column}"]`)?.select();
}
