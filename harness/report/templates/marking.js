// The keys of the marking page, its running total, and comments on lines.
"use strict";
{
  const form = document.getElementById("marking");
  const items = [...form.querySelectorAll("[data-points]")];
  const {comment} = form.elements;
  const sum = document.getElementById("sum");
  const add_up = () => {
    const lost = items.reduce((total, {value, dataset: {points}}) =>
      total + Math.max(points, 0) - Number(value.replace(",", ".")), 0);
    sum.textContent = Math.max(0, Math.round((sum.dataset.most - lost) * 100) / 100);
  };
  form.oninput = add_up;
  add_up();

  document.onkeydown = (event) => {
    const {key, target} = event;
    const is_typing = target.matches("input, textarea");
    if (key === "Enter" && (event.ctrlKey || event.metaKey || target === document.body)) form.requestSubmit();
    else if (key === "Escape" || (key === "Enter" && target.matches("ol input"))) target.blur();
    else if (is_typing || event.ctrlKey || event.metaKey || event.altKey) return;
    else if (key === "c") comment.focus();
    else if (key === "s") document.getElementById("skip").click();
    else if (key === "0") for (const item of items) item.value = 0;
    else if (/^[1-9]$/.test(key) && items[key - 1]) {
      const item = items[key - 1];
      item.value = item.value === item.dataset.points ? 0 : item.dataset.points;
    } else return;
    event.preventDefault();
    add_up();
  };

  for (const button of document.querySelectorAll("#again button")) {
    button.onclick = () => {
      comment.value = [comment.value.trim(), button.textContent].filter(Boolean).join("\n");
      button.blur();
    };
  }

  for (const listing of document.querySelectorAll("ol.source")) {
    listing.onclick = ({target}) => {
      const row = target.closest("li");
      if (!row || !getSelection().isCollapsed) return;
      if (!row.querySelector("input")) {
        const line = [...listing.children].indexOf(row) + 1;
        const box = Object.assign(document.createElement("input"),
                                  {name: `note:${line}:${listing.dataset.file}`, ariaLabel: `Comment on line ${line}`});
        box.setAttribute("list", "comments");
        row.append(box);
      }
      row.querySelector("input").focus();
    };
  }
}
