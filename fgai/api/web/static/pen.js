// Lines, circles and labels that are painted anew in each frame, on a canvas over the map.

import { camera } from "./map.js";
import { $ } from "./dom.js";

export const context = $("#moving").getContext("2d");
export const INK = {
  ground: "#0d151d", text: "#e3ebf3", dim: "#93a5b8", accent: "#58b7ff", good: "#62d99a", warn: "#ffc35c", bad: "#ff6464",
};
const CELL_X = 20, CELL_Y = 14, MAX_LABELS = 150, MAX_WIDTHS = 5000;
const taken = new Set(), widths = new Map();
let labels = 0;

export function clear() {
  const canvas = context.canvas, ratio = devicePixelRatio;
  const [width, height] = [camera.width, camera.height].map(size => Math.round(size * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle", lineJoin: "round" });
  context.clearRect(0, 0, camera.width, camera.height);
  taken.clear();
  labels = 0;
}

export function lines(paths, colour, width, { dash = [], cap = "round" } = {}) {
  context.beginPath();
  for (const path of paths) {
    const points = path.map(place => camera.toScreen(place));
    const beyond = (axis, size) => points.every(p => p[axis] < -width) || points.every(p => p[axis] > size + width);
    if (beyond(0, camera.width) || beyond(1, camera.height)) continue;
    points.forEach((point, n) => (n ? context.lineTo(...point) : context.moveTo(...point)));
  }
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: cap });
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

export function circle(place, radius, stroke, fill, text) {
  const point = camera.toScreen(place);
  if (!camera.sees(point, radius)) return;
  context.beginPath();
  context.arc(...point, radius, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: stroke, fillStyle: fill ?? "transparent", lineWidth: 1.5 });
  context.fill();
  context.stroke();
  if (text === undefined) return;
  Object.assign(context, { fillStyle: fill === stroke ? INK.ground : stroke, textAlign: "center" });
  context.fillText(text, point[0], point[1] + 1);
}

// Left out where it would cover an earlier one. With no `dx` it is centred. True if it is drawn.
export function label(place, text, colour, dx, dy) {
  if (labels >= MAX_LABELS) return false;
  const [px, py] = camera.toScreen(place), y = py + dy, short = text.slice(0, 40), cells = [];
  if (!camera.sees([px, y], 0)) return false;
  if (widths.size > MAX_WIDTHS) widths.clear();
  if (!widths.has(short)) widths.set(short, context.measureText(short).width);
  const width = widths.get(short), x = px + (dx ?? -width / 2);
  for (let column = Math.floor(x / CELL_X); column <= (x + width + 4) / CELL_X; column++) {
    cells.push(column * 1000 + Math.floor(y / CELL_Y - 0.5), column * 1000 + Math.floor(y / CELL_Y + 0.5));
  }
  if (cells.some(cell => taken.has(cell))) return false;
  cells.forEach(cell => taken.add(cell));
  labels++;
  Object.assign(context, { fillStyle: colour, textAlign: "left" });
  context.fillText(short, x, y);
  return true;
}
