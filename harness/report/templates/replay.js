// Steps through a game; replay_data.cpp describes the data. Every <figure class="replay"> that holds JSON
// becomes a replay, and showReplay(figure, data) puts one in any other and returns a function that goes to a move.
// Text is only ever set as text.
"use strict";
let chosenReplay;
const showReplay = (() => {
  const mostChips = 60;

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  const count = (number) => number.toLocaleString("en");

  function after(frame, [, length, ...changes]) {
    const next = frame.slice(0, length);
    for (let at = 0; at < changes.length; at += 2) {
      const [place, value] = [changes[at], changes[at + 1]];
      next[place] = typeof value === "number" ? (next[place] ?? 0) + value : value;
    }
    return next;
  }

  // Chips that have gone keep their room, so that the buttons stay where they are.
  function chips(left, before, atStart) {
    const room = Math.min(atStart, mostChips);
    const taken = Math.min(before - left, left > 0 ? Math.max(room - left, room >> 1) : room);
    const kept = Math.min(left, room - taken);
    const row = make("div", "chips");
    for (let chip = 0; chip < room; chip++) {
      row.append(make("i", chip < kept ? "" : chip < kept + taken ? "taken" : "gone"));
    }
    return {row, undrawn: kept < left || taken < before - left ? " (not all are drawn)" : ""};
  }

  const painters = {
    pile({frame: [left, most], before, data}) {
      const {row, undrawn} = chips(left, before[0], data.start[0]);
      const limit = left > 0 ? `; at most ${count(most)} may be taken` : "";
      return [row, make("div", "quiet", `${count(left)} left${undrawn}${limit}`)];
    },
    heaps: ({frame, before, data}) => frame.map((left, heap) => {
      const {row, undrawn} = chips(left, before[heap], data.start[heap]);
      return make("div", "", make("div", "quiet", `Heap ${heap + 1}: ${count(left)} left${undrawn}`), row);
    }),
    board({frame, before, better, data}) {
      const own = data.marks[data.own];
      const cells = frame.flatMap((mark, cell) => {
        const changed = mark !== before[cell] ? (before[cell] === "." ? "last" : "changed") : "";
        const side = mark.toUpperCase() === own ? "own" : "";
        const isBetter = better && before[cell] === "." && better[cell] !== ".";
        const square = mark === "#" ? make("span", "blocked")
          : mark !== "." ? make("span", `${side} ${changed} ${data.kings && mark < "a" ? "king" : ""}`, mark)
          : isBetter ? make("span", "better", "✓")
          : make("span", `empty ${changed}`, data.numbered ? cell + 1 : "");
        return data.lettered && cell % data.columns === 0 ? [make("small", "", cell / data.columns + 1), square] : [square];
      });
      const names = Array.from({length: data.numbered ? 0 : data.columns}, (_, column) =>
        make("small", "", data.lettered ? String.fromCharCode(97 + column) : column + 1));
      const board = make("div", data.lettered ? "board lettered" : "board", ...(data.lettered ? [make("small")] : []), ...names, ...cells);
      board.style.setProperty("--columns", data.columns);
      return [board];
    },
    // The first seat sows to the right along the bottom.
    pits({frame, before, data}) {
      const board = make("div", "board pits", ...frame.map((seeds, hole) => {
        const [seat, pit] = [Math.floor(hole / (data.columns + 1)), hole % (data.columns + 1)];
        const isStore = pit === data.columns;
        const element = make("span", `${seat === data.own ? "own" : ""} ${seeds !== before[hole] ? "changed" : ""}`,
          seeds, make("small", "", isStore ? "store" : pit + 1));
        element.style.gridArea = `${isStore ? "1" : 2 - seat} / ${seat ? data.columns + 1 - pit : pit + 2} / span ${isStore ? 2 : 1}`;
        return element;
      }));
      board.style.setProperty("--columns", data.columns + 2);
      return [board];
    },
    text: ({frame}) => [make("pre", "", frame.join("\n"))],
    // An image runs no script, whatever an engine put in it.
    scenes({frame}) {
      const text = frame.join("\n");
      if (!/^\s*(<\?xml[^>]*>\s*)?<svg\b/.test(text)) return [make("pre", "", text)];
      const svg = text.trim().replace(/<svg\b(?![^>]*\bxmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"');
      return [Object.assign(make("img"), {src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "The engine's picture"})];
    },
    cells({frame, before, data}) {
      const label = (number) => data.numbered ? [make("small", "", number)] : [];
      const cells = frame.flatMap((cell, place) => [
        ...place % data.columns === 0 ? label(place / data.columns + 1) : [],
        make("span", `${cell === "." && data.numbered ? "blocked" : ""} ${cell === "X" ? "last" : cell !== before[place] ? "changed" : ""}`,
          cell === "." || cell === "0" ? "" : cell)]);
      const names = Array.from({length: data.columns + 1}, (_, column) => label(column || "")).flat();
      const board = make("div", data.numbered ? "board lettered" : "board tiles", ...names, ...cells);
      board.style.setProperty("--columns", data.columns);
      return [board];
    },
  };

  // Who is which mark or row, and the score.
  function sides(data, at) {
    const places = data.kind === "pits" ? ["bottom", "top"] : data.marks ?? "";
    if (!places.length && !data.scores) return [];
    return [make("div", "sides", ...data.names.map((name, seat) => make("span", seat === data.own ? "own" : "",
      make("bdi", "", name), places.length ? ` (${places[seat]})` : "", data.scores ? make("b", "", data.scores[at][seat]) : "")))];
  }

  function caption(data, at) {
    const last = data.moves.length;
    const extraTurns = (data.extra_turns ?? []).filter((number) => number <= at).length;
    const mover = data.names[(at - 1 - extraTurns) % 2];
    // An engine's steps have whole sentences, and may skip moves.
    const parts = data.numbers
      ? [at === 0 ? "The start. " : `Move ${count(data.numbers[at])} of ${count(data.numbers[last])}: ${data.steps[at - 1][0]} `]
      : at === 0 ? [`The start. ${data.names[0]} to move. `]
      : [`Move ${count(at)} of ${count(last)}: ${mover} ${data.steps[data.moves[at - 1]][0]}. `];
    if (at === data.mistake) parts.push(make("strong", "", data.estimate ? "By a short search's estimate, this move cost most." : data.numbers ? "This was a bad move." : "This is the losing move."),
      ` ${data.estimate ? "It prefers" : "Better:"} ${data.better[0]}. `);
    if (at === last) parts.push(data.fault ? make("strong", "", (last > 0 ? "Then: " : "") + data.fault) : data.ending ?? "");
    return parts;
  }

  return (figure, data) => {
    const last = data.moves.length;
    const frames = [data.start];
    for (const step of data.moves) frames.push(after(frames.at(-1), data.steps[step]));
    const stage = make("div", "stage");
    const words = make("figcaption");
    const slider = Object.assign(make("input"), {type: "range", min: 0, max: last, ariaLabel: "Move"});
    let at = 0;

    const actions = [
      {key: "Home", face: "|‹", name: "Start", target: () => 0},
      {key: "ArrowLeft", face: "‹", name: "Previous move", target: () => Math.max(at - 1, 0)},
      {key: "ArrowRight", face: "›", name: "Next move", target: () => Math.min(at + 1, last)},
      {key: "End", face: "›|", name: "End", target: () => last},
    ];
    const mistake = data.estimate ? "Doubtful move" : data.numbers ? "Bad move" : "Losing move";
    if (data.mistake) actions.push({key: "m", face: mistake, name: mistake, target: () => data.mistake});
    for (const action of actions) {
      action.button = Object.assign(make("button", "", action.face), {
        type: "button", ariaLabel: action.name, title: `${action.name} (${action.key})`, onclick: () => go(action.target()),
      });
    }

    function go(move) {
      slider.value = figure.dataset.move = at = move;
      const before = frames[Math.max(at - 1, 0)];
      const better = at === data.mistake ? after(before, data.better) : null;
      figure.classList.toggle("losing", at === data.mistake);
      stage.replaceChildren(...painters[data.kind]({frame: frames[at], before, better, data}), ...sides(data, at));
      words.replaceChildren(...caption(data, at));
      for (const {button, target} of actions) button.ariaDisabled = target() === at;
    }

    slider.oninput = () => go(Number(slider.value));
    figure.onfocus = figure.onpointerdown = () => { chosenReplay = figure; };
    figure.takeKey = (event) => {
      const action = actions.find(({key}) => key === event.key);
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      go(action.target());
    };
    const controls = make("div", "controls", ...actions.map(({button}) => button), slider);
    controls.hidden = last === 0;
    words.ariaLive = "polite";
    Object.assign(figure, {tabIndex: 0, ariaLabel: "Replay; the arrow keys step through it"});
    figure.classList.add("replay");
    const keys = make("p", "quiet keys screen-only", `Keys: ← and → step, Home and End go to the ends${data.mistake ? `, and m to the ${mistake.toLowerCase()}` : ""}.`);
    figure.replaceChildren(stage, words, controls, ...last > 0 ? [keys] : []);
    go(data.mistake ?? (data.fault || data.live ? last : 0));
    return go;
  };
})();

for (const script of document.querySelectorAll("figure.replay > script")) {
  showReplay(script.parentElement, JSON.parse(script.textContent));
}

// Keys go to the replay that was last chosen while it is in view, and else to the one that is most in view.
document.addEventListener("keydown", (event) => {
  const {target, key} = event;
  if (target.matches("input:not([type=range]), textarea") || (target.matches("select") && !["ArrowLeft", "ArrowRight"].includes(key))) return;
  const shown = (figure) => {
    const {top, bottom} = figure.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const inView = [...document.querySelectorAll("figure.replay[tabindex]")].filter((figure) => shown(figure) > 0);
  const chosen = [target.closest("figure.replay"), chosenReplay].find((figure) => inView.includes(figure));
  (chosen ?? inView.sort((one, other) => shown(other) - shown(one))[0])?.takeKey(event);
});
