// Sorts the table, and explains the cell under the pointer or the focus.
// @ts-check
"use strict";

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headers = [...table.rows[0].cells];
  headers.forEach((header, column) => {
    header.addEventListener("click", () => {
      const ascending = header.ariaSort !== "ascending";
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.ariaSort = ascending ? "ascending" : "descending";
      /** @param {HTMLTableRowElement} row @returns {string} */
      const key = (row) => row.cells[column].dataset.value ?? row.cells[column].textContent ?? "";
      const rows = [...table.tBodies[0].rows];
      rows.sort((a, b) => key(a).localeCompare(key(b), undefined, { numeric: true }) * (ascending ? 1 : -1));
      table.tBodies[0].append(...rows);
    });
  });
}

/** @param {Element} failure */
function makeExplorable(failure) {
  const boards = [...failure.querySelectorAll("table")];
  // The board that the wrong step starts from is the first whose cells tell the rule.
  const before = boards.find((board) => board.querySelector("td[aria-label]")) ?? boards[0];
  const note = /** @type {Element} */ (failure.querySelector(".note"));
  const resting = note.textContent;
  /** @param {HTMLTableElement} board @param {number} row @param {number} col */
  const at = (board, row, col) => board.rows[row]?.cells[col];
  /** @param {HTMLTableCellElement} cell @returns {[number, number]} */
  const place = (cell) => [/** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex, cell.cellIndex];

  const clear = () => {
    failure.querySelectorAll(".chosen, .neighbour").forEach((cell) => cell.classList.remove("chosen", "neighbour"));
    note.textContent = resting;
  };
  /** @param {Event} event */
  const choose = ({ target }) => {
    if (!(target instanceof HTMLTableCellElement)) return;
    clear();
    const [row, col] = place(target);
    for (const down of [-1, 0, 1]) {
      for (const right of [-1, 0, 1]) {
        if (down || right) at(before, row + down, col + right)?.classList.add("neighbour");
      }
    }
    const cells = boards.map((board) => at(board, row, col));
    cells.forEach((cell) => cell.classList.add("chosen"));
    note.textContent = cells.map((cell) => cell.ariaLabel).filter(Boolean).pop() ?? "";
  };
  failure.addEventListener("mouseover", choose);
  failure.addEventListener("focusin", choose);
  failure.addEventListener("mouseleave", clear);
  failure.addEventListener("focusout", clear);

  // One tab stop for each failure, on its first wrong cell. The arrow keys reach the others.
  const board = boards[boards.length - 1];
  /** @type {HTMLTableCellElement} */
  let stop = board.querySelector("td.wrong") ?? at(board, 0, 0);
  stop.tabIndex = 0;
  /** @type {Record<string, number[]>} */
  const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  board.addEventListener("keydown", (event) => {
    const move = moves[event.key];
    const [row, col] = place(stop);
    const next = move && at(board, row + move[0], col + move[1]);
    if (!next) return;
    event.preventDefault();
    next.tabIndex = 0;
    next.focus();
    stop.removeAttribute("tabindex");
    stop = next;
  });
}

makeSortable(/** @type {HTMLTableElement} */ (document.getElementById("candidates")));
document.querySelectorAll(".failure").forEach(makeExplorable);
