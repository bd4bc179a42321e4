// The Rules view: an editor, and what the server makes of the rule at its caret.

import {
  $, arrowStep, breakable, call, card, delayed, download, fill, group, html, kept, latest, picture, report,
} from "./common.js";

const STATUS = {
  drawn: ["good", "proved"],
  contradictory: ["bad", "contradictory"],
  not_found: ["", "no picture found"],
  fact: ["", "memorised example"],
};
const editor = $("text"), stage = $("stage");

let limit, seed = 0, choice = { place: 0 }, opened = false, picked = false;
// A vocabulary that was guessed for one text is not kept for the next.
let guessed = false;
// `view` is the last reply that had no fault, and `view.request` names its rule for other requests.
let view = null, moves = {}, gesture = null;

export const theory = () => ({ text: editor.value, vocabulary: $("vocabulary").value });

export function open(text, vocabulary = $("vocabulary").value) {
  $("vocabulary").value = vocabulary;
  editor.focus();
  editor.value = text;
  choice = { place: 0 };
  opened = true;
  edited();
}

function edited() {
  if (opened && guessed) $("vocabulary").value = "";
  guessed &&= !opened;
  keep();
  redraw();
}

const keep = () => kept.set("rules", { ...theory(), guessed });

function followCaret() {
  const line = editor.value.slice(0, editor.selectionStart).split("\n").length;
  const changed = line !== choice.line;
  choice = { line };
  return changed;
}

// The server's answers

const redraw = latest(async (isStale) => {
  const request = { ...theory(), seed };
  const reply = await call("show", { ...request, ...choice, opened });
  const { fault } = reply;
  $("shown").classList.toggle("stale", Boolean(fault));
  editor.ariaInvalid = Boolean(fault);
  $("remarks").textContent = fault ? "" : reply.notes.join(". ");
  $("fault").textContent = !fault ? "" : fault.line ? `Line ${fault.line}: ${fault.cause}` : fault.cause;
  markLine(fault ? fault.line : reply.rules[reply.place]?.line, fault ? "wrong" : "chosen");
  if ((opened || picked) && !isStale()) revealLine();
  picked &&= isStale();
  if (fault) return;
  if (opened && reply.suggested && !request.vocabulary && !isStale()) {
    $("vocabulary").value = reply.suggested;
    guessed = true;
    keep();
    return void redraw();
  }
  opened &&= isStale();
  request.place = reply.place;
  if (JSON.stringify(request) === JSON.stringify(view?.request)) return;
  view = { ...reply, request };
  moves = {};
  paintRule();
  paintList([]);
  $("explored").classList.add("stale");
  fill($("findings"));
  deepenSoon();
});

const deepen = latest(async () => {
  const own = view;
  if (!own.status) return fill($("explored"));
  own.explored = await call("explore", own.request);
  if (own !== view) return;
  paintExplored([]);
  reassess();
});
const deepenSoon = delayed(deepen, 120);

// Findings draw every rule of the theory, so the next rule's near misses do not wait for them.
const reassess = latest(async () => {
  const own = view;
  if (!own.explored) return;
  const { findings } = await call("assess", own.request);
  if (own !== view) return;
  const its = findings.filter((each) => each.rule === own.place);
  paintExplored(its);
  paintList(findings);
  fill($("findings"), its.map((each) => html("li", lighting(each.literals), each.text)));
});

const redrag = latest(async () => {
  const own = view, listed = Object.entries(moves).map(([name, by]) => ({ name, by }));
  if (!listed.length) return;
  const { svg, broken, accepted } = await call("drag", { ...own.request, moves: listed });
  if (own !== view || !Object.keys(moves).length) return;
  paintStage(svg, broken);
  if (accepted === null) paintStatus("", "unknown");
  else if (accepted) paintStatus("good", broken.length ? "accepted, with other bindings" : "accepted");
  else paintStatus("bad", "rejected");
});

// Painting

// The underlay holds the same text, unseen, so that a line's mark wraps as the line does.
function markLine(line, kind) {
  const lines = editor.value.split("\n");
  const before = lines.slice(0, line - 1).map((text) => `${text}\n`).join("");
  fill($("underlay"), Boolean(line) && [before, html("mark", { class: kind }, lines[line - 1] || " ")]);
  alignUnderlay();
}

function alignUnderlay() {
  $("underlay").style.top = `${-editor.scrollTop}px`;
  $("underlay").style.width = `${editor.clientWidth}px`;
  // A fault's cause hangs under its line, or stands over it at the editor's foot. It never leaves the view.
  const mark = $("underlay").querySelector("mark"), { offsetHeight: height } = $("fault");
  const room = editor.clientHeight - height, top = mark ? mark.offsetTop - editor.scrollTop : Infinity;
  const below = top + (mark?.offsetHeight ?? 0);
  $("fault").style.top = `${Math.max(0, Math.min(room, below <= room ? below : top - height))}px`;
}

function revealLine() {
  editor.scrollTop = ($("underlay").querySelector("mark")?.offsetTop ?? 0) - editor.clientHeight / 3;
}

function lighting(places) {
  const light = (on) => () => {
    const names = places.flatMap((place) => view.literals[place].variables).map((name) => view.aliases[name] ?? name);
    stage.classList.toggle("lighting", on && places.length > 0);
    for (const part of stage.querySelectorAll("[data-element], [data-literal]")) {
      const { element, literal } = part.dataset;
      const said = literal?.split(" ").some((place) => places.includes(Number(place)));
      part.classList.toggle("lit", on && Boolean(said || names.includes(element)));
    }
  };
  return { tabindex: 0, onpointerenter: light(true), onfocus: light(true), onpointerleave: light(false), onblur: light(false) };
}

const missCard = ({ svg, literal }) => card(svg, "breaks ", html("code", { class: "error" }, breakable(literal)));

function paintExplored(findings) {
  const { pictures, misses, unbroken } = view.explored;
  fill($("explored"),
    group("Near misses", "Each breaks one literal, and the rule rejects it.", misses.map(missCard)),
    unbroken.map(({ literal, reason }) =>
      html("p", { class: "hint" }, html("code", {}, literal), ` has no near miss: ${reason}.`)),
    group("Accepted too", "The rule leaves this much free.", [
      ...findings.filter((each) => each.svg).map((each) => card(each.svg, each.text)),
      ...pictures.map((markup) => card(markup)),
    ]));
  $("explored").classList.remove("stale");
}

function paintStatus(kind, words) {
  $("rule-status").className = `badge ${kind}`;
  $("rule-status").textContent = words;
}

function paintStage(markup, broken) {
  const drawn = markup && picture(markup);
  const groups = [...(drawn ? drawn.querySelectorAll("[data-element]") : [])];
  // An element's last group is its name.
  for (const [name, part] of new Map(groups.map((each) => [each.dataset.element, each]))) {
    part.setAttribute("tabindex", 0);
    part.setAttribute("role", "button");
    part.setAttribute("aria-label", `Move ${name} with the arrow keys`);
    part.dataset.key = name;
  }
  if (drawn) drawn.setAttribute("role", "application");
  fill(stage, drawn);
  stage.classList.remove("lighting");
  fill($("literals"), (view.literals ?? []).map(({ text }, place) =>
    html("code", { class: broken.includes(place) ? "broken" : "", ...lighting([place]) }, breakable(text))));
  $("put-back").disabled = !Object.keys(moves).length;
}

function paintRule() {
  const { status, place, rules, literals = [], conflict, undrawn = [] } = view;
  $("rule-title").textContent = status ? `Rule ${place + 1} of ${rules.length}` : "No rule yet";
  paintStatus(...(STATUS[status] ?? ["", ""]));
  $("english").textContent = view.english ?? "";
  $("rule-note").textContent = [
    !status && (view.notes.map((note) => `${note}.`).join(" ") || "Type a clause, or drop a log on the page."),
    view.reason,
    undrawn.length && `No known geometry: ${undrawn.join(", ")}.`,
    view.svg && "Point at a literal to see its elements. Drag an element to see what breaks.",
  ].filter(Boolean).join(" ");
  paintStage(view.svg, literals.flatMap(({ text }, at) => (conflict.includes(text) ? [at] : [])));
  $("reseed").disabled = $("export-picture").disabled = !view.svg;
}

function paintList(findings) {
  fill($("rule-list"), view.rules.length > 1 && view.rules.map(({ clause, coverage }, place) => {
    const kinds = new Set(findings.filter((each) => each.rule === place).map((each) => each.kind));
    const onclick = () => { choice = { place }; picked = true; redraw(); };
    return html("li", {}, html("button", { "aria-current": String(place === view.place), "data-key": place, title: clause, onclick },
      html("b", {}, place + 1), html("code", {}, clause),
      coverage && html("span", { class: "count" }, `+${coverage[0]} −${coverage[1]}`),
      [...kinds].map((kind) => html("span", { class: "badge warn" }, kind.replace("_", " ")))));
  }));
}

// Input

// How far a length on the screen is in the scene.
function inScene(lengths) {
  const drawn = stage.firstChild;
  return lengths.map((length) => length / drawn.getScreenCTM().a / drawn.dataset.scale);
}

function move(name, from, by) {
  moves[name] = inScene(by).map((length, axis) => length + from[axis]);
  redrag();
}

function pointerDown(event) {
  const name = event.target.closest("[data-element]")?.dataset.element;
  if (!name || event.button !== 0) return;
  stage.setPointerCapture(event.pointerId);
  gesture = { name, from: moves[name] ?? [0, 0], x: event.clientX, y: event.clientY };
}

function pointerMove(event) {
  if (!gesture) return;
  const { left, right, top, bottom } = stage.firstChild.getBoundingClientRect();
  const x = Math.min(Math.max(event.clientX, left), right), y = Math.min(Math.max(event.clientY, top), bottom);
  move(gesture.name, gesture.from, [x - gesture.x, y - gesture.y]);
}

function keyDown(event) {
  const step = arrowStep(event), name = event.target.dataset.element;
  if (!step || !name) return;
  event.preventDefault();
  move(name, moves[name] ?? [0, 0], step);
}

async function openFile(file) {
  if (file.size > limit * 2 ** 20) throw new Error(`${file.name} is larger than the limit of ${limit} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // PowerShell saves what a program prints as UTF-16.
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  location.hash = "rules";
  try {
    open(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw new Error(`${file.name} is not UTF-8 text; save it as UTF-8.`);
  }
}

export function start(opening) {
  limit = opening.megabytes;
  $("vocabulary").append(...opening.vocabularies.map((name) => html("option", {}, name)));
  const earlier = kept.get("opening") === opening.run && kept.get("rules");
  kept.set("opening", opening.run);
  ({ text: editor.value, vocabulary: $("vocabulary").value, guessed = false } = earlier || opening);
  keep();
  opened = !earlier;

  editor.oninput = (event) => {
    const isTypedOver = editor.value.length <= 1;
    opened = isTypedOver || event.inputType === "insertFromPaste";
    followCaret();
    edited();
  };
  editor.onclick = editor.onkeyup = (event) => { if (event.key !== "Tab" && followCaret()) redraw(); };
  editor.onscroll = alignUnderlay;
  new ResizeObserver(alignUnderlay).observe(editor);
  $("vocabulary").onchange = () => { guessed = false; edited(); };
  $("open").onclick = () => $("file").click();
  $("file").onchange = () => openFile($("file").files[0]).catch(report).finally(() => { $("file").value = ""; });
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]).catch(report);
  });
  $("export-rules").onclick = () => download("rules.pl", editor.value);
  $("export-picture").onclick = () => download("rule.svg", new XMLSerializer().serializeToString(stage.firstChild));
  $("reseed").onclick = () => { seed += 1; redraw(); };
  $("put-back").onclick = () => { moves = {}; paintRule(); };
  stage.onpointerdown = pointerDown;
  stage.onpointermove = pointerMove;
  stage.onpointerup = stage.onpointercancel = () => { gesture = null; };
  stage.onkeydown = keyDown;
}

export const shown = redraw;
