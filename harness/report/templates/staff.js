// The staff page's search, and its picture of students against games, which follows the table.
"use strict";
(() => {
  const {axes, verdicts} = JSON.parse(document.getElementById("map").textContent);
  const [table, search, picture, suite, pointed] =
    ["students", "search", "picture", "suite", "pointed"].map((id) => document.getElementById(id));
  const canvas = picture.querySelector("canvas");
  const hint = pointed.textContent;
  // Where games share a pixel, the later tone shows.
  const tones = ["pass", "excused", "unplayed", "outplayed", "late", "fault"];
  const mostNamed = 40;
  const namedRowHeight = 16;
  let shown = [];

  const nameOf = (row) => row.cells[0].textContent;
  const make = (tag, textContent, className = "") => Object.assign(document.createElement(tag), {textContent, className});

  // "a4b1" is four games with the first verdict, and one with the second.
  function* runsOf(row) {
    const text = row.dataset.runs.split(",")[suite.selectedIndex];
    let begin = 0;
    for (const [, letter, length] of text.matchAll(/([a-z])(\d+)/g)) {
      const end = begin + Number(length);
      yield {verdict: verdicts[letter.charCodeAt(0) - "a".charCodeAt(0)], begin, end};
      begin = end;
    }
  }

  function gameCount() {
    const {starts, seats, repeat, most} = axes[suite.selectedIndex];
    return most || starts.reduce((sum, [, , count]) => sum + count, 0) * seats.length * repeat;
  }

  function gameLabel(game) {
    const {starts, seats, repeat} = axes[suite.selectedIndex];
    const pairing = Math.floor(game / repeat);
    const detail = (seats.length > 1 ? `, moving ${seats[pairing % seats.length]}` : "") + (repeat > 1 ? `, game ${game + 1}` : "");
    let start = Math.floor(pairing / seats.length) % starts.reduce((sum, [, , count]) => sum + count, 0);
    for (const [stem, first, count] of starts) {
      if (start < count) return stem + (first === null ? "" : first + start) + detail;
      start -= count;
    }
    return "";
  }

  function palette() {
    const pen = document.createElement("canvas").getContext("2d");
    tones.forEach((tone, place) => {
      pen.fillStyle = getComputedStyle(canvas).getPropertyValue(`--${tone}`);
      pen.fillRect(place, 0, 1, 1);
    });
    return new Uint32Array(pen.getImageData(0, 0, tones.length, 1).data.buffer);
  }

  // Fills pixels itself: a thousand students may have a million runs. Returns the verdicts that it met.
  function paint(games, rowHeight, gap) {
    const width = canvas.width = Math.max(1, Math.min(games, Math.floor(canvas.clientWidth)));
    const image = new ImageData(width, canvas.height = Math.max(1, shown.length * rowHeight));
    const pixels = new Uint32Array(image.data.buffer);
    const colours = palette();
    const met = new Set();
    shown.forEach((row, place) => {
      const ranks = new Int8Array(width).fill(-1);
      for (const {verdict, begin, end} of runsOf(row)) {
        met.add(verdict);
        const rank = tones.indexOf(verdict.tone);
        const last = Math.floor((end - 1) * width / games);
        for (let x = Math.floor(begin * width / games); x <= last; x++) ranks[x] = Math.max(ranks[x], rank);
      }
      const line = Uint32Array.from(ranks, (rank) => rank < 0 ? 0 : colours[rank]);
      for (let y = 0; y < rowHeight - gap; y++) pixels.set(line, (place * rowHeight + y) * width);
    });
    canvas.getContext("2d").putImageData(image, 0, 0);
    return met;
  }

  function draw() {
    picture.hidden = suite.selectedIndex < 0;
    if (picture.hidden) return;
    shown = [...table.tBodies[0].rows].filter((row) => !row.hidden);
    const named = shown.length <= mostNamed;
    const rowHeight = named ? namedRowHeight : Math.max(1, Math.floor(mostNamed * namedRowHeight / shown.length));
    picture.querySelector(".names").replaceChildren(...(named ? shown.map((row) => make("div", nameOf(row))) : []));
    canvas.style.height = `${shown.length * rowHeight}px`;
    const games = gameCount();
    const met = paint(games, rowHeight, named ? 2 : 0);
    picture.querySelector(".axis").replaceChildren(make("span", gameLabel(0)), make("span", games > 1 ? gameLabel(games - 1) : ""));
    picture.querySelector(".legend").replaceChildren(...tones.flatMap((tone) => {
      const names = verdicts.filter((verdict) => met.has(verdict) && verdict.tone === tone).map(({name}) => name);
      return names.length > 0 ? [make("span", names.join(", "), `key ${tone}`)] : [];
    }));
  }

  canvas.onpointermove = canvas.onpointerdown = ({offsetX, offsetY}) => {
    const row = shown[Math.floor(offsetY / canvas.clientHeight * shown.length)];
    if (!row) return;
    const games = gameCount();
    const column = Math.min(canvas.width - 1, Math.max(0, Math.floor(offsetX / canvas.clientWidth * canvas.width)));
    const [from, to] = [column, column + 1].map((edge) => Math.ceil(edge * games / canvas.width));
    const [worst] = [...runsOf(row)].filter(({begin, end}) => begin < to && end > from)
      .sort((one, other) => tones.indexOf(other.verdict.tone) - tones.indexOf(one.verdict.tone));
    pointed.textContent = `${nameOf(row)}: ` +
      (worst ? `${gameLabel(Math.max(from, worst.begin))}: ${worst.verdict.name}` : "not played");
  };
  canvas.onmouseleave = () => { pointed.textContent = hint; };

  const texts = new Map([...table.tBodies[0].rows].map(
    (row) => [row, [...row.querySelectorAll("th, td:not(.number)")].map((cell) => cell.textContent).join("\n")]));
  search.oninput = () => {
    const fits = searchFor(search.value);
    let matches = 0;
    for (const [row, text] of texts) {
      row.hidden = !fits(text);
      matches += row.hidden ? 0 : 1;
    }
    document.getElementById("matches").textContent = matches < texts.size ? `${matches} of ${texts.size}` : "";
    // The picture above changes its height, and must not push the box from under the reader.
    const top = search.getBoundingClientRect().top;
    draw();
    scrollBy(0, search.getBoundingClientRect().top - top);
  };

  search.onchange = search.onblur = () => history.replaceState({...history.state, search: search.value}, "");
  search.value = history.state?.search ?? "";
  if (search.value) search.oninput();

  suite.onchange = draw;
  table.addEventListener("sorted", draw);
  addEventListener("resize", draw);
  for (const query of ["print", "(prefers-color-scheme: dark)"]) matchMedia(query).addEventListener("change", draw);
  draw();
})();
