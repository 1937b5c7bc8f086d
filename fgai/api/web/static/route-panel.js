// The route panel: the mission, its groups, and each waypoint with its locks.

import { $, button, el, fillIfChanged, telling } from "./dom.js";
import { draft, edit, group, select, solved, waypoint } from "./draft.js";
import { argument, asNumber, fields, input, menu, onUpdate, panel } from "./fields.js";
import * as edits from "./route-edits.js";

const LOCK_FAULTS = ["over-constrained", "time-unreachable", "before-start", "speed-lock"];
const number = { parse: asNumber };
const errorsAt = w => (solved()?.errors ?? []).filter(error => error.waypoints.includes(w));

function isAtFault(what, w, locked) {
  return errorsAt(w).some(({ code, waypoints }) => {
    if (code === "no-locked-time") return what === "time";
    if (!locked || !LOCK_FAULTS.includes(code)) return false;
    if (code === "speed-lock") return what === "speed";
    return what === "time" || (code !== "before-start" && w !== waypoints[0]);
  });
}

function valueAndLock(what, point, w) {
  const key = `${what}-locked`, title = what === "speed" ? "Speed" : "Time";
  if (what === "speed" && w === 0 && !point[key]) return [el("td"), el("td")];
  const value = input(`${title} ${w}`, point, what === "speed" ? "speed-kt" : "time", {
    parse: what === "speed" ? asNumber : undefined,
    placeholder: () => (w ? "" : draft.mission["start-time"] ?? "00:00:00"),
    estimate: () => (point[key] ? undefined : edits.estimate(what, w) ?? "?"),
  });
  const lock = el("input", { type: "checkbox", ariaLabel: `${title} lock ${w}`, onchange: () => edits.setLock(what, w, lock.checked) });
  onUpdate(() => {
    lock.checked = Boolean(point[key]);
    lock.classList.toggle("at-fault", isAtFault(what, w, lock.checked));
    value.classList.toggle("bad", what === "speed" && errorsAt(w).some(error => /^too-(fast|slow)$/.test(error.code)));
  });
  return [el("td", {}, value), el("td", {}, lock)];
}

function waypointRow(point, w) {
  const name = input(`Name ${w}`, point, "name", { placeholder: () => point.airport ?? point.type ?? "turning-point" });
  const row = el("tr", { onclick: () => select(draft.g, w) },
    el("td", {}, w), el("td", {}, name), valueAndLock("speed", point, w), valueAndLock("time", point, w));
  row.addEventListener("focusin", () => select(draft.g, w));
  onUpdate(() => {
    row.classList.toggle("chosen", w === draft.w);
    row.firstChild.classList.toggle("bad", errorsAt(w).length > 0);
  });
  return row;
}

function groupFields(plan) {
  const types = Object.entries(edits.catalogue.types).map(([name, { category }]) => [name, category === "aircraft" ? name : `${name} · ${category}`]);
  const options = plan.options ?? {};
  return [
    fields(input("Group name", plan, "name", { begin: () => edits.followName(plan) }), menu("Vehicle type", types, plan.type, type => edit(() => (plan.type = type))),
      input("Units", plan, "units", { ...number, placeholder: "1" })),
    el("details", {}, el("summary", {}, "Country and options"),
      fields(input("Country", plan, "country"), edits.catalogue.options.map(each => argument(each, options, () => (plan.options = options))))),
    el("h3", {}, "Route"),
    el("table", {}, el("tr", {}, ["#", "Name", "Speed kt", "Lock", "Time", "Lock"].map(text => el("th", {}, text))),
      plan.waypoint.map(waypointRow)),
    el("p.dim", {}, "Click the map to add a waypoint; drag to move it.")];
}

function buildRoute() {
  const { mission } = draft, plan = group();
  const groups = menu("Group", mission.group.map((each, g) => [g, ""]), draft.g, g => select(Number(g), 0));
  onUpdate(() => mission.group.forEach((each, g) => (groups.options[g].textContent = each.name ?? "")));
  return [el("h3", {}, "Mission"),
    fields(input("Mission name", mission, "name"), input("Start time", mission, "start-time", { placeholder: "00:00:00" })),
    el("h3", {}, "Group"),
    el("div.row", {}, plan && groups, button("Add group", edits.addGroup, plan ? "" : ".primary"),
      plan && button("Delete group", () => edit(() => mission.group.splice(draft.g, 1)))),
    plan ? groupFields(plan) : el("p.dim", {}, "Add a group to begin, or open a mission.")];
}

function buildWaypoint() {
  const point = waypoint();
  if (!point) return [];
  const w = draft.w, last = group().waypoint.length - 1, flies = edits.typeOf(group())?.flies, grounded = edits.onGround(point);
  const types = ["turning-point", ...(w < last ? ["fly-over", "fin-point"] : []),
    ...(flies && w === 0 ? ["takeoff-runway", "takeoff-ramp"] : []), ...(flies && w === last && w > 0 ? ["landing"] : [])];
  const chosen = key => ({ placeholder: () => solved()?.waypoints[w]?.[key] });
  return [el("h3", {}, `Waypoint ${w}`),
    fields(menu("Waypoint type", types, point.type ?? "turning-point", edits.setWaypointType),
      grounded ? [input("Airport", point, "airport", { after: () => edits.showAirport(point) }), input("Runway", point, "runway", chosen("runway")), input("Stand", point, "stand", chosen("stand"))]
        : [input("Latitude", point, "latitude-deg", number), input("Longitude", point, "longitude-deg", number)],
      flies && !grounded && [input("Altitude ft", point, "altitude-ft", number),
        menu("Altitude type", [["baro", "above sea"], ["radio", "above ground"]], point["altitude-type"] ?? "baro", telling(edits.setAltitudeType))]),
    last > 0 && el("div.row", {}, button("Delete waypoint", edits.removeWaypoint))];
}

function showFaults() {
  const { verdict, mission } = draft;
  const all = (verdict?.groups ?? []).flatMap(({ errors }, g) => errors.map(error =>
    [`${mission.group[g]?.name}: ${error.message}`, g, error.waypoints.at(-1) ?? 0]));
  if (verdict?.fault) {
    const [top, g, part, w] = verdict.fault.place;
    all.push([verdict.fault.message, top === "group" ? g ?? 0 : draft.g, part === "waypoint" ? w ?? 0 : 0]);
  }
  const warnings = verdict?.warnings ?? [];
  fillIfChanged(faults, [all, warnings], () => [
    ...all.slice(0, 20).map(([text, g, w]) => el("p.notice.fault", { onclick: () => select(g, w) }, text)),
    ...warnings.map(text => el("p.notice", {}, text))]);
}

const route = el("div"), details = el("div"), faults = $("#faults");
$("#route").append(route, details);
const shape = () => [draft.g, draft.mission.group.length, group()?.waypoint.length];
for (const update of [
  panel(route, shape, buildRoute),
  panel(details, () => [shape(), draft.w, group()?.type, waypoint()?.type], buildWaypoint),
  showFaults,
]) draft.addEventListener("change", update);
