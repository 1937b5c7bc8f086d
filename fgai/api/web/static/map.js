// The Leaflet map with its tiles, and what the views ask of it.

import "./no-markup.js";
import * as L from "./leaflet-src.esm.js";
import { wrap } from "./world.js";

const EQUATOR_M = 40075017, CLOSE_ZOOM = 7, STRAYS_PIXELS = 60;
const LAND_AND_SEA = { maxNativeZoom: 13, maxZoom: 21, updateWhenIdle: true, attribution: "Natural Earth, FlightGear" };
const ONLINE = { maxNativeZoom: 19, maxZoom: 21, referrerPolicy: "origin", opacity: 0.55, attribution: "© OpenStreetMap contributors" };

// A tile of terrain may take seconds, and a browser makes only six requests at once: these leave room for the others.
const TerrainLayer = L.TileLayer.extend({
  turn: Promise.resolve(),
  createTile(coords, done) {
    const tile = Object.assign(document.createElement("img"), { alt: "" }), url = this.getTileUrl(coords);
    const load = () => tile.isConnected && Object.assign(tile, { src: url }).decode().then(() => done(null, tile), () => {});
    this.turn = this.turn.then(load);
    return tile;
  },
});

// Leaflet places a tile in 3D, which makes it a layer that the browser scales and blends anew in each frame.
L.GridLayer.addInitHook("on", "tileload", ({ tile }) => {
  const { x, y } = L.DomUtil.getPosition(tile);
  tile.style.transform = `translate(${x}px, ${y}px)`;
});

// With no animation of the zoom, so that what is painted over the map keeps to it.
export const map = L.map("chart", {
  center: [25, 0], zoom: 2, minZoom: 2, zoomSnap: 0.25, zoomAnimation: false, fadeAnimation: false,
  zoomControl: false, doubleClickZoom: false, worldCopyJump: true, renderer: L.canvas({ padding: 0.4 }),
  layers: [L.tileLayer("coast/{z}/{x}/{y}.png", LAND_AND_SEA), new TerrainLayer("terrain/{z}/{x}/{y}.png", { ...LAND_AND_SEA, minZoom: 11 })],
});
export const onlineTiles = L.tileLayer("https://tile.openstreetmap.org/{z}/{x}/{y}.png", ONLINE);
map.attributionControl.setPrefix(false);
L.control.scale({ imperial: false }).addTo(map);

export const show = (layer, shown) => (shown ? map.addLayer(layer) : map.removeLayer(layer));
let corner, zoom, middle;

export const camera = {
  width: 1, height: 1, pixelsPerM: 1, aimed: false, following: null,

  toScreen([lat, lon]) {
    const { x, y } = map.project([lat, middle.lng + wrap(lon - middle.lng)], zoom);
    return [x - corner.x, y - corner.y];
  },
  toPlace(point) {
    const { lat, lng } = map.containerPointToLatLng(point);
    return [lat, wrap(lng)];
  },
  get centre() {
    return [middle.lat, wrap(middle.lng)];
  },
  get isClose() {
    return zoom >= CLOSE_ZOOM;
  },
  sees([x, y], margin) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  },
  centreOn(place, level = zoom) {
    map.setView(place, level, { animate: false });
    this.aimed = true;
  },
  // In steps, since Leaflet draws the airports anew after each.
  follow(place) {
    const [x, y] = this.toScreen(place);
    if (Math.hypot(x - this.width / 2, y - this.height / 2) > STRAYS_PIXELS) this.centreOn(place);
  },
  fit(places, leastM = 400) {
    if (!places.length) return;
    const bounds = L.latLngBounds(unbroken(places));
    map.fitBounds(bounds.extend(bounds.getCenter().toBounds(leastM)).pad(0.08), { animate: false });
    Object.assign(this, { aimed: true, following: null });
  },
};

// With longitudes that go on past the date line.
export const unbroken = places => places.map(([lat, lon]) => [lat, places[0][1] + wrap(lon - places[0][1])]);

function measure() {
  [corner, zoom, middle] = [map.getPixelBounds().min, map.getZoom(), map.getCenter()];
  const pixelsPerM = (256 * 2 ** zoom) / (EQUATOR_M * Math.cos((middle.lat * Math.PI) / 180));
  Object.assign(camera, { width: map.getSize().x, height: map.getSize().y, pixelsPerM });
}

map.on("move zoom resize", measure);
map.on("dragstart keydown", () => Object.assign(camera, { aimed: true, following: null }));
map.getContainer().addEventListener("wheel", () => (camera.aimed = true), { passive: true });
new ResizeObserver(() => map.invalidateSize()).observe(map.getContainer());
measure();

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

// A view may `grab` a point, and then gets the drag in place of the map. Enter is a click in the middle.
export function watchPointer(currentView) {
  const container = map.getContainer(), where = event => Object.values(map.mouseEventToContainerPoint(event));
  let drag = null, from;
  container.addEventListener("pointerdown", event => {
    drag = event.isPrimary && !event.button && currentView().grab?.((from = where(event)));
    if (!drag) return;
    map.dragging.disable();
    container.setPointerCapture(event.pointerId);
  }, true);
  container.addEventListener("pointermove", event => {
    if (!drag || !container.hasPointerCapture(event.pointerId)) return;
    if (from && L.point(where(event)).distanceTo(from) < 4) return;
    from = null;
    drag(camera.toPlace(where(event)));
  });
  container.addEventListener("lostpointercapture", () => map.dragging.enable());
  map.on("click", ({ containerPoint: { x, y } }) => drag || currentView().click?.([x, y]));
  map.on("keydown", ({ originalEvent: { key } }) => key === "Enter" && currentView().click?.([camera.width / 2, camera.height / 2]));
}
