// Sorts each <table class="sortable"> by the buttons in its head, and then sends it a "sorted" event. A cell
// sorts by its data-value, as a number, or else by its text. An empty one comes last in both directions.
"use strict";
for (const table of document.querySelectorAll("table.sortable")) {
  const collator = new Intl.Collator("en", {numeric: true});
  const keyOf = ({dataset: {value}, textContent}) => value === undefined ? textContent : value && Number(value);
  const compare = (one, other) => typeof one === "number" ? one - other : collator.compare(one, other);

  for (const button of table.tHead.querySelectorAll("th > button")) {
    const head = button.parentElement;
    const sort = (sign) => {
      history.replaceState({...history.state, column: head.cellIndex, sign}, "");
      for (const other of head.parentElement.cells) other.ariaSort = null;
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      const body = table.tBodies[0];
      const keyed = [...body.rows].map((row) => ({row, key: keyOf(row.cells[head.cellIndex])}));
      keyed.sort((one, other) => (one.key === "") - (other.key === "") || sign * compare(one.key, other.key));
      body.replaceChildren();
      for (const {row} of keyed) body.append(row);
      table.dispatchEvent(new Event("sorted"));
    };
    button.onclick = () => sort(head.ariaSort === "ascending" ? -1 : 1);
    // Coming back to the page restores its order.
    if (history.state?.column === head.cellIndex) sort(history.state.sign);
  }
}

// A test of whether a text has every word of the query, whatever their case and accents.
function searchFor(query) {
  const letters = {ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th"};
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
    .replace(/[^ -~]/g, (letter) => letters[letter] ?? letter);
  const words = plain(query).split(/\s+/);
  return (text) => {
    const searched = plain(text);
    return words.every((word) => searched.includes(word));
  };
}

// A search box with data-for keeps the rows of that table that it finds.
for (const box of document.querySelectorAll("input[data-for]")) {
  box.oninput = () => {
    const fits = searchFor(box.value);
    for (const row of document.getElementById(box.dataset.for).tBodies[0].rows) row.hidden = !fits(row.textContent);
  };
}
