// The search box: flights and all else in the world, airports and stands.

import { camera } from "./map.js";
import { $, button, el, fill, telling } from "./dom.js";
import { ask } from "./link.js";
import { goToOnMap } from "./map-view.js";

const AROUND_M = { airport: 4000, stand: 200 }, AFTER_MS = 150;
const box = $("#search input"), list = $("#found");
let timer;

function go({ kind, id, at }) {
  close();
  box.focus();
  if (kind === "entity") goToOnMap(id);
  else camera.fit([at], AROUND_M[kind]);
}

function close() {
  clearTimeout(timer);
  [box.value, list.hidden] = ["", true];
}

async function find() {
  const text = box.value.trim(), found = text ? await ask("find", { text }) : [];
  if (text !== box.value.trim()) return [];
  fill(list, found.length ? found.map(each => button([el("span", {}, each.name), el("span.dim", {}, each.note)], () => go(each), ".item"))
    : el("p", {}, `No flight, airport or stand matches “${text}”.`));
  list.hidden = !text;
  return found;
}

box.oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(telling(find), AFTER_MS);
};
$("#search").onsubmit = telling(async event => {
  event.preventDefault();
  const [first] = await find();
  if (first) go(first);
});
$("#search").onkeydown = event => {
  const stops = [box, ...list.querySelectorAll("button")], by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") close();
  if (!by) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + by]?.focus();
};
addEventListener("keydown", event => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  box.focus();
});
