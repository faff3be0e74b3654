// Reveals a knockout one match at a time: a game plays itself, the score follows, and the champion comes last.
"use strict";
(() => {
  const [bracket, figure, banner, why, next] = ["rounds", "board", "banner", "why", "next"].map((id) => document.getElementById(id));
  const secondsAGame = 25;
  const order = rounds.flatMap((matches, round) => matches.map((entry) => ({...meetingOf(entry), round})));
  const played = order.filter(({another}) => another >= 0);
  // Each match takes two steps, its game and its result. A last one is the champion's.
  const lastStep = 2 * played.length + 1;
  let step = 0;
  let timer;

  // The picture gives way, so that the line under it stays on the screen.
  function fit() {
    const stage = figure.querySelector(".stage");
    if (!stage || figure.hidden) return;
    stage.style.zoom = 1;
    const excess = figure.getBoundingClientRect().bottom + scrollY + 16 - innerHeight;
    stage.style.zoom = Math.max(.3, Math.min(1, 1 - excess / stage.offsetHeight));
  }

  async function watch(meeting, isOver) {
    const asked = step;
    const games = await gamesOf(meeting);
    const game = games.findLast(({winner}) => winner === names[meeting.one]) ?? games.at(-1);
    if (!game || asked !== step) return;
    const go = showReplay(figure, game.replay);
    const last = game.replay.moves.length;
    figure.hidden = false;
    go(last);
    fit();
    if (isOver) return;
    go(0);
    let at = 0;
    timer = setInterval(() => at < last ? go(++at) : clearInterval(timer), Math.min(800, 1000 * secondsAGame / last));
  }

  function go(to) {
    step = Math.max(0, Math.min(to, lastStep));
    history.replaceState(null, "", `#${step}`);
    clearInterval(timer);
    const current = played[Math.floor((step - 1) / 2)];
    const known = played.slice(0, Math.floor(step / 2));
    const round = (current ?? (step ? played.at(-1) : order[0]))?.round ?? 0;
    bracket.replaceChildren(...rounds.slice(0, round + 1).map((_, number) => element("section", {},
      element("h3", {}, complete && number === rounds.length - 1 ? "The final" : `Round ${number + 1}`),
      ...order.filter((meeting) => meeting.round === number).map((meeting) => {
        const box = matchBox(meeting, () => go(2 * played.indexOf(meeting) + 1), known.includes(meeting));
        box.className = meeting === current ? "current" : "";
        return box;
      }))));
    bracket.querySelector(".current")?.scrollIntoView({block: "nearest", inline: "nearest"});
    const isWatching = current && step % 2 === 1;
    figure.hidden = true;
    banner.className = step === lastStep && complete ? "champion" : "";
    banner.textContent = step === lastStep ? (complete ? `The champion: ${names[played.at(-1)?.one ?? 0]}` : "The rest is still to be played")
      : !current ? "The draw"
      : isWatching ? [current.one, current.another].sort((one, other) => tokens[one] < tokens[other] ? -1 : 1).map((place) => names[place]).join(" against ")
      : heading(current);
    why.textContent = current && !isWatching ? current.why : "";
    next.disabled = step === lastStep;
    if (current) watch(current, !isWatching);
  }

  next.onclick = () => go(step + 1);
  document.addEventListener("keydown", (event) => {
    const by = {" ": 1, PageDown: 1, Backspace: -1, PageUp: -1}[event.key];
    if (by) {
      event.preventDefault();
      go(step + by);
    } else if (event.key.startsWith("Arrow")) {
      clearInterval(timer);
    }
  });
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  addEventListener("resize", fit);
  go(Number(location.hash.slice(1)) || 0);
})();
