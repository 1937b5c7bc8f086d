// What part of the globe the canvas shows, in Mercator's projection.

import { wrap } from "./world.js";

const RAD = Math.PI / 180, M_PER_DEG = 111320;
const northing = lat => Math.asinh(Math.tan(Math.max(-89, Math.min(89, lat)) * RAD)) / RAD;
const bounded = scale => Math.max(3, Math.min(2e6, scale));

export const camera = {
  x: 0, y: 40, scale: 4, width: 1, height: 1,  // degrees at the centre; pixels per degree; pixels
  aimed: false, following: null,

  toScreen([lat, lon]) {
    return [this.width / 2 + wrap(lon - this.x) * this.scale, this.height / 2 - (northing(lat) - this.y) * this.scale];
  },
  toPlace([x, y]) {
    const north = this.y - (y - this.height / 2) / this.scale;
    return [Math.atan(Math.sinh(north * RAD)) / RAD, wrap(this.x + (x - this.width / 2) / this.scale)];
  },
  get centre() {
    return this.toPlace([this.width / 2, this.height / 2]);
  },
  get pixelsPerM() {
    return this.scale / (M_PER_DEG * Math.cos(this.centre[0] * RAD));
  },
  sees([x, y], margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  },
  pan(dx, dy) {
    this.x = wrap(this.x - dx / this.scale);
    this.y = Math.max(-180, Math.min(180, this.y + dy / this.scale));
    this.aimed = true;
  },
  zoom(factor, about = [this.width / 2, this.height / 2]) {
    const place = this.toPlace(about);
    this.scale = bounded(this.scale * factor);
    const [x, y] = this.toScreen(place);
    this.pan(about[0] - x, about[1] - y);
  },
  centreOn([lat, lon]) {
    [this.x, this.y, this.aimed] = [lon, northing(lat), true];
  },
  fit(places, leastM = 400) {
    if (!places.length) return;
    const range = values => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    const [lat0, lon0] = places[0], least = leastM / (M_PER_DEG * Math.cos(lat0 * RAD));
    const [west, east] = range(places.map(([, lon]) => lon0 + wrap(lon - lon0)));
    const [south, north] = range(places.map(([lat]) => northing(lat)));
    const scale = Math.min(this.width / Math.max(east - west, least), this.height / Math.max(north - south, least));
    Object.assign(this, { x: (west + east) / 2, y: (south + north) / 2, scale: bounded(0.85 * scale) });
    Object.assign(this, { aimed: true, following: null });
  },
};

// The item nearest to a point of the screen, if one is within its reach in pixels.
export function nearest(items, [x, y], placesOf, reachOf) {
  let best = null, least = Infinity;
  for (const item of items) {
    for (const place of placesOf(item)) {
      const [px, py] = camera.toScreen(place), pixels = Math.hypot(px - x, py - y);
      if (pixels < least && pixels < reachOf(item)) [best, least] = [item, pixels];
    }
  }
  return best;
}
