"use strict";
const form = document.getElementById("filter");
const showing = document.getElementById("showing");
const batches = [...document.querySelectorAll(".messages .batch")];
// Width and case make no difference to a search.
const plain = (text) => text.normalize("NFKC").toLowerCase();
const searchable = new Map();

function wordsOf(message) {
  if (!searchable.has(message)) {
    const written = [...message.lastChild.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const name = message.firstChild.firstChild.textContent;
    searchable.set(message, plain(`${name}\n${written.map((node) => node.data).join("")}`));
  }
  return searchable.get(message);
}

function filter() {
  const chosen = new FormData(form);
  const labels = chosen.getAll("label");
  const words = plain(chosen.get("words")).split(/\s+/).filter(Boolean);
  let shown = 0;
  let total = 0;
  for (const batch of batches) {
    let matches = 0;
    for (const message of batch.children) {
      const its = message.dataset.labels.split(" ");
      const match =
        (!labels.length || labels.some((label) => its.includes(label))) &&
        words.every((word) => wordsOf(message).includes(word));
      if (message.hidden === match) message.hidden = !match;
      matches += match;
    }
    batch.hidden = !matches;
    batch.style.containIntrinsicBlockSize = `${matches * 5}rem`;
    shown += matches;
    total += batch.children.length;
  }
  const sentence = showing.dataset.wording.replace("{shown}", shown.toLocaleString("en"));
  showing.textContent = labels.length || words.length ? sentence.replace("{total}", total.toLocaleString("en")) : "";
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => setTimeout(filter));
// A link to a message that the filter hides clears the filter first.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#m"]');
  if (link && document.getElementById(link.hash.slice(1)).hidden) {
    form.reset();
    filter();
  }
});
