// Requests and elements. Text always goes in as text; only the renderer's SVG goes in as markup.

export const $ = (id) => document.getElementById(id);

export async function call(name, fields = {}) {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(fields) })
    .catch(() => { throw new Error("The studio is not running. Start it again to go on."); });
  const reply = await response.json().catch(() => ({ error: "The studio failed: see its terminal." }));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

// One run at a time, and then one more if any was asked for: input never queues behind the server.
// `work` is told whether it has become stale.
export function latest(work) {
  let running = false, wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work(() => wanted).catch(report);
    }
    running = false;
  };
}

export function delayed(work, milliseconds) {
  let timer;
  return () => { clearTimeout(timer); timer = setTimeout(work, milliseconds); };
}

export function report(error) {
  $("trouble").textContent = error.message;
  $("trouble").hidden = false;
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(3).filter((child) => child !== false && child != null && child !== "");

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// The keyboard's focus passes to the new element that has the same `data-key`.
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

// Prolog text that wraps between its goals, and not within a word.
export const breakable = (text) => text.split(/(?<=\)[,;])/).flatMap((part) => [part, html("wbr")]);

export const picture = (markup) =>
  new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;

export const card = (markup, ...caption) =>
  html("figure", { class: "card" }, markup && picture(markup), html("figcaption", {}, caption));

export const group = (heading, hint, cards) => cards.length > 0 && [
  html("h2", {}, heading, html("span", { class: "hint" }, hint)),
  html("div", { class: "cards" }, cards),
];

export function download(name, text) {
  const address = URL.createObjectURL(new Blob([text]));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}

export function arrowStep(event) {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  return way?.map((sign) => sign * (event.shiftKey ? 1 : 10));
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// A tab's own memory, which outlasts a reload. A text too long for it is not kept.
export const kept = {
  get: (name) => JSON.parse(sessionStorage.getItem(name)),
  set(name, value) {
    try { sessionStorage.setItem(name, JSON.stringify(value)); } catch { sessionStorage.removeItem(name); }
  },
};
