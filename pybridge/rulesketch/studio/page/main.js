import { $, call, report } from "./common.js";
import * as feedback from "./feedback.js";
import * as rules from "./rules.js";
import * as sketch from "./sketch.js";

const views = { sketch, rules, feedback };
const names = Object.keys(views);

function show() {
  const chosen = names.find((name) => location.hash === `#${name}`) ?? "sketch";
  for (const name of names) {
    $(name).hidden = name !== chosen;
    $(`tab-${name}`).ariaSelected = name === chosen;
    $(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
  }
  views[chosen].shown();
}

addEventListener("unhandledrejection", (event) => report(event.reason));
for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, () => { $("trouble").hidden = true; }, true);
}

const opening = await call("opening").catch(report);
for (const [place, name] of names.entries()) {
  views[name].start(opening);
  $(`tab-${name}`).onclick = () => { location.hash = name; };
  $(`tab-${name}`).onkeydown = (event) => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = names[(place + step) % names.length];
    location.hash = next;
    $(`tab-${next}`).focus();
  };
}
if (!location.hash) history.replaceState(null, "", `#${opening.view}`);
addEventListener("hashchange", show);
show();
