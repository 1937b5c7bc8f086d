// Draws entities: true to size when near, as symbols from afar.

import { camera } from "./map.js";
import { INK, circle, context, label, lines } from "./pen.js";

const PLANE = new Path2D("M0-.5.05-.42.05-.12.5.14.5.2.05.08.04.34.19.45.19.5 0 .46-.19.5-.19.45-.04.34-.05.08-.5.2-.5.14-.05-.12-.05-.42Z");
const SHAPES = {
  aircraft: PLANE,
  user: PLANE,
  helicopter: new Path2D("M0-.4.16-.2.14.1.04.2.04.5-.04.5-.04.2-.14.1-.16-.2ZM-.5-.13.5-.13.5-.07-.5-.07Z"),
  ship: new Path2D("M0-.5.5-.2.5.5-.5.5-.5-.2Z"),
  vehicle: new Path2D("M-.3-.5.3-.5.5-.3.5.5-.5.5-.5-.3Z"),
  object: new Path2D("M0-.5.5 0 0 .5-.5 0Z"),
};
const LEAST_PIXELS = { ship: [7, 17], vehicle: [7, 11], object: [10, 10] };
const SIDES = ["#7fd0ff", "#ff9d7a", "#c9a6ff", "#b6e36b", "#ff9ad1"];
const JETWAY_INK = { parked: "#8fa3b8", docked: INK.good };
const sides = new Map();

export function sideInk(country) {
  const tag = country.toUpperCase();
  if (!sides.has(tag)) sides.set(tag, SIDES[sides.size % SIDES.length]);
  return sides.get(tag);
}

function ink(entity) {
  if (entity.kind === "user") return "#ff7ce5";
  if (entity.state === "wreck") return "#6f7b87";
  return entity.waits ? INK.warn : entity.country ? sideInk(entity.country) : INK.text;
}

export const isShown = entity => entity.kind !== "jetway" || camera.pixelsPerM > 0.08;
export const radius = entity => Math.max(10, (entity.length * camera.pixelsPerM) / 2);

export function drawEntities(entities, chosen = []) {
  const perM = camera.pixelsPerM, ratio = devicePixelRatio, named = [];
  for (const entity of entities) {
    const point = camera.toScreen(entity.at);
    if (!camera.sees(point, 50 + 200 * perM) || !isShown(entity)) continue;
    if (chosen.includes(entity)) circle(entity.line?.[1] ?? entity.at, radius(entity) + 6, INK.accent, "#58b7ff22");
    if (entity.line) {
      const colour = JETWAY_INK[entity.state] ?? INK.warn;
      lines([entity.line], colour, Math.max(2, 3 * perM), { cap: "butt" });
      circle(entity.line[0], Math.max(1.5, 2.2 * perM), colour, colour);
      continue;
    }
    const [leastX, leastY] = LEAST_PIXELS[entity.kind] ?? [18, 18], angle = (entity.heading * Math.PI) / 180;
    const x = ratio * Math.max(leastX, entity.span * perM), y = ratio * Math.max(leastY, entity.length * perM);
    const cos = Math.cos(angle), sin = Math.sin(angle);
    context.setTransform(x * cos, x * sin, -y * sin, y * cos, point[0] * ratio, point[1] * ratio);
    context.fillStyle = ink(entity);
    context.fill(SHAPES[entity.kind]);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    if (chosen.includes(entity)) named.unshift(entity);
    else named.push(entity);
  }
  for (const entity of named) label(entity.at, entity.caption ?? entity.name, ink(entity), null, radius(entity) + 14);
}
