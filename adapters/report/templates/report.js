"use strict";
const form = document.getElementById("filter");
const showing = document.getElementById("showing");
const back = document.getElementById("back");
const batches = [...document.querySelectorAll(".messages .batch")];

// Searching

// Width and case make no difference.
const plain = (text) => text.normalize("NFKC").toLowerCase();
const JAPANESE = "[\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Han}]";
// A space is part of an English phrase, but stands between the terms of a Japanese search.
const BETWEEN_TERMS = new RegExp(`,\\s+|、|(?<=${JAPANESE})\\s+|\\s+(?=${JAPANESE})`, "u");
const searchable = new Map();
// Messages that the filter would hide, shown because a link led to them.
const guests = [];
let terms = [];

function termsOf(query) {
  const phrases = plain(query).split(BETWEEN_TERMS).map((phrase) => phrase.replace(/^[\s"“「]+|[\s"”」,]+$/g, ""));
  return phrases.filter(Boolean).map((phrase) => {
    const pattern = phrase
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/^no(?:\\\.)?\s*(?=\d)/, "no\\.?\\s*")
      .replace(/\s+/g, "\\s+");
    // A number matches only whole, so that 1 does not find 10.
    return new RegExp(`${/^\d/.test(phrase) ? "(?<!\\d)" : ""}${pattern}${/\d$/.test(phrase) ? "(?!\\d)" : ""}`, "g");
  });
}

// The text nodes of a message's name, number and words, without its labels.
const fieldsOf = (message) =>
  [...message.querySelectorAll("b, .number, p")].map((field) =>
    [...field.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE),
  );

function wordsOf(message) {
  if (!searchable.has(message)) {
    const fields = fieldsOf(message).map((nodes) => nodes.map((node) => node.data).join(""));
    searchable.set(message, plain(fields.join("\0")));
  }
  return searchable.get(message);
}

function filter() {
  const boxes = [...form.querySelectorAll(":checked")];
  const query = form.elements.words.value.trim();
  terms = termsOf(query);
  guests.length = 0;
  let shown = 0;
  let total = 0;
  for (const batch of batches) {
    let matches = 0;
    for (const message of batch.children) {
      const its = message.dataset.labels.split(" ");
      const match =
        (!boxes.length || boxes.some((box) => its.includes(box.value))) &&
        terms.every((term) => wordsOf(message).search(term) >= 0);
      if (message.hidden === match) message.hidden = !match;
      matches += match;
    }
    batch.style.containIntrinsicBlockSize = `${matches * 5}rem`;
    shown += matches;
    total += batch.children.length;
  }
  const { wording, quoted, dot } = showing.dataset;
  const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString("en"));
  const named = [terms.length && filled(quoted, { text: query }), ...boxes.map((box) => box.parentNode.textContent)];
  const chosen = named.filter(Boolean).join(dot);
  showing.textContent = chosen && filled(wording, { shown, total, filter: chosen });
  hideEmpty();
  highlightAfresh();
}

function hideEmpty() {
  for (const batch of batches) batch.hidden = !batch.querySelector("article:not([hidden])");
  for (const channel of document.querySelectorAll(".channel")) {
    channel.hidden = !channel.querySelector(".batch:not([hidden])");
  }
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", () => setTimeout(filter));

// Highlighting, of each batch as it comes near the screen

const found = window.Highlight ? new Highlight() : new Set();
CSS.highlights?.set("found", found);
const unlit = new Set();
const nearby = new IntersectionObserver(
  (changes) => changes.filter((change) => change.isIntersecting).forEach((change) => highlight(change.target)),
  { rootMargin: "100%" },
);

function highlightAfresh() {
  found.clear();
  unlit.clear();
  nearby.disconnect();
  for (const batch of terms.length ? batches : []) {
    unlit.add(batch);
    nearby.observe(batch);
  }
}

function highlight(batch) {
  if (!unlit.delete(batch)) return;
  for (const nodes of [...batch.querySelectorAll("article:not([hidden])")].flatMap(fieldsOf)) {
    // Making a letter plain can change its length, so each place in the plain text remembers its own.
    const places = [];
    let text = "";
    for (const node of nodes) {
      for (const letter of node.data.matchAll(/.[\p{M}ﾞﾟ]*/gsu)) {
        text += plain(letter[0]);
        while (places.length < text.length) places.push([node, letter.index, letter.index + letter[0].length]);
      }
    }
    for (const match of terms.flatMap((term) => [...text.matchAll(term)])) {
      const [startContainer, startOffset] = places[match.index];
      const [endContainer, , endOffset] = places[match.index + match[0].length - 1];
      found.add(new StaticRange({ startContainer, startOffset, endContainer, endOffset }));
    }
  }
}

addEventListener("beforeprint", () => [...unlit].forEach(highlight));

// To a message and back. The filter stays, and lets the visited message through.

const departures = [];

function letThrough(message) {
  if (!message?.hidden) return;
  message.hidden = false;
  guests.push(message);
  hideEmpty();
}

function dismissGuests() {
  for (const message of guests.splice(0)) message.hidden = true;
  hideEmpty();
}

function arrive() {
  dismissGuests();
  document.querySelector(".visited")?.classList.remove("visited");
  const message = /^#m\d+$/.test(location.hash) ? document.getElementById(location.hash.slice(1)) : null;
  const link = departures[history.state?.leftBy];
  back.hidden = !(message && history.state?.cameByLink);
  if (message) {
    letThrough(message);
    message.classList.add("visited");
    message.tabIndex = -1;
    message.append(back);
  }
  letThrough(link?.closest(".messages article"));
  const place = link ?? message;
  if (!place) return;
  // After a step back, the browser first restores its own idea of the focus and the scroll position.
  setTimeout(() => {
    place.focus({ preventScroll: true });
    place.scrollIntoView({ block: place.offsetHeight < innerHeight / 2 ? "center" : "start" });
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#m"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState({ ...history.state, leftBy: departures.push(link) - 1 }, "");
  history.pushState({ cameByLink: true }, "", link.hash);
  arrive();
});
back.addEventListener("click", () => history.back());
addEventListener("popstate", arrive);
addEventListener("beforeprint", dismissGuests);
arrive();
