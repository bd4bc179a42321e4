// The Sketch view. A figure is { name, strokes, inked, picked }, and is replaced, never changed.

import { $, arrowStep, breakable, call, counted, download, fill, html, kept, latest, svg } from "./common.js";
import { theory } from "./rules.js";

const CLICK_SLACK = 6, CLOSING_REACH = 12;
const canvas = $("canvas");

let sketch = kept.get("sketch") ?? { figures: [], corners: [], selected: null, made: 0 };
const past = [], future = [];
// What the server said of each figure. The last answer under a name shows until the next one comes.
let snaps = new WeakMap();
const shownSnaps = new Map();
let clearSpots = {};
let gesture = null, pointer = null, crosshair = [120, 120], lit = [], asked = "";

const words = (name) => name.replaceAll("_", " ");
const named = (name) => sketch.figures.find((figure) => figure.name === name);
const snapOf = (figure) => snaps.get(figure) ?? shownSnaps.get(figure.name);
const snap = (figure) => call("snap", { ...figure, criterion: $("criterion").value });
const scene = () => ({ figures: sketch.figures, criterion: $("criterion").value });
const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
const line = (points, closed) => `M${points.join("L")}${closed ? "Z" : ""}`;

// Changes

function remember() {
  past.push(sketch);
  future.length = 0;
}

function change(changes) {
  sketch = { ...sketch, ...changes };
  paint();
  resnap();
}

function travel(from, to) {
  if (!from.length) return;
  to.push(sketch);
  change(from.pop());
}

function add(strokes, inked) {
  const name = `f${sketch.made + 1}`;
  shownSnaps.delete(name);
  const figures = [...sketch.figures, { name, strokes, inked }];
  change({ figures, corners: inked ? sketch.corners : [], selected: name, made: sketch.made + 1 });
}

function put(figure) {
  const figures = sketch.figures.map((old) => (old.name === figure.name ? figure : old));
  change({ figures, selected: figure.name });
}

function setCorner(point) {
  const { corners } = sketch;
  if (corners.length && apart(point, corners.at(-1)) < CLICK_SLACK) return;
  remember();
  if (corners.length > 2 && apart(point, corners[0]) < CLOSING_REACH) add([corners], false);
  else if (corners.length + 1 >= $("corners").value) add([[...corners, point]], false);
  else change({ corners: [...corners, point] });
}

// Ink that is no figure yet is joined by the next stroke, unless that is a figure by itself.
async function addStroke(stroke) {
  const alone = await snap({ strokes: [stroke], inked: true });
  const last = sketch.figures.at(-1);
  const open = alone.class === "none" && last?.inked && (await snap(last)).class === "none";
  remember();
  if (open) put({ ...last, strokes: [...last.strokes, stroke] });
  else add([stroke], true);
}

function cornersOf(figure) {
  if (!figure.inked) return figure.strokes[0];
  const found = snapOf(figure);
  return found && !found.round ? found.vertices : [];
}

// A handle is a corner, or the name that stands for the whole figure.
function mover({ figure: name, corner }) {
  const figure = named(name), corners = cornersOf(figure);
  if (corner === undefined) {
    return (by) => put({ ...figure, strokes: figure.strokes.map((stroke) => stroke.map((p) => plus(p, by))) });
  }
  return (by) => put({ name, inked: false, strokes: [corners.with(corner, plus(corners[corner], by))] });
}

function remove() {
  if (!named(sketch.selected)) return;
  remember();
  const figures = sketch.figures.filter((figure) => figure.name !== sketch.selected);
  change({ figures, selected: figures.at(-1)?.name });
}

// The server's answers

const resnap = latest(async (isStale) => {
  const known = snaps;
  for (const figure of sketch.figures.filter((each) => !known.has(each))) {
    known.set(figure, await snap(figure));
    shownSnaps.set(figure.name, known.get(figure));
  }
  paint();
  if (isStale()) return;
  kept.set("sketch", sketch);
  rejudge();
  if (asked) requery();
});

const rejudge = latest(async () => {
  const { facts, spots, verdicts, note } = await call("judge", { ...scene(), ...theory() });
  if (JSON.stringify(spots) !== JSON.stringify(clearSpots)) {
    clearSpots = spots;
    paintFigures();
  }
  $("fact-count").textContent = facts.length;
  fill($("facts"), facts.map((fact) => html("span", {}, `${fact}. `)));
  fill($("verdicts"), verdicts.map(verdictItem));
  $("verdicts-note").textContent = note ?? (verdicts.length ? "" : "Rules from the Rules view are run on the sketch here.");
});

const requery = latest(async () => {
  try {
    const { answers, end, reason } = await call("query", { ...scene(), ...theory(), query: asked });
    const ending = {
      complete: answers.length ? "" : "false",
      more: `These are the first ${answers.length} answers.`,
      unknown: `${answers.length ? "There may be more" : "Unknown"}: ${reason}.`,
    }[end];
    fill($("answers"), answers.map(answerItem), ending && html("p", { class: "code" }, ending));
  } catch (error) {
    fill($("answers"), html("p", { class: "error" }, error.message));
  }
});

// Painting

function lighting(key, names) {
  const light = (some) => () => { lit = some; paintFigures(); };
  return {
    tabindex: 0, "data-key": key,
    onpointerenter: light(names), onfocus: light(names), onpointerleave: light([]), onblur: light([]),
  };
}

const equations = (pairs) => pairs.map((pair) => pair.join(" = ")).join(", ");

function answerItem(pairs, place) {
  const attributes = { class: "code", ...lighting(place, pairs.map(([, value]) => value)) };
  return html("p", attributes, equations(pairs) || "true");
}

function verdictItem({ clause, accepted, bindings, failed }, place) {
  const [kind, word] = accepted ? ["good", "accepts"] : accepted === false ? ["bad", "rejects"] : ["", "unknown"];
  const bound = equations(Object.entries(bindings));
  return html("li", lighting(place, Object.values(bindings)),
    html("span", { class: `badge ${kind}` }, word),
    html("div", {},
      html("p", { class: "code clause", title: clause }, clause),
      html("p", { class: "why" }, bound, accepted === false && failed.length > 0 &&
        [bound ? "; fails " : "fails ", html("code", { class: "error" }, breakable(failed.join(", ")))])));
}

const handle = (name, label, corner) => ({
  tabindex: 0, role: "button", "aria-label": label,
  "data-key": `${name} ${corner}`, "data-figure": name, "data-corner": corner,
});

function handlesOf(figure) {
  const { name } = figure, found = snapOf(figure), none = found?.class === "none";
  if (!found) return [];
  const { label } = found, [x, y] = found.spots[clearSpots[name] ?? 0];
  return [
    svg("text", { x, y: Math.min(Math.max(y, 16), canvas.clientHeight - 6), class: none && "none", ...handle(name, label) }, label),
    cornersOf(figure).map(([cx, cy], corner) =>
      svg("circle", { cx, cy, r: 3.5, ...handle(name, `${name}, corner ${corner + 1}`, corner) })),
  ];
}

function figureGroup(figure) {
  const { name, strokes, inked } = figure, found = snapOf(figure);
  const states = [name === sketch.selected && "selected", lit.includes(name) && "lit"];
  return svg("g", { class: ["figure", ...states].filter(Boolean).join(" "), "data-class": found?.class },
    found?.vertices.length > 0 && svg("path", { class: "thick", d: line(found.vertices, true) }),
    svg("path", { class: "thin", d: strokes.map((stroke) => line(stroke, !inked)).join("") }));
}

function paintFigures() {
  fill($("figures"), sketch.figures.map(figureGroup), sketch.figures.map(handlesOf));
}

function paintDraft() {
  const { corners } = sketch, trail = pointer ? [...corners, pointer] : corners;
  fill($("draft"),
    corners.length > 0 && svg("path", { class: "thin", d: line(trail) }),
    corners.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })),
    gesture?.stroke && svg("path", { class: "thin", d: line(gesture.stroke) }));
  $("crosshair").setAttribute("transform", `translate(${crosshair})`);
  $("invitation").toggleAttribute("hidden", Boolean(sketch.figures.length || corners.length || gesture));
}

function paintHierarchy() {
  const figure = named(sketch.selected), found = figure && snapOf(figure);
  const levels = found?.hierarchy ?? [], spots = {};
  levels.forEach((level, row) => Object.keys(level).forEach((name, column, all) => {
    spots[name] = [`${100 * (column + 0.5) / all.length}%`, `${100 * (row + 0.5) / levels.length}%`];
  }));
  const links = levels.flatMap(Object.entries).flatMap(([name, wider]) => wider.map((above) =>
    svg("line", { x1: spots[name][0], y1: spots[name][1], x2: spots[above][0], y2: spots[above][1] })));
  fill($("hierarchy"), svg("svg", { "aria-hidden": true }, links),
    levels.map((level) => html("div", {}, Object.keys(level).map((name) => classButton(figure, found, name)))));
  $("verdict").textContent = found ? `${figure.name}: ${words(found.class)}` : "";
  $("figure-hint").textContent = !found ? "The figure that was meant is drawn thick, over your thin input."
    : found.reason ? `No figure: ${found.reason}.${figure.inked ? " Another stroke adds to it." : ""}`
    : found.class !== found.best ? `Picked by you. The criterion chose ${words(found.best)}.`
    : "Pick another class to snap to that.";
}

function classButton(figure, found, name) {
  const weight = found.weights[name], percent = Math.round(100 * weight);
  const onclick = () => { remember(); put({ ...figure, picked: name === found.best ? undefined : name }); };
  const button = html("button", { "aria-pressed": String(name === found.class), "data-key": name, onclick },
    words(name), html("b", {}, percent || !weight ? `${percent}%` : "<1%"));
  button.style.setProperty("--weight", `${percent}%`);
  return button;
}

function paint() {
  paintFigures();
  paintDraft();
  paintHierarchy();
  $("undo").disabled = !past.length;
  $("redo").disabled = !future.length;
  $("remove").disabled = !named(sketch.selected);
  for (const id of ["clear", "export-svg", "export-prolog"]) $(id).disabled = !sketch.figures.length;
}

// Input

function pointOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top].map((value) => Math.round(value * 10) / 10);
}

function pointerDown(event) {
  if (event.button !== 0 || gesture) return;
  canvas.setPointerCapture(event.pointerId);
  const from = pointOf(event), held = event.target.dataset;
  gesture = { id: event.pointerId, from, moved: false };
  if (held.figure) {
    Object.assign(gesture, { move: mover(held), isCorner: "corner" in held, figure: held.figure });
  } else gesture.stroke = [from];
}

function pointerMove(event) {
  pointer = pointOf(event);
  if (gesture?.id === event.pointerId) {
    const starts = !gesture.moved && apart(pointer, gesture.from) > CLICK_SLACK;
    gesture.moved ||= starts;
    if (gesture.stroke) gesture.stroke.push(...(event.getCoalescedEvents?.() ?? [event]).map(pointOf));
    else if (gesture.moved) {
      if (starts) remember();
      gesture.move(pointer.map((value, axis) => value - gesture.from[axis]));
    }
  }
  paintDraft();
}

let strokesAdded = Promise.resolve();

function pointerUp(event) {
  if (gesture?.id !== event.pointerId) return;
  const { from, moved, stroke, isCorner, figure } = gesture;
  gesture = null;
  if (event.type === "pointercancel") paintDraft();
  // In the order drawn, though each waits for the server.
  else if (moved && stroke) strokesAdded = strokesAdded.catch(() => {}).then(() => addStroke(stroke));
  // A new figure may share a corner with an old one.
  else if (!moved && (stroke || isCorner)) setCorner(from);
  else change({ selected: figure });
}

function keyDown(event) {
  const step = arrowStep(event), held = event.target.dataset;
  if (step && held.figure) {
    if (!event.repeat) remember();
    mover(held)(step);
  } else if (step) {
    const { width, height } = canvas.getBoundingClientRect();
    crosshair = plus(crosshair, step).map((value, axis) => Math.min(Math.max(value, 0), [width, height][axis]));
    pointer = crosshair;
    paintDraft();
  } else if (event.key === "Enter" || event.key === " ") {
    if (held.figure) change({ selected: held.figure });
    else setCorner(crosshair);
  } else if (event.key === "Escape") change({ corners: [] });
  else if (event.key === "Delete" || event.key === "Backspace") {
    if (held.figure) change({ selected: held.figure });
    canvas.focus();
    remove();
  } else return;
  event.preventDefault();
}

function shortcut(event) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if ($("sketch").hidden || event.target === $("query") || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  $(key === "y" || event.shiftKey ? "redo" : "undo").click();
}

export function start() {
  const listeners = {
    pointerdown: pointerDown, pointermove: pointerMove, pointerup: pointerUp, pointercancel: pointerUp,
    pointerleave() { if (pointer) { pointer = null; if (sketch.corners.length) paintDraft(); } },
    keydown: keyDown,
  };
  for (const [kind, listener] of Object.entries(listeners)) canvas.addEventListener(kind, listener);
  addEventListener("keydown", shortcut);
  $("undo").onclick = () => travel(past, future);
  $("redo").onclick = () => travel(future, past);
  $("remove").onclick = remove;
  $("clear").onclick = () => { remember(); change({ figures: [], corners: [], made: 0 }); };
  $("criterion").onchange = () => { snaps = new WeakMap(); resnap(); };
  $("export-svg").onclick = async () => download("sketch.svg", (await call("export-svg", scene())).text);
  $("export-prolog").onclick = async () => download("sketch.pl", (await call("export-prolog", scene())).text);
  $("query-form").onsubmit = (event) => {
    event.preventDefault();
    asked = $("query").value.trim();
    if (asked) requery();
    else fill($("answers"));
  };
}

export function shown() {
  change({});
}
