// The live map, with the list of what is on it.

import { drawAreas } from "./chart.js";
import { $, button, el, fill, fillIfChanged } from "./dom.js";
import { inspector } from "./inspector.js";
import { camera, nearest } from "./map.js";
import { INK, lines } from "./pen.js";
import { drawEntities, isShown, radius } from "./symbols.js";
import { world } from "./world.js";

const MOST_LISTED = 150, AROUND_M = 1500;
const airports = el("div.row.wrap"), roster = el("div"), items = new Map();
export const outline = airport => [airport.at, ...[...airport.runways.flat(), ...airport.stands].map(each => each.at)];
let wanted = null;

fill($("#roster"), el("h3", {}, "Airports"), airports, el("h3", {}, "In the world"), roster);

function goTo(id) {
  if (id !== inspector.id) inspector.choose(id);
  const [entity] = world.unitsOf(id);
  wanted = entity ? null : id;
  if (!entity) return;
  if (!camera.aimed || !camera.isClose) camera.fit([entity.at], AROUND_M);
  if (entity.line && camera.pixelsPerM < 1.5) camera.fit([entity.at], 200);
  camera.centreOn(entity.line?.[1] ?? entity.at);
  camera.following = entity.line ? null : id;
}

export function goToOnMap(id) {
  wanted = id;
  inspector.choose(id);
  location.hash = "map";
}

function list() {
  const rank = each => (each.kind === "user" ? "" : each.state === "wreck" ? "z" : each.kind);
  const all = [...world.entities.values(), ...[...world.groups.keys()].map(id => ({ id, name: id, kind: "group" })),
    ...world.frame.unplaced.map(([id, waits, phase]) => ({ id, name: id, kind: "arrival", waits, phase }))];
  const shown = all.sort((a, b) => rank(a).localeCompare(rank(b))).slice(0, MOST_LISTED);
  fillIfChanged(roster, [shown.map(each => [each.id, each.name]), all.length], () => {
    items.clear();
    for (const { id, name } of shown) items.set(id, button([el("span", {}, name), el("span.dim")], () => goTo(id), ".item"));
    return [...items.values(), all.length > MOST_LISTED && el("p.dim", {}, `and ${all.length - MOST_LISTED} more: search for them`)];
  });
  for (const { id, kind, type, state, phase, waits } of shown) {
    const item = items.get(id), text = phase || (waits ? "waits" : state || type || kind);
    if (item.lastChild.textContent !== text) item.lastChild.textContent = text;
    item.classList.toggle("waits", Boolean(waits));
    item.classList.toggle("wreck", state === "wreck");
    item.classList.toggle("chosen", id === inspector.id);
  }
}

// Dashed beyond the plan that it has now.
function drawWay(entity, { path = [], route = [], ends: [origin, destination] = [] }) {
  const plan = [entity.at, ...path], beyond = [route, origin && [origin, entity.at], destination && [plan.at(-1), destination]];
  lines(beyond.filter(Boolean), INK.accent, 1.5, { dash: [6, 6] });
  lines([plan], INK.accent, 2);
}

export const mapView = {
  refresh() {
    list();
    const used = world.frame.airports.filter(icao => world.airports.has(icao));
    fillIfChanged(airports, used, () => used.map(icao => button(icao, () => camera.fit(outline(world.airports.get(icao))))));
    if (wanted && wanted === inspector.id) goTo(wanted);
    inspector.refresh();
  },
  fit() {
    const user = world.entities.get("user"), airport = world.airports.get(world.frame.airports[0]);
    if (user) camera.fit([user.at], AROUND_M);
    else if (airport) camera.fit(outline(airport));
    else if (!world.frame.airports.length) camera.fit([...world.entities.values()].map(each => each.at), 3000);
  },
  draw() {
    const chosen = world.unitsOf(inspector.id);
    if (world.frame?.route.length) lines([world.frame.route], "#2ee65a", 3);
    if (chosen.length && inspector.data) drawWay(chosen[0], inspector.data);
    drawEntities(world.entities.values(), chosen);
    drawAreas(world.plans);
  },
  click(point) {
    const shown = [...world.entities.values()].filter(isShown);
    const placesOf = ({ line, at }) => (line ? [...line, line[0].map((value, n) => (value + line[1][n]) / 2)] : [at]);
    camera.following = null;
    inspector.choose(nearest(shown, point, placesOf, each => radius(each) + 8)?.id ?? null);
  },
};
