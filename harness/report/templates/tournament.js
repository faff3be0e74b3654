// Draws the cross table and the rounds, finds an entrant, and shows a match's games.
"use strict";
(() => {
  const [card, cross, search, first, second] = ["match", "cross", "search", "first", "second"].map((id) => document.getElementById(id));
  const [title, why, choice, figure, note] = ["h2", "#why", "select.game", "figure", "p.quiet"].map((part) => card.querySelector(part));
  const reversed = (meeting) => ({...meeting, one: meeting.another, another: meeting.one, own: meeting.others, others: meeting.own,
    scores: [...meeting.scores].reverse()});
  const isSolo = second.closest("span").hidden;

  const meetings = names.map(() => []);
  for (const meeting of rounds.flat().map(meetingOf).filter(({another}) => another >= 0)) {
    for (const seen of isSolo ? [meeting] : [meeting, reversed(meeting)]) {
      const earlier = meetings[seen.one][seen.another];
      meetings[seen.one][seen.another] = !earlier ? seen : {
        ...seen, own: seen.own + earlier.own, others: seen.others + earlier.others,
        games: seen.games + earlier.games, parts: [...earlier.parts, ...seen.parts], why: "",
        scores: seen.scores.map((score, side) => score === null || earlier.scores[side] === null ? score ?? earlier.scores[side]
          : (score * seen.games + earlier.scores[side] * earlier.games) / (seen.games + earlier.games)),
      };
    }
  }

  // An address is #ONE-ANOTHER, then -ROUND for just that round's match, then /GAME.
  const addressOf = ({one, another, round}) => `#${tokens[one]}-${tokens[another]}${round ? `-${round}` : ""}`;
  function choose(meeting) {
    history.pushState(null, "", addressOf(meeting));
    show(meeting);
  }

  let latest;
  async function show(meeting, number = 1, isChosen = true) {
    latest = meeting;
    [first.value, second.value] = [meeting.one, meeting.another];
    const replays = meeting.games ? await gamesOf(meeting) : [];
    if (latest !== meeting) return;
    title.textContent = meeting.games ? heading(meeting) : "These two did not meet";
    why.textContent = meeting.why ?? "";
    choice.replaceChildren(...replays.map(({label}, place) => new Option(label, place, false, place + 1 === number)));
    choice.hidden = figure.hidden = replays.length === 0;
    const address = () => `${addressOf(meeting)}/${choice.selectedIndex + 1}`;
    const showGame = () => {
      const game = replays[choice.selectedIndex];
      if (game) showReplay(figure, game.replay);
      note.replaceChildren(
        replays.length && replays.length < meeting.games ? `${replays.length} of these ${meeting.games} games can be shown here. ` : "",
        game?.id ? `This is ${game.id}. ` : "", game ? element("a", {href: address()}, "A link to this game") : "");
    };
    choice.onchange = () => {
      history.replaceState(null, "", address());
      showGame();
    };
    showGame();
    if (isChosen) card.scrollIntoView({block: "nearest"});
  }

  const byName = [...names.keys()].sort((one, another) => names[one].localeCompare(names[another], "en", {numeric: true}));
  for (const select of [first, second]) {
    select.append(...byName.map((place) => new Option(names[place], place)));
    select.onchange = () => {
      const [one, another] = [Number(first.value), Number((isSolo ? first : second).value)];
      choose(meetings[one][another] ?? {one, another, games: 0});
    };
  }

  function cell(meeting) {
    if (!meeting) return element("td");
    const lead = (meeting.own - meeting.others) / (2 * meeting.games);
    const button = element("button", {
      className: lead > 0 ? "pass" : "outplayed", title: heading(meeting), onclick: () => choose(meeting),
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

  search.oninput = () => {
    const isFound = searchFor(search.value);
    const fits = (place) => isFound(names[place]);
    [...document.getElementById("leaderboard").tBodies[0].rows].forEach((row, place) => { row.hidden = !fits(place); });
    waiting = [...names.keys()].filter(fits);
    cross.tBodies[0].replaceChildren();
    if (!isSolo) addRows();
  };
  search.oninput();

  document.getElementById("rounds")?.append(...rounds.map((matches, number) =>
    element("section", {}, element("h3", {}, `Round ${number + 1}`),
      ...matches.map(meetingOf).map((meeting) => matchBox(meeting, () => choose({...meeting, round: number + 1}))))));

  const best = meetings[0]?.find((meeting) => meeting);
  card.hidden = !best;
  function followAddress() {
    const [, pair = "", round, number = 1] = location.hash.match(/^#(\w+-\w+)(?:-(\d+))?(?:\/(\d+))?$/) ?? [];
    const [one, another] = pair.split("-").map((token) => tokens.indexOf(token));
    const inRound = rounds[round - 1]?.map(meetingOf).find((meeting) =>
      [one, another].includes(meeting.one) && [one, another].includes(meeting.another));
    if (one >= 0 && another >= 0) {
      show(inRound ? {...inRound, round} : meetings[one][another] ?? {one, another, games: 0}, Number(number));
    } else if (best) {
      show(best, 1, false);
    }
  }
  addEventListener("hashchange", followAddress);
  followAddress();
})();
