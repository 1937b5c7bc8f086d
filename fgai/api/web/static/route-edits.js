// The changes that can be made to groups and their routes.

import { camera } from "./camera.js";
import { clock, toast } from "./dom.js";
import { draft, edit, group, solved, waypoint } from "./draft.js";
import { ask, command, link } from "./link.js";
import { world, wrap } from "./world.js";

const FIRST_ALTITUDE_FT = 3000, AIRPORT_KEYS = ["airport", "runway", "stand"];
export const catalogue = { types: {}, tasks: {}, options: [] };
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

function nearestAirport([lat, lon]) {
  const away = ({ at }) => Math.hypot(at[0] - lat, wrap(at[1] - lon) * Math.cos((lat * Math.PI) / 180));
  return [...world.airports.values()].sort((a, b) => away(a) - away(b))[0];
}

export function addGroup() {
  edit(mission => {
    let number = 1;
    while (mission.group.some(each => each.name === `Group ${number}`)) number++;
    const first = { "altitude-ft": FIRST_ALTITUDE_FT, "time-locked": true, "speed-locked": false };
    setPlace(first, camera.centre);
    mission.group.push({ name: `Group ${number}`, type: group()?.type ?? "C172", waypoint: [first] });
    Object.assign(draft, { g: mission.group.length - 1, w: 0 });
  });
}

// Keeps each switch-waypoint action aimed at the same waypoint.
function renumber(node, from, by) {
  if (typeof node !== "object" || node === null) return;
  if (node.type === "switch-waypoint" && node.number >= from) node.number = Number(node.number) + by;
  Object.values(node).forEach(part => renumber(part, from, by));
}

// After the selected one, but before a landing.
export function addWaypoint(place) {
  edit(() => {
    const route = group().waypoint, before = waypoint(), point = { "speed-locked": false, "time-locked": false };
    setPlace(point, place);
    if (typeOf(group())?.flies) {
      point["altitude-ft"] = before["altitude-ft"] ?? FIRST_ALTITUDE_FT;
      point["altitude-type"] = before["altitude-type"] ?? "baro";
    }
    if (before.type !== "landing" || draft.w === 0) draft.w++;
    renumber(group(), draft.w, 1);
    route.splice(draft.w, 0, point);
  });
}

export function removeWaypoint() {
  if (!(group()?.waypoint.length > 1)) return;
  edit(() => {
    const route = group().waypoint, [gone] = route.splice(draft.w, 1);
    renumber(group(), draft.w + 1, -1);
    if (draft.w === 0) route[0]["speed-locked"] = false;
    if (draft.w === 0 && gone["time-locked"]) route[0]["time-locked"] = true;
  });
}

export function setWaypointType(type) {
  const point = waypoint(), place = placeOf(draft.g, draft.w) ?? camera.centre;
  edit(() => {
    point.type = type;
    if (onGround(point)) {
      point.airport ??= nearestAirport(place)?.icao;
    } else {
      AIRPORT_KEYS.forEach(key => delete point[key]);
      setPlace(point, place);
      if (typeOf(group())?.flies) point["altitude-ft"] ??= FIRST_ALTITUDE_FT;
    }
  });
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
