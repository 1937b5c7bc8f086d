// What stays put: airports, their names, and the missions' routes and areas.

import { camera, map, show, unbroken } from "./map.js";
import * as L from "./leaflet-src.esm.js";
import { ask, link } from "./link.js";
import { INK, circle, label, lines } from "./pen.js";
import { loadAirport, world } from "./world.js";

const M_PER_DEG = 111320, TAXIWAY_M = 23;
const CHART_PER_M = 0.02, LINES_PER_M = 0.08, STAND_NAMES_PER_M = 0.5;  // pixels from which each is shown
const still = { interactive: false }, filled = fillColor => ({ ...still, stroke: false, fillColor, fillOpacity: 1 });
const drawn = new Map(), tried = new Set();
export const routes = L.polyline([], { ...still, color: "#4f86ad", weight: 1 });
let named = [], asking = false, isStale = false;

// So many metres along a course, and to the right of it.
function offset([lat, lon], courseDeg, aheadM, rightM) {
  const cos = Math.cos((courseDeg * Math.PI) / 180), sin = Math.sin((courseDeg * Math.PI) / 180);
  return [lat + (aheadM * cos - rightM * sin) / M_PER_DEG, lon + (aheadM * sin + rightM * cos) / M_PER_DEG / Math.cos((lat * Math.PI) / 180)];
}

function strip([a, b]) {
  const courseDeg = (Math.atan2((b.at[1] - a.at[1]) * Math.cos((a.at[0] * Math.PI) / 180), b.at[0] - a.at[0]) * 180) / Math.PI;
  return [[[a, -1], [a, 1], [b, 1], [b, -1]].map(([end, side]) => offset(end.at, courseDeg, 0, (side * end.width) / 2))];
}

function layersOf({ pavement, buildings, taxiways, runways, stands }) {
  const unpaved = L.polyline(pavement.length ? [] : taxiways, { ...still, color: "#3d4753" });
  const ground = [L.polygon(pavement, filled("#3d4753")), unpaved, ...runways.map(ends => L.polygon(strip(ends), filled("#5b6878"))),
    L.polygon(buildings, filled("#6b5f57"))];
  const markings = [L.polyline(taxiways, { ...still, color: "#b8a143", weight: 1 }),
    L.polyline(runways.map(ends => ends.map(end => end.at)), { ...still, color: "#d5dee8", weight: 1, dashArray: "12 10" }),
    ...stands.map(({ at, radius }) => L.circle(at, { ...still, radius, color: "#66819b", weight: 1, fill: false }))];
  return { unpaved, ground: L.layerGroup(ground), markings: L.layerGroup(markings) };
}

function showAirports() {
  const perM = camera.pixelsPerM, airports = new Set(world.airports.values());
  for (const airport of new Set([...drawn.keys(), ...airports])) {
    const shown = airports.has(airport) && perM > CHART_PER_M && camera.sees(camera.toScreen(airport.at), 8000 * perM + camera.width);
    if (shown && !drawn.has(airport)) drawn.set(airport, layersOf(airport));
    if (!drawn.has(airport)) continue;
    const { unpaved, ground, markings } = drawn.get(airport);
    if (unpaved.options.weight !== TAXIWAY_M * perM && !unpaved.isEmpty()) unpaved.setStyle({ weight: TAXIWAY_M * perM });
    show(ground, shown);
    show(markings, shown && perM > LINES_PER_M);
    if (!shown) drawn.delete(airport);
  }
}

// Asks for the airports in view, and from close by for the chart of the largest.
async function nameAirports() {
  if ((isStale = asking)) return;
  asking = true;
  const view = map.getBounds(), [lat, lon] = camera.centre, reach = 0.03;
  const bounds = [Math.min(view.getSouth(), lat - reach), Math.min(view.getWest(), lon - reach),
    Math.max(view.getNorth(), lat + reach), Math.max(view.getEast(), lon + reach)];
  named = await ask("airports", { bounds }).catch(() => named);
  asking = false;
  const icao = camera.pixelsPerM > LINES_PER_M / 2 && named[0]?.name;
  if (icao && !tried.has(icao) && !world.airports.has(icao)) loadAirport(icao).catch(() => tried.add(icao));
  if (isStale) nameAirports();
}

export function labelAirports() {
  const perM = camera.pixelsPerM;
  for (const { runways, stands } of perM > LINES_PER_M ? drawn.keys() : []) {
    for (const end of runways.flat()) label(end.at, end.name, INK.text, -8, 14 + 23 * perM);
    for (const { at, name, radius } of perM > STAND_NAMES_PER_M ? stands : []) label(at, name, INK.dim, radius * perM * 0.4, radius * perM * 0.65);
  }
  for (const { at, name, note } of named) {
    const isLabelled = label(at, camera.isClose ? `${name} ${note}` : name, INK.dim, 8, 0);
    if (isLabelled && perM < CHART_PER_M) circle(at, 3, INK.dim);
  }
}

export function drawAreas({ coast = [], minefield = [] }) {
  const centreOf = area => [area["latitude-deg"], area["longitude-deg"]];
  for (const area of coast) circle(centreOf(area), (area["radius-m"] ?? 8000) * camera.pixelsPerM, "#5f8db3");
  for (const area of minefield) {
    const corner = ([ahead, right]) =>
      offset(centreOf(area), area["course-deg"] ?? 0, (ahead * (area["length-m"] ?? 2000)) / 2, (right * (area["width-m"] ?? 400)) / 2);
    lines([[[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]].map(corner)], INK.bad, 1.5);
  }
  for (const area of [...coast, ...minefield]) label(centreOf(area), area.name, INK.dim, 0, -16);
}

map.on("moveend", () => (showAirports(), nameAirports()));
link.addEventListener("open", nameAirports);
world.addEventListener("airports", showAirports);
world.addEventListener("plans", () => routes.setLatLngs(world.plans.routes.map(unbroken)));
