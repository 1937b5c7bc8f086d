// The changes that can be made to groups and their routes.

import { camera } from "./map.js";
import { clock, toast } from "./dom.js";
import { draft, edit, group, solved, waypoint } from "./draft.js";
import { ask, command, link } from "./link.js";
import { world } from "./world.js";

const FIRST_ALTITUDE_FT = 3000, AIRPORT_KEYS = ["airport", "runway", "stand"], AROUND_AIRPORT_M = 20000;
const NAMING_KEYS = ["target", "of", "who", "ship", "group"];  // whose values name a group or a unit
export const catalogue = { types: {}, tasks: {}, options: [], condition: [] };
export const onGround = point => /^(takeoff|landing)/.test(point.type ?? "");
export const typeOf = plan => catalogue.types[String(plan.type).toUpperCase()];

link.addEventListener("open", async () => {
  Object.assign(catalogue, await ask("catalogue"));
  draft.rebuilds++;
  draft.dispatchEvent(new Event("change"));
});

export function placeOf(g, w) {
  const point = draft.mission.group[g].waypoint[w], place = [point["latitude-deg"], point["longitude-deg"]];
  if (point.airport) return solved(g)?.waypoints[w]?.at ?? world.airports.get(point.airport.toUpperCase())?.at;
  return place.every(Number.isFinite) ? place : undefined;
}

export function setPlace(point, [lat, lon]) {
  point["latitude-deg"] = Number(lat.toFixed(6));
  point["longitude-deg"] = Number(lon.toFixed(6));
}

// Takes the map to a waypoint's airport, once that has been typed in full.
export async function showAirport(point) {
  const text = point.airport ?? "", found = text.length > 2 ? await ask("find", { text }).catch(() => []) : [];
  const airport = found.find(each => each.kind === "airport" && each.name === point.airport?.toUpperCase());
  if (airport && !(camera.isClose && camera.sees(camera.toScreen(airport.at), 0))) camera.fit([airport.at], AROUND_AIRPORT_M);
}

function* objectsIn(node) {
  if (typeof node !== "object" || node === null) return;
  yield node;
  for (const part of Object.values(node)) yield* objectsIn(part);
}

// Finds all that names the group or its units now, and gives a function that makes those follow its new name.
export function followName(plan) {
  const others = draft.mission.group.filter(each => each !== plan).map(each => each.name?.toLowerCase()), uses = [];
  const old = plan.name?.toLowerCase();
  for (const node of objectsIn(draft.mission)) {
    for (const key of NAMING_KEYS) {
      for (const [owner, at] of Array.isArray(node[key]) ? node[key].map((_, n) => [node[key], n]) : [[node, key]]) {
        const name = typeof owner[at] === "object" ? "" : String(owner[at] ?? "").toLowerCase();
        const unit = name.startsWith(old) && name.slice(old.length).match(/^(-\d+)?$/);
        if (old && unit && !others.includes(name)) uses.push(() => (owner[at] = plan.name + unit[0]));
      }
    }
  }
  return () => plan.name && uses.forEach(use => use());
}

export function addGroup() {
  edit(mission => {
    let number = 1;
    while (mission.group.some(each => each.name === `Group ${number}`)) number++;
    const first = { "time-locked": true, "speed-locked": false };
    if (camera.isClose) setPlace(Object.assign(first, { "altitude-ft": FIRST_ALTITUDE_FT }), camera.centre);
    else first.type = "takeoff-runway", toast("Type the airport that it starts from, or click the map.");
    mission.group.push({ name: `Group ${number}`, type: group()?.type ?? "C172", waypoint: [first] });
    Object.assign(draft, { g: mission.group.length - 1, w: 0 });
  });
}

const switches = () => [...objectsIn(group())].filter(node => node.type === "switch-waypoint");

// Keeps each switch-waypoint action aimed at the same waypoint.
function renumber(from, by) {
  for (const action of switches()) if (action.number >= from) action.number = Number(action.number) + by;
}

// After the selected one, but before a landing. If the selected one has no place yet, it gets this one.
export function addWaypoint(place) {
  if (!waypoint().airport && !waypoint().ship && !placeOf(draft.g, draft.w)) return edit(() => setInTheOpen(waypoint(), "turning-point", place));
  edit(() => {
    const route = group().waypoint, before = waypoint(), point = { "speed-locked": false, "time-locked": false };
    setPlace(point, place);
    if (typeOf(group())?.flies) {
      point["altitude-ft"] = before["altitude-ft"] ?? FIRST_ALTITUDE_FT;
      point["altitude-type"] = before["altitude-type"] ?? "baro";
    }
    if (before.type !== "landing" || draft.w === 0) draft.w++;
    renumber(draft.w, 1);
    route.splice(draft.w, 0, point);
  });
}

export function removeWaypoint() {
  if (!(group()?.waypoint.length > 1)) return;
  edit(() => {
    const route = group().waypoint, [gone] = route.splice(draft.w, 1);
    for (const action of switches().filter(each => Number(each.number) === draft.w)) {
      delete action.number;
      toast("A switch-waypoint was aimed at that waypoint. Give it another number, or undo.", true);
    }
    renumber(draft.w + 1, -1);
    if (draft.w === 0) route[0]["speed-locked"] = false;
    if (draft.w === 0 && gone["time-locked"]) route[0]["time-locked"] = true;
  });
}

function setInTheOpen(point, type, place) {
  point.type = type;
  AIRPORT_KEYS.forEach(key => delete point[key]);
  setPlace(point, place);
  if (typeOf(group())?.flies) point["altitude-ft"] ??= FIRST_ALTITUDE_FT;
}

export async function setWaypointType(type) {
  const point = waypoint(), at = placeOf(draft.g, draft.w) ?? camera.centre;
  if (!onGround({ type })) return edit(() => setInTheOpen(point, type, at));
  const airport = point.airport ?? (await ask("nearest", { at }).catch(() => null));
  edit(() => Object.assign(point, { type }, airport && { airport }));
}

// The height above sea level stays the same.
export async function setAltitudeType(type) {
  const point = waypoint(), [lat, lon] = placeOf(draft.g, draft.w) ?? camera.centre;
  let groundM = null;
  for (let tries = 0; tries < 6 && groundM === null; tries++) {
    if (tries) await new Promise(resolve => setTimeout(resolve, 400));
    groundM = (await command({ command: "ground", "latitude-deg": lat, "longitude-deg": lon })).data["ground-m"];
  }
  if (groundM === null) toast("The ground's height there is not known, so the altitude was not converted.", true);
  edit(() => {
    if (Number.isFinite(point["altitude-ft"]) && type !== (point["altitude-type"] ?? "baro")) {
      point["altitude-ft"] += Math.round(groundM / 0.3048) * (type === "baro" ? 1 : -1);
    }
    point["altitude-type"] = type;
  });
}

export function estimate(what, w) {
  const value = solved()?.waypoints[w]?.[what] ?? null;
  if (value === null) return null;
  return what === "speed" ? Math.round(value * 10) / 10 : clock(draft.verdict.start + value);
}

// A new lock takes the estimate as its value.
export function setLock(what, w, locked) {
  const point = group().waypoint[w], key = what === "speed" ? "speed-kt" : "time", value = estimate(what, w);
  edit(() => {
    point[`${what}-locked`] = locked;
    if (!locked) return;
    if (value !== null && !String(value).startsWith("-")) point[key] = value;
    else if (w > 0) point[key] ??= what === "speed" ? 100 : draft.mission["start-time"] ?? "00:00:00";
  });
}
