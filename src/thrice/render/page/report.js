// Search, filters and folding. Without this script the page shows every topic.
"use strict";

const FIRST_SHOWN = 25;
const form = document.getElementById("filters");
const more = document.getElementById("more");
const below = document.getElementById("below");
const rows = [...document.querySelectorAll(".topic")];
const folded = new Set([...document.querySelectorAll(".ranked .topic")].slice(FIRST_SHOWN));
const searchable = new Map();
let belowOpenedBySearch = false;

function textOf(row) {
  if (!searchable.has(row)) {
    const parts = [...row.querySelectorAll("[data-searched]")].map((part) => part.textContent);
    searchable.set(row, parts.join(" ").toLowerCase());
  }
  return searchable.get(row);
}

function update() {
  const words = form.elements.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = [...form.querySelectorAll("select")].filter((select) => select.value);
  const filtering = words.length + chosen.length > 0;
  const matches = (row) =>
    chosen.every((select) => JSON.parse(row.dataset[select.name]).includes(select.value)) &&
    words.every((word) => textOf(row).includes(word));

  for (const row of rows) row.hidden = filtering ? !matches(row) : folded.has(row);
  for (const group of document.querySelectorAll("[data-group]")) {
    group.hidden = filtering && !group.querySelector(".topic:not([hidden])");
  }
  if (more) more.hidden = filtering || folded.size === 0;
  if (below && (filtering ? !below.open : belowOpenedBySearch)) below.open = belowOpenedBySearch = filtering;

  const count = rows.filter((row) => !row.hidden).length;
  const status = count ? `${count} of ${rows.length} topics` : "No topic matches.";
  form.querySelector("[role=status]").textContent = filtering ? status : "";
  form.querySelector("[type=reset]").hidden = !filtering;
}

function clear() {
  for (const field of form.querySelectorAll("input, select")) field.value = "";
  update();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (folded.has(target)) folded.clear();
  if (target.closest("[hidden]")) clear();
  if (rows.includes(target)) {
    if (below?.contains(target)) below.open = true;
    target.open = true;
  }
  target.scrollIntoView();
}

if (form) {
  form.hidden = false;
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    clear();
    form.elements.search.focus();
  });
  more?.addEventListener("click", () => {
    const [first] = folded;
    folded.clear();
    update();
    first.querySelector("summary").focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    form.elements.search.focus();
  });
  // A second click on the same link fires no hashchange.
  for (const link of document.querySelectorAll('a[href^="#"]')) link.addEventListener("click", () => reveal(link.hash));
  window.addEventListener("hashchange", () => reveal(location.hash));
  // Browsers restore a form's fields after scripts have run, when the reader comes back from a link.
  window.addEventListener("pageshow", update);
  update();
  reveal(location.hash);
}
