// Draws what stays put: the graticule, airports and the scale.

import { camera } from "./camera.js";
import { INK, circle, context, label, lines } from "./pen.js";

const roundStep = least => [1, 2, 5, 10].map(n => n * 10 ** Math.floor(Math.log10(least))).find(n => n >= least);

export function drawGraticule() {
  const step = roundStep(130 / camera.scale), half = camera.width / 2 / camera.scale;
  const [north, south] = [0, camera.height].map(y => camera.toPlace([0, y])[0]);
  context.fillStyle = "#15212d";
  for (let lon = Math.ceil((camera.x - half) / step) * step; lon < camera.x + half; lon += step) {
    context.fillRect(Math.round(camera.toScreen([0, lon])[0]), 0, 1, camera.height);
  }
  for (let lat = Math.ceil(south / step) * step; lat < north; lat += step) {
    context.fillRect(0, Math.round(camera.toScreen([lat, 0])[1]), camera.width, 1);
  }
}

export function drawScale() {
  const metres = roundStep(60 / camera.pixelsPerM), pixels = metres * camera.pixelsPerM, y = camera.height - 16;
  const [lat, lon] = camera.centre;
  Object.assign(context, { fillStyle: INK.dim, textAlign: "left" });
  context.fillRect(12, y, pixels, 2);
  context.fillText(metres < 1000 ? `${metres} m` : `${metres / 1000} km`, 20 + pixels, y);
  context.textAlign = "right";
  context.fillText(`${lat.toFixed(4)}°, ${lon.toFixed(4)}°`, camera.width - 12, y);
}

export function drawAirport({ icao, at, taxiways, runways, stands }) {
  const perM = camera.pixelsPerM, strips = runways.map(ends => ends.map(end => end.at));
  if (!camera.sees(camera.toScreen(at), 8000 * perM + 50)) return;
  if (perM > 0.02) lines(taxiways, "#263442", Math.max(1, 23 * perM));
  lines(strips, "#46566a", Math.max(3, 45 * perM), { cap: "butt" });
  if (perM < 0.08) return label(at, icao, INK.dim, -16, 22);
  lines(taxiways, "#a08c3c", 1);
  lines(strips, "#d5dee8", Math.max(1, perM), { dash: [30 * perM, 20 * perM], cap: "butt" });
  for (const end of runways.flat()) label(end.at, end.name, INK.text, -8, 14 + 23 * perM);
  for (const stand of stands) {
    circle(stand.at, stand.radius * perM, "#3f5a72");
    if (perM > 0.6) label(stand.at, stand.name, INK.dim, stand.radius * perM * 0.4, stand.radius * perM * 0.65);
  }
}
