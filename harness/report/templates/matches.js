// A tournament's results, and its games on demand. tournament_page.cpp and match_files.cpp describe the data.
"use strict";
const {names, tokens, folder, rounds, reasons, hidden, complete} = JSON.parse(document.getElementById("tournament").textContent);
const points = (halves) => (halves === 1 ? "" : Math.floor(halves / 2)) + (halves % 2 ? "½" : "");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A meeting is two entrants' games as the first of them sees it.
const meetingOf = ([one, another, own, others, games, part, reason, ...scores]) => ({
  one, another, own, others, games, parts: [part], scores,
  why: reasons[reason].replace(/{([01])}/g, (_, side) => names[[one, another][side]]),
});
const shortly = (score) => score?.toLocaleString("en", {maximumSignificantDigits: 4}) ?? "–";
const totals = ({own, others, scores}) => scores.length ? scores.map(shortly) : [points(own), points(others)];
const heading = (meeting) => meeting.one === meeting.another ? `${names[meeting.one]}: ${totals(meeting)[0]}`
  : `${names[meeting.one]} ${totals(meeting).join(" – ")} ${names[meeting.another]}`;

const received = new Map();
function receiveMatch(name, games) { received.set(name, games); }

// The games that can be replayed. A file that is missing gives none.
async function gamesOf({one, another, parts}) {
  const load = (name) => new Promise((resolve) => {
    const done = () => resolve(received.get(name) ?? []);
    if (received.has(name)) done();
    else document.head.append(element("script", {src: `${folder}/${name}.js`, onload: done, onerror: done}));
  });
  const pair = [tokens[one], tokens[another]].sort().join("-");
  return (await Promise.all(parts.map((part) => load(typeof part === "string" ? part : `${pair}-${part}`)))).flat().filter(({replay}) => replay);
}

// Until it `isKnown`, the box does not even show which side comes first.
function matchBox(meeting, onclick, isKnown = true) {
  const bye = meeting.another < 0;
  const line = (tag, name, score) => [element(tag, {}, name), element(tag, {className: "number"}, isKnown && !bye ? points(score) : "")];
  const lines = [line(isKnown && meeting.own > meeting.others ? "b" : "span", names[meeting.one], meeting.own),
                 line("span", bye ? "bye" : names[meeting.another], meeting.others)];
  if (!isKnown && !bye && tokens[meeting.one] > tokens[meeting.another]) lines.reverse();
  const why = isKnown && meeting.why ? [element("small", {className: "quiet"}, meeting.why)] : [];
  return element("div", {}, element("button", {disabled: bye, onclick}, ...lines.flat(), ...why));
}
