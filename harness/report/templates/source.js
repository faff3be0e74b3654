// Shows differences, and colours each listing. A comment or a string may span lines, so the whole text is coloured and then dealt out.
"use strict";
window.hljs?.configure({hideUpgradeWarningAcceptNoSupportOrSecurityUpdates: true});
for (const listing of document.querySelectorAll("ol.source")) {
  const {language} = listing.dataset;
  if (!window.hljs?.getLanguage(language)) continue;
  const lines = [...listing.querySelectorAll("code")];
  const whole = document.createElement("div");
  whole.innerHTML = hljs.highlight(language, lines.map((line) => line.textContent).join("\n"), true).value;
  for (const line of lines) line.replaceChildren();
  const walker = document.createTreeWalker(whole, NodeFilter.SHOW_TEXT);
  for (let at = 0; walker.nextNode();) {
    const {data, parentElement: {className}} = walker.currentNode;
    data.split("\n").forEach((textContent, place) => {
      lines[at += place > 0].append(Object.assign(document.createElement("span"), {className, textContent}));
    });
  }
}

// Each of these holds a file's lines before and after.
for (const box of document.querySelectorAll(".diff")) {
  const [before, after] = JSON.parse(box.textContent).map((lines) => lines.join("\n") + "\n");
  const row = (className, textContent) => Object.assign(document.createElement("code"), {className, textContent});
  box.replaceChildren(...Diff.structuredPatch("", "", before, after).hunks.flatMap(({newStart, lines}) => [
    row("quiet", `From line ${newStart}:`),
    ...lines.map((line) => row({"+": "added", "-": "removed"}[line[0]] ?? "", line)),
  ]));
}
