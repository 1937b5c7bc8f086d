// The live map, with the list of what is on it.

import { camera, nearest } from "./camera.js";
import { $, button, el, fill, fillIfChanged, telling } from "./dom.js";
import { inspector } from "./inspector.js";
import { INK, lines } from "./pen.js";
import { drawEntities, isShown, radius } from "./symbols.js";
import { loadAirport, world } from "./world.js";

const MOST_LISTED = 150, AROUND_M = 1500;
const search = el("input", { type: "search", placeholder: "Name or type", ariaLabel: "Find", oninput: list });
const code = el("input", { placeholder: "ICAO code", ariaLabel: "Show an airport" });
const airports = el("div.row.wrap"), roster = el("div"), items = new Map();
const outline = airport => [airport.at, ...[...airport.runways.flat(), ...airport.stands].map(each => each.at)];
let wanted = null;

code.onchange = telling(async () => {
  if (code.value) camera.fit(outline(await loadAirport(code.value)));
  code.value = "";
});
fill($("#roster"), el("h3", {}, "Airports"), code, airports, el("h3", {}, "In the world"), search, el("p"), roster);

function goTo(id) {
  if (id !== inspector.id) inspector.choose(id);
  const entity = world.entities.get(id) ?? world.entities.get(`${id}-1`);
  wanted = entity ? null : id;
  if (!entity) return;
  if (!camera.aimed) camera.fit([entity.at], AROUND_M);  // the airport has not come yet, and the globe is shown
  if (entity.line && camera.pixelsPerM < 1.5) camera.fit([entity.at], 200);
  camera.centreOn(entity.line?.[1] ?? entity.at);
  camera.following = entity.line ? null : entity.id;
}

export function goToOnMap(id) {
  wanted = id;
  inspector.choose(id);
  location.hash = "map";
}

function list() {
  const word = search.value.toLowerCase();
  const all = [...world.entities.values(), ...world.frame.unplaced.map(id => ({ id, kind: "" }))];
  const found = all.filter(each => `${each.id} ${each.type} ${each.kind}`.toLowerCase().includes(word));
  const shown = found.sort((a, b) => (a.kind > b.kind) - (a.kind < b.kind)).sort((a, b) => !a.kind - !b.kind).slice(0, MOST_LISTED);
  fillIfChanged(roster, [shown.map(each => each.id), found.length], () => {
    items.clear();
    for (const { id } of shown) items.set(id, button([el("span", {}, id), el("span.dim")], () => goTo(id), ".item"));
    return [...items.values(), found.length > MOST_LISTED && el("p.dim", {}, `and ${found.length - MOST_LISTED} more`)];
  });
  for (const entity of shown) {
    const item = items.get(entity.id), text = entity.waits ? "waits" : entity.state || entity.type || entity.kind;
    if (item.lastChild.textContent !== text) item.lastChild.textContent = text;
    item.classList.toggle("waits", Boolean(entity.waits));
    item.classList.toggle("chosen", entity.id === inspector.id);
  }
}

export const mapView = {
  refresh() {
    list();
    fillIfChanged(airports, [...world.airports.keys()], () =>
      [...world.airports.values()].map(airport => button(airport.icao, () => camera.fit(outline(airport)))));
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
    const chosen = world.entities.get(inspector.id);
    if (world.frame?.route.length) lines([world.frame.route], "#2ee65a", 3);
    if (chosen && inspector.path) lines([[chosen.at, ...inspector.path]], INK.accent, 2);
    drawEntities(world.entities.values(), inspector.id);
  },
  click(point) {
    const shown = [...world.entities.values()].filter(isShown);
    const placesOf = ({ line, at }) => (line ? [...line, line[0].map((value, n) => (value + line[1][n]) / 2)] : [at]);
    camera.following = null;
    inspector.choose(nearest(shown, point, placesOf, each => radius(each) + 8)?.id ?? null);
  },
};
