// Uses the HTML report as a reader would, and writes what it saw into the page.
// @ts-check
"use strict";

/** @param {string} selector @returns {HTMLElement[]} */
const all = (selector) => [...document.querySelectorAll(selector)].map((found) => /** @type {HTMLElement} */ (found));

function sortByVerdict() {
  all("#candidates button")[1].click();
  return all("#candidates .verdict").map((cell) => cell.textContent);
}

function hover() {
  const note = all(".note")[0];
  note.textContent = "";
  all(".board td")[0].dispatchEvent(new MouseEvent("mouseover", { bubbles: true }));
  const text = note.textContent;
  all(".failure")[0].dispatchEvent(new MouseEvent("mouseleave"));
  return text;
}

function tabToTheWrongCell() {
  all("td.wrong[tabindex='0']")[0].dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
  return all(".chosen").length;
}

const probe = document.body.appendChild(document.createElement("output"));
probe.id = "probe";
probe.textContent = JSON.stringify({
  injected: all("img").length,
  name_is_text: all("#candidates tbody th")[2].textContent?.includes("<img src=x onerror=alert(1)> & "),
  ascending: sortByVerdict(),
  descending: sortByVerdict(),
  size_map: [all("#candidate-2 .sizes i").length, all("#candidate-2 .sizes .fails").length],
  on_hover: hover(),
  chosen_on_focus: tabToTheWrongCell(),
});
