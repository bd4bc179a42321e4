// The Feedback view: a round of learning, one class of its theory, and the answers so far.

import { $, call, counted, download, fill, group, html, kept, latest, picture, report } from "./common.js";
import * as rules from "./rules.js";

const POLL_MILLISECONDS = 100;

let source, begun = false, running = null, seed = 0;
// `round` names this tab's theory on the server, and `outcome` sums it up.
let round = null, outcome = null, chosen = null, answers = [];
// The feedback file keeps no pictures, so only the answers given on this page have one.
const thumbnails = new Map();

const answersKey = (list) => JSON.stringify(list.map((each) => [each.image, each.class, each.belongs]));

// Learning

async function learn() {
  if (running) return;
  running = call("learn", { after: round });
  try {
    await follow((await running).round);
  } catch (error) {
    report(error);
  } finally {
    running = null;
    paintBar();
  }
}

async function follow(started) {
  let state;
  do {
    state = await call("progress", { round: started });
    paintBar(state);
    if (state.running) await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  } while (state.running);
  if (state.learnt) await adopt(started);
  else {
    $("learning").className = state.failure ? "error" : "";
    $("learning").textContent = state.failure || "Cancelled.";
  }
}

async function adopt(learnt) {
  outcome = await call("outcome", { round: learnt });
  round = learnt;
  kept.set("round", round);
  const { examples, mistakes, classes, notes } = outcome;
  $("learning").textContent = `Right on ${examples - mistakes} of ${counted(examples, "example")}.`;
  $("notes").hidden = !notes.length;
  $("note-count").textContent = notes.length;
  fill($("note-list"), notes.map((note) => html("li", {}, note)));
  answers = outcome.answers;
  choose((classes.find(({ name }) => name === (chosen ?? kept.get("class"))) ?? classes[0]).name);
}

function choose(name) {
  chosen = name;
  kept.set("class", name);
  paintClasses();
  for (const id of ["changes", "learnt"]) fill($(id));
  showClass();
  ask();
}

const showClass = latest(async (isStale) => {
  const { rules: learnt, mistakes, wrong, changes, default: isDefault } = await call("class", { round, class: chosen });
  if (isStale()) return;
  fill($("changes"), changes && changesPanel(changes));
  fill($("learnt"),
    learnt.map(rulePanel),
    isDefault && html("p", { class: "hint" }, `An image on which no rule fires is ${chosen} too.`),
    group("Mistakes", wrong > mistakes.length ? `The first ${mistakes.length} of ${wrong}.` : "Is the label right?",
      mistakes.map(imageCard)));
  paintAnswers();
});

function paintQuestions(heading, ...rest) {
  const more = html("button", { id: "more", "data-key": "more", onclick() { seed += 1; ask(); } }, "Other pictures");
  fill($("questions"), html("div", { class: "bar" }, html("h2", {}, heading), html("span", { class: "spring" }), more), rest);
}

function ask() {
  paintQuestions("Choosing pictures to ask about…", html("div", { class: "cards waiting" }));
  fetchQuestions();
}

const fetchQuestions = latest(async (isStale) => {
  const { questions, key } = await call("questions", { round, class: chosen, seed });
  if (isStale()) return;
  const hint = !questions.length ? "There is nothing left to ask."
    : `${questions[0].accepting.length ? "Those that best separate the tied rules" : "The most doubtful"} come first. Keys: Y and N. Skip what you cannot tell.`;
  paintQuestions([`Does it belong to the class “${chosen}”?`, html("span", { class: "hint" }, hint)],
    html("div", { class: "cards" }, questions.map(imageCard)),
    key && html("div", { class: "key" }, picture(key)));
  paintAnswers();
});

// Answers

let saving = Promise.resolve();

// One at a time, in the order given. A button shows an answer only once it is in the file.
function send(name, fields) {
  saving = saving.then(async () => {
    ({ answers } = await call(name, { round, ...fields }));
    paintAnswers();
    paintBar();
  }).catch(report);
}

function mark(button, image, belongs) {
  send(button.ariaPressed === "true" ? "withdraw" : "answer", { image, belongs, class: chosen });
}

function keyDown(event) {
  const belongs = { y: true, n: false }[event.key.toLowerCase()];
  if (belongs === undefined || $("feedback").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const shown = event.target.closest(".card") ?? $("questions").querySelector(".card:not(.answered)");
  if (!shown) return;
  shown.querySelector(`[data-belongs="${belongs}"]`).click();
  (shown.nextElementSibling?.querySelector("[data-belongs]") ?? $("learn")).focus();
}

// Painting

function paintBar(state) {
  const fresh = outcome && answersKey(answers) !== answersKey(outcome.answers);
  $("learn").textContent = outcome ? "Learn again" : "Learn";
  $("learn").ariaDisabled = Boolean(running);
  $("learn").classList.toggle("primary", !outcome || fresh);
  $("cancel").hidden = $("progress").hidden = !running;
  $("adopt").hidden = $("export-theory").hidden = !outcome;
  if (!state) return;
  $("progress").value = state.share;
  $("learning").className = "";
  const stage = `${state.cancelled ? "Cancelling" : state.stage}…`;
  if ($("learning").textContent !== stage) $("learning").textContent = stage;
}

function paintClasses() {
  fill($("classes"), outcome.classes.map(({ name, mistakes, changed }) =>
    html("button", { "aria-current": String(name === chosen), "data-key": name, onclick: () => choose(name) },
      html("span", { title: name }, name),
      changed && html("span", { class: "badge warn" }, "changed"),
      mistakes > 0 && html("span", { class: "count" }, `${mistakes} wrong`))));
}

function paintAnswers() {
  for (const shown of $("lesson").querySelectorAll("[data-image]")) {
    const given = answers.find((each) => each.image === shown.dataset.image && each.class === chosen);
    shown.classList.toggle("answered", Boolean(given));
    if (given && !thumbnails.has(given.image)) thumbnails.set(given.image, shown.querySelector("svg, img"));
    for (const button of shown.querySelectorAll("[data-belongs]")) {
      button.ariaPressed = button.dataset.belongs === String(given?.belongs);
    }
  }
  $("given").hidden = !answers.length;
  $("answer-count").textContent = answers.length;
  fill($("answer-list"), answers.toReversed().map((each) => html("li", {},
    thumbnails.get(each.image)?.cloneNode(true),
    html("span", {}, each.title, html("b", {}, `${each.belongs ? "is" : "is not"} ${each.class}`)),
    html("button", { "aria-label": `Withdraw the answer about ${each.title}`, onclick: () => send("withdraw", each) }, "Undo"))));
}

const clauses = (list, kind = "") => list.map((clause) => html("p", { class: `code ${kind}` }, clause));

function imageCard(shown) {
  const { image, title, svg, png, words, synthetic, accepted, accepting = [], rejecting, belongs, label, predicted } = shown;
  const button = (said, text) => html("button",
    { "data-belongs": String(said), onclick: (event) => mark(event.currentTarget, image, said) }, text);
  const labelled = predicted !== undefined && (belongs
    ? predicted !== chosen && `Labelled ${chosen}, but taken for ${predicted}.`
    : `Taken for ${chosen}, but labelled ${label}.`);
  return html("figure", { class: "card", "data-image": image },
    svg && picture(svg),
    png && html("img", { src: `data:image/png;base64,${png}`, alt: title }),
    words && html("p", { class: "words code" }, words),
    html("figcaption", {},
      html("p", { class: "title", title: image }, synthetic ? "Synthetic picture" : title),
      labelled && html("p", { class: "hint" }, labelled),
      accepted !== undefined && html("p", { class: "hint" }, `The rules now say ${accepted ? "yes" : "no"}.`),
      accepting.length > 0 && html("details", { class: "hint" },
        html("summary", {}, `Tied rules: ${accepting.length} yes, ${rejecting.length} no`),
        "Accepted by", clauses(accepting), "Rejected by", clauses(rejecting))),
    html("div", { class: "marks", role: "group", "aria-label": `Does it belong to ${chosen}?` },
      button(true, "Belongs"), button(false, "Does not")));
}

const rulePanel = ({ place, clause, english, coverage, ties, cards }) => html("div", { class: "panel rule" },
  html("h2", {}, `Rule ${place + 1}`,
    coverage && html("span", { class: "hint" }, `covers ${coverage[0]} of the class, and ${counted(coverage[1], "other")}`)),
  html("p", {}, english),
  clauses([clause], "hint"),
  ties.length > 0 && html("details", { class: "hint" },
    html("summary", {}, `Tied with ${counted(ties.length, "other rule")}`), clauses(ties)),
  html("div", { class: "cards" }, cards.map(imageCard)));

function changesPanel({ added, dropped, gained, lost }) {
  const marked = (kind) => (pieces) =>
    html("p", { class: `code ${kind}` }, pieces.map((piece, at) => (at % 2 ? html("b", {}, piece) : piece)));
  const images = (words, names) => names.length > 0 &&
    html("details", { class: "hint" }, html("summary", {}, `${words} ${counted(names.length, "example")}`), names.join(", "));
  return html("div", { class: "panel" },
    html("h2", {}, "What changed", !added.length && !dropped.length && html("span", { class: "hint" }, `The rules of ${chosen} are as they were.`)),
    dropped.map(marked("dropped")), added.map(marked("added")),
    images("Now takes in", gained), images("No longer takes in", lost));
}

export function start(opening) {
  ({ source } = opening);
  $("no-folder").hidden = Boolean(source);
  $("teaching").hidden = !source;
  $("where").textContent = `Examples from ${source}. Each answer is saved at once in ${opening.feedback}.`;
  $("learn").onclick = learn;
  $("cancel").onclick = async () => call("cancel", await running);
  $("adopt").onclick = () => { location.hash = "rules"; rules.open(outcome.text, ""); };
  $("export-theory").onclick = () => download("theory.pl", outcome.text);
  addEventListener("keydown", keyDown);
  addEventListener("pagehide", () => running?.then((started) => navigator.sendBeacon("api/cancel", JSON.stringify(started))));
}

export async function shown() {
  if (!source || begun) return;
  begun = true;
  // A reloaded tab takes up its theory, if the server still has it.
  await (kept.get("round") ? adopt(kept.get("round")).then(() => paintBar(), learn) : learn());
}
