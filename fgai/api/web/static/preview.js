// The preview: the mission as the real core plays it, under a time slider.

import { $, button, clock, el, eventItem, fill, fillIfChanged } from "./dom.js";
import { draft, request } from "./draft.js";
import { ask } from "./link.js";
import { lines } from "./pen.js";
import { drawEntities } from "./symbols.js";
import { between, unpack, wrap } from "./world.js";

const SPEED_UP = 30, EVENTS_SHOWN = 2;
const slider = el("input", { type: "range", ariaLabel: "Preview time", min: 0, step: "any", oninput: showTime });
const time = el("output"), events = el("ul.events"), notes = el("div.dim");
const start = button("Preview", work), play = button("Play", () => setPlaying(!playing));
let played = null, working = false, playing = false, edits = 0, paintedMs = 0;

function setPlaying(on) {
  playing = on;
  play.textContent = on ? "Pause" : "Play";
}

function showControls() {
  start.disabled = working || !(draft.fresh && draft.verdict.valid);
  start.textContent = working ? "Working it out…" : played ? "Again" : "Preview";
  for (const node of [play, slider, time, events, notes]) node.hidden = !played;
}

function showTime() {
  const seconds = Number(slider.value), past = played.events.filter(event => event.time_s <= seconds).slice(-EVENTS_SHOWN);
  time.textContent = clock(played.start + seconds);
  fillIfChanged(events, [past, played.start], () => past.map(event => eventItem(event, played.start)));
}

async function work() {
  const before = edits;
  working = true;
  showControls();
  try {
    const result = await ask("preview", request());
    if (edits !== before) return;
    played = result;
    for (const track of played.tracks) track.line = track.samples.map(sample => sample.slice(1, 3));
    Object.assign(slider, { max: played.seconds, value: 0 });
    notes.textContent = played.notes.join(" ");
    showTime();
  } finally {
    working = false;
    showControls();
  }
}

export function previewed() {
  const seconds = Number(slider.value);
  return (played?.tracks ?? []).flatMap(({ row, samples, line }) => {
    const n = samples.findLastIndex(sample => sample[0] <= seconds);
    if (n < 0 || seconds - samples[n][0] > played.every) return [];
    const next = Math.min(n + 1, samples.length - 1), [fromS, , , heading, altM, speedMps] = samples[n];
    const share = (seconds - fromS) / played.every, entity = unpack(row);
    const height = entity.kind === "ship" ? "" : ` ${Math.round(altM / 3.048) * 10} ft`;
    return { ...entity, at: between(line[n], line[next], share), heading: heading + share * wrap(samples[next][3] - heading),
      caption: `${entity.id.slice(0, 20)}${height} ${Math.round(speedMps * 1.94384)} kt` };
  });
}

export function drawPreview(nowMs) {
  if (played && playing) {
    slider.value = Number(slider.value) + (SPEED_UP * Math.min(200, nowMs - paintedMs)) / 1000;
    if (Number(slider.value) >= played.seconds) setPlaying(false);
    showTime();
  }
  paintedMs = nowMs;
  if (!played) return;
  lines(played.tracks.map(track => track.line), "#62d99a99", 1.5);
  drawEntities(previewed());
}

draft.addEventListener("edit", () => {
  [played, edits] = [null, edits + 1];
  setPlaying(false);
});
draft.addEventListener("change", showControls);
fill($("#preview"), events, notes, el("div.row", {}, start, play, slider, time));
showControls();
