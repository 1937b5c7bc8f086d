// Switches between the views, and paints the map.

import { drawBackdrop } from "./backdrop.js";
import { camera } from "./camera.js";
import { drawScale } from "./chart.js";
import { $, button, clock, fill } from "./dom.js";
import { editorView } from "./editor-view.js";
import { goalsView } from "./goals-view.js";
import { connect, link } from "./link.js";
import { mapView } from "./map-view.js";
import { watchPointer } from "./pointer.js";
import { glide, world } from "./world.js";

const VIEWS = new Map([["map", mapView], ["editor", editorView], ["goals", goalsView]]);
const canvas = $("canvas"), cameras = new Map();
let view;

const measure = () => Object.assign(camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });

function switchView() {
  const name = VIEWS.has(location.hash.slice(1)) ? location.hash.slice(1) : "map";
  const { x, y, scale, aimed } = camera;
  cameras.set(view, { x, y, scale, aimed });
  view = VIEWS.get(name);
  for (const node of document.querySelectorAll("[data-view]")) node.hidden = node.dataset.view !== name;
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = String(tab.hash === `#${name}`);
  Object.assign(camera, cameras.get(view) ?? { aimed: false }, { following: null });
  measure();
  refresh();
}

function refresh() {
  if (!world.frame) return;
  view.refresh();
  if (!camera.aimed) view.fit();
}

function paint(nowMs) {
  glide(nowMs);
  const followed = world.entities.get(camera.following);
  if (followed) camera.centreOn(followed.at);
  drawBackdrop(view !== editorView);
  view.draw(nowMs);
  drawScale();
}

function keepPainting(nowMs) {
  requestAnimationFrame(keepPainting);
  paint(nowMs);
}

world.addEventListener("frame", () => {
  const text = world.frame.connected ? "FlightGear is connected" : "No simulator";
  Object.assign($("#link"), { textContent: [world.frame.remark, text].filter(Boolean).join(" · "), className: "" });
  $("#clock").textContent = clock(world.frame.time);
  refresh();
});
link.addEventListener("lost", () => Object.assign($("#link"), { textContent: "fgai does not answer", className: "lost" }));
addEventListener("hashchange", switchView);
new ResizeObserver(measure).observe(canvas);
fill($("#zoom"), button("+", () => camera.zoom(2), "", "Zoom in"), button("−", () => camera.zoom(0.5), "", "Zoom out"),
  button("Fit", () => view.fit()));
watchPointer(canvas, () => view);
switchView();
connect();
requestAnimationFrame(keepPainting);
