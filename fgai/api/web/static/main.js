// Switches between the views, and paints what moves over the map.

import { camera, map, onlineTiles, show, watchPointer } from "./map.js";
import { boardView } from "./board-view.js";
import { labelAirports, routes } from "./chart.js";
import { $, button, clock, el, fill, utc } from "./dom.js";
import { editorView } from "./editor-view.js";
import { goalsView } from "./goals-view.js";
import { connect, link } from "./link.js";
import { mapView } from "./map-view.js";
import { clear } from "./pen.js";
import "./search.js";
import { glide, world } from "./world.js";

const VIEWS = new Map([["map", mapView], ["board", boardView], ["editor", editorView], ["goals", goalsView]]);
const aims = new Map();
let view;

function switchView() {
  const name = VIEWS.has(location.hash.slice(1)) ? location.hash.slice(1) : "map";
  aims.set(view, camera.aimed && [camera.centre, map.getZoom()]);
  view = VIEWS.get(name);
  for (const node of document.querySelectorAll("[data-view]")) node.hidden = node.dataset.view !== name;
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = String(tab.hash === `#${name}`);
  map.invalidateSize();
  Object.assign(camera, { aimed: false, following: null });
  if (aims.get(view)) camera.centreOn(...aims.get(view));
  show(routes, view !== editorView);
  refresh();
}

function refresh() {
  if (!world.frame) return;
  view.refresh();
  if (!camera.aimed) view.fit();
}

function keepPainting(nowMs) {
  requestAnimationFrame(keepPainting);
  glide(nowMs);
  const [followed] = world.unitsOf(camera.following);
  if (followed) camera.follow(followed.at);
  clear();
  view.draw(nowMs);
  labelAirports();
}

world.addEventListener("frame", () => {
  const text = world.frame.connected ? "FlightGear is connected" : "No simulator";
  Object.assign($("#link"), { textContent: [world.frame.remark, text].filter(Boolean).join(" · "), className: "" });
  $("#clock").textContent = clock(world.frame.time) + (world.frame.utc ? ` · ${utc(world.frame.utc)} UTC` : "");
  refresh();
});
world.addEventListener("new", () => {
  aims.clear();
  Object.assign(camera, { aimed: camera.aimed && view === editorView, following: null });
});
link.addEventListener("lost", () => Object.assign($("#link"), { textContent: "fgai does not answer", className: "lost" }));
addEventListener("hashchange", switchView);

const zoom = by => () => camera.centreOn(camera.centre, map.getZoom() + by);
const online = el("input", { type: "checkbox", onchange: () => show(onlineTiles, online.checked) });
fill($("#zoom"), el("label", { title: "Fetches tiles from OpenStreetMap" }, online, "Online map"),
  button("+", zoom(1), "", "Zoom in"), button("−", zoom(-1), "", "Zoom out"), button("Fit", () => view.fit()));
watchPointer(() => view);
switchView();
connect();
requestAnimationFrame(keepPainting);
