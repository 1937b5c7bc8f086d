// Pans and zooms the map, and hands clicks and drags to the view.

import { camera } from "./camera.js";

const CLICK_PIXELS = 4;

export function watchPointer(canvas, currentView) {
  let press = null;
  const where = event => [event.offsetX, event.offsetY];
  canvas.onpointerdown = event => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    press = { last: where(event), moved: false, drag: currentView().grab?.(where(event)) };
  };
  canvas.onpointermove = event => {
    if (!press) return;
    const point = where(event), dx = point[0] - press.last[0], dy = point[1] - press.last[1];
    if (!press.moved && Math.hypot(dx, dy) < CLICK_PIXELS) return;
    Object.assign(press, { last: point, moved: true });
    camera.following = null;
    if (press.drag) press.drag(camera.toPlace(point));
    else camera.pan(dx, dy);
  };
  canvas.onpointerup = event => {
    if (press && !press.moved && !press.drag) currentView().click?.(where(event));
    press = null;
  };
  canvas.onpointercancel = () => (press = null);
  canvas.addEventListener("wheel", event => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), where(event));
  }, { passive: false });
}
