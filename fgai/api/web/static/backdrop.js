// Keeps a picture of what stays put, so that it is drawn anew only while the camera moves.

import { camera } from "./camera.js";
import { drawAirport, drawGraticule } from "./chart.js";
import { clear, context, forgetLabels, lines } from "./pen.js";
import { world } from "./world.js";

const picture = document.createElement("canvas");
let before = [], kept = false;

export function drawBackdrop(withRoutes) {
  const { x, y, scale, width, height } = camera, routes = withRoutes && world.routes;
  const now = [x, y, scale, width, height, devicePixelRatio, routes, ...world.airports.values()];
  const same = now.length === before.length && now.every((part, n) => part === before[n]);
  if (same && kept) {
    context.drawImage(picture, 0, 0, picture.width / devicePixelRatio, picture.height / devicePixelRatio);
  } else {
    clear();
    drawGraticule();
    world.airports.forEach(drawAirport);
    if (routes) lines(routes, "#27506f", 1, { cap: "butt" });
    if (same) {
      Object.assign(picture, { width: context.canvas.width, height: context.canvas.height });
      picture.getContext("2d", { alpha: false }).drawImage(context.canvas, 0, 0);
    }
  }
  [before, kept] = [now, same];
  forgetLabels();
}
