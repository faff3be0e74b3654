// Draws the cross table and the rounds, finds an entrant, and shows a match's games.
"use strict";
(() => {
  const [card, cross, search, first, second] = ["match", "cross", "search", "first", "second"].map((id) => document.getElementById(id));
  const [title, choice, figure, note] = ["h2", "select.game", "figure", ":scope > p"].map((part) => card.querySelector(part));
  const reversed = (meeting) => ({...meeting, one: meeting.another, another: meeting.one, own: meeting.others, others: meeting.own,
    scores: [...meeting.scores].reverse()});
  const isSolo = second.closest("span").hidden;

  const meetings = names.map(() => []);
  for (const meeting of rounds.flat().map(meetingOf).filter(({another}) => another >= 0)) {
    for (const seen of isSolo ? [meeting] : [meeting, reversed(meeting)]) {
      const earlier = meetings[seen.one][seen.another];
      meetings[seen.one][seen.another] = !earlier ? seen : {
        ...seen, own: seen.own + earlier.own, others: seen.others + earlier.others,
        games: seen.games + earlier.games, parts: [...earlier.parts, ...seen.parts],
        scores: seen.scores.map((score, side) => score === null || earlier.scores[side] === null ? score ?? earlier.scores[side]
          : (score * seen.games + earlier.scores[side] * earlier.games) / (seen.games + earlier.games)),
      };
    }
  }

  let latest;
  async function show(meeting, isChosen = true) {
    latest = meeting;
    [first.value, second.value] = [meeting.one, meeting.another];
    const replays = meeting.games ? await gamesOf(meeting) : [];
    if (latest !== meeting) return;
    title.textContent = meeting.games ? heading(meeting) : "These two did not meet";
    choice.replaceChildren(...replays.map(({label}) => new Option(label)));
    choice.hidden = figure.hidden = replays.length === 0;
    choice.onchange = () => {
      const game = replays[choice.selectedIndex];
      if (game) showReplay(figure, game.replay);
      note.textContent = (replays.length < meeting.games ? `${replays.length} of these ${meeting.games} games can be shown here. ` : "") +
        (game?.id ? `This is ${game.id}. ` : "") + (hidden ? "" : "games.csv lists every game, for arbiter replay.");
    };
    choice.onchange();
    if (isChosen) card.scrollIntoView({block: "nearest"});
  }

  const byName = [...names.keys()].sort((one, another) => names[one].localeCompare(names[another], "en", {numeric: true}));
  for (const select of [first, second]) {
    select.append(...byName.map((place) => new Option(names[place], place)));
    select.onchange = () => {
      const [one, another] = [Number(first.value), Number((isSolo ? first : second).value)];
      show(meetings[one][another] ?? {one, another, games: 0});
    };
  }

  function cell(meeting) {
    if (!meeting) return element("td");
    const lead = (meeting.own - meeting.others) / (2 * meeting.games);
    const button = element("button", {
      className: lead > 0 ? "pass" : "outplayed", title: heading(meeting), onclick: () => show(meeting),
    }, totals(meeting)[0]);
    button.style.setProperty("--lead", Math.abs(lead));
    return element("td", {}, button);
  }

  // Rows are made as they come near, since a whole table of 200 takes seconds.
  const cellsAtOnce = 3000;
  let waiting = [];
  function addRows() {
    cross.tBodies[0].append(...waiting.splice(0, Math.max(15, cellsAtOnce / names.length)).map((one) => element("tr", {},
      element("th", {scope: "row"}, `${one + 1}. `, element("bdi", {}, names[one])),
      ...names.map((_, another) => cell(meetings[one][another])))));
  }
  cross.append(
    element("thead", {}, element("tr", {}, element("td"), ...names.map((title, place) => element("th", {title}, place + 1)))),
    element("tbody"));
  cross.parentElement.onscroll = ({target: box}) => {
    if (box.scrollTop + 2 * box.clientHeight > box.scrollHeight) addRows();
  };

  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  search.oninput = () => {
    const words = folded(search.value).split(/\s+/);
    const fits = (place) => words.every((word) => folded(names[place]).includes(word));
    [...document.getElementById("leaderboard").tBodies[0].rows].forEach((row, place) => { row.hidden = !fits(place); });
    waiting = [...names.keys()].filter(fits);
    cross.tBodies[0].replaceChildren();
    if (!isSolo) addRows();
  };
  search.oninput();

  document.getElementById("rounds")?.append(...rounds.map((matches, number) =>
    element("section", {}, element("h3", {}, `Round ${number + 1}`),
      ...matches.map(meetingOf).map((meeting) => matchBox(meeting, () => show(meeting))))));

  const best = meetings[0]?.find((meeting) => meeting);
  card.hidden = !best;
  if (best) show(best, false);
})();
