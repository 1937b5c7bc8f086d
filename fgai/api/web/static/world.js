// The running world as last told, and where things are between two frames.

import { ask, link } from "./link.js";

const NO_PLANS = { routes: [] };
export const world = Object.assign(new EventTarget(), {
  entities: new Map(), groups: new Map(), airports: new Map(), plans: NO_PLANS, frame: null,

  // The entity itself, or a group's units, the wrecks last.
  unitsOf(id) {
    const units = (this.groups.get(id) ?? [id]).map(each => this.entities.get(each)).filter(Boolean);
    return units.sort((a, b) => (a.state === "wreck") - (b.state === "wreck"));
  },
});
const tell = news => world.dispatchEvent(new Event(news));
export const wrap = degrees => ((((degrees + 180) % 360) + 360) % 360) - 180;
const LATE = 1.25;  // a glide outlasts the usual gap, so that a late frame causes no halt
const PLANS_EVERY_MS = 2000;
const requested = new Set();
let arrivedMs = 0, gapMs = 250, made, plansMs = -Infinity;

export function unpack([id, kind, lat, lon, heading, type, length, span, country, waits, state, line, callsign]) {
  return { id, name: callsign || id, kind, at: [lat, lon], heading, type, length, span, country, waits, state, line };
}

export const between = (a, b, share) => [a[0] + share * (b[0] - a[0]), a[1] + share * wrap(b[1] - a[1])];

export function glide(nowMs) {
  const share = Math.max(0, Math.min(1, (nowMs - arrivedMs) / (gapMs * LATE)));
  for (const entity of world.entities.values()) {
    const { from, to } = entity;
    entity.at = between(from.at, to.at, share);
    entity.heading = from.heading + share * wrap(to.heading - from.heading);
    if (to.line) entity.line = to.line.map((point, n) => between(from.line?.[n] ?? point, point, share));
  }
}

export async function loadAirport(icao) {
  const airport = await ask("airport", { icao });
  world.airports.set(airport.icao, airport);
  tell("airports");
}

function setPlans(plans) {
  if (JSON.stringify(plans) === JSON.stringify(world.plans)) return;
  world.plans = plans;
  tell("plans");
}

// Another bridge answers now.
function forget() {
  for (const each of [world.entities, world.airports]) each.clear();
  setPlans(NO_PLANS);
  ["airports", "new"].forEach(tell);
}

link.addEventListener("open", () => requested.clear());

link.addEventListener("frame", ({ detail }) => {
  if (detail.made === made) return;
  const { frame } = detail, nowMs = performance.now(), before = world.entities;
  if (world.frame && world.frame.world !== frame.world) forget();
  glide(nowMs);
  gapMs += 0.3 * (Math.min(2000, nowMs - arrivedMs) - gapMs);
  [made, arrivedMs, world.frame] = [detail.made, nowMs, frame];
  world.entities = new Map(frame.entities.map(unpack).map(to => {
    const { at, heading, line } = before.get(to.id) ?? to;
    return [to.id, { ...to, from: { at, heading, line }, to }];
  }));
  world.groups = new Map(frame.groups);
  const icao = frame.airports.find(each => !requested.has(each));
  if (icao) {
    requested.add(icao);
    loadAirport(icao).catch(() => requested.delete(icao));
  }
  if (nowMs - plansMs > PLANS_EVERY_MS) {
    plansMs = nowMs;
    ask("plans").then(setPlans, () => {});
  }
  tell("frame");
});
