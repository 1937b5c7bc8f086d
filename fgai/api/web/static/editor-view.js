// The editor's map: routes, whose waypoints are placed and dragged.

import "./actions-panel.js";
import "./route-panel.js";
import { camera, nearest } from "./map.js";
import { drawAreas } from "./chart.js";
import { $, toast } from "./dom.js";
import { draft, edit, group, redo, select, solved, undo } from "./draft.js";
import { INK, circle, label, lines } from "./pen.js";
import { drawPreview } from "./preview.js";
import { addWaypoint, placeOf, removeWaypoint, setPlace } from "./route-edits.js";
import { saving } from "./toolbar.js";
import { world } from "./world.js";

const FIRST_VIEW_M = 20000, REACH_PIXELS = 14;
const marks = g => draft.mission.group[g].waypoint.map((point, w) => ({ g, w, point, at: placeOf(g, w) })).filter(mark => mark.at);
const allMarks = () => draft.mission.group.flatMap((_, g) => marks(g));

function drawRoute(g) {
  const own = g === draft.g, colour = own ? INK.accent : "#6d8399", route = marks(g);
  const faulty = new Set(solved(g)?.errors.flatMap(error => error.waypoints));
  lines([route.map(mark => mark.at)], colour, own ? 2 : 1.5);
  for (const { w, at, point } of route) {
    const ink = faulty.has(w) ? INK.bad : colour;
    circle(at, own ? 10 : 8, ink, own && w === draft.w ? ink : INK.ground, w);
    const text = [w === 0 && draft.mission.group[g].name, point.name, point.action?.map(action => action.type).join(", ")];
    label(at, text.filter(Boolean).join(" · "), own ? INK.text : INK.dim, 14, -12);
  }
}

addEventListener("keydown", event => {
  if ($("#route").hidden) return;
  const key = event.key.toLowerCase(), held = event.ctrlKey || event.metaKey;
  if (held && key === "s") saving.click();
  else if (event.target.matches("input:not([type=checkbox], [type=range], [readonly])")) return;  // it has its own undo
  else if (held && key === "z") (event.shiftKey ? redo : undo)();
  else if (held && key === "y") redo();
  else if (key === "delete" && !event.target.matches("input, select")) removeWaypoint();
  else return;
  event.preventDefault();
});
draft.dispatchEvent(new Event("change"));

export const editorView = {
  refresh() {},
  fit() {
    const home = world.entities.get("user") ?? world.airports.get(world.frame.airports[0]);
    if (draft.mission.group.length && !draft.verdict) return;
    const places = allMarks().map(mark => mark.at);
    const here = camera.isClose ? [camera.centre] : home ? [home.at] : [];
    camera.fit(places.length ? places : here, places.length > 1 ? 2000 : FIRST_VIEW_M);
  },
  draw(nowMs) {
    drawAreas(draft.mission);
    draft.mission.group.forEach((_, g) => g !== draft.g && drawRoute(g));
    if (group()) drawRoute(draft.g);
    drawPreview(nowMs);
  },
  grab(point) {
    const pick = among => nearest(among, point, mark => [mark.at], () => REACH_PIXELS);
    const mark = group() && (pick(marks(draft.g)) ?? pick(allMarks()));
    if (!mark) return null;
    select(mark.g, mark.w);
    if (mark.point.airport) return () => toast("This waypoint is at an airport. Change its airport, runway or type.");
    return place => edit(() => setPlace(mark.point, place), mark);
  },
  click(point) {
    if (group()) addWaypoint(camera.toPlace(point));
    else toast("Add a group first.");
  },
};
