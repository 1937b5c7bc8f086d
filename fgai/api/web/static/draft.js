// The mission being edited: its history, its copy in the browser's storage, and the solver's verdict on it.

import { toast } from "./dom.js";
import { ask, link } from "./link.js";

const KEY = "fgai-draft", MOST_UNDONE = 200, CHECK_AFTER_MS = 80, SLOW_MS = 1000;
const blank = () => ({ mission: { "start-time": "08:00:00", group: [] }, file: null, stamp: null, saved: null, g: 0, w: 0 });
const past = [], future = [];
let gesture = null, timer, checking = false;

function stored() {
  try {
    const state = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
    return Array.isArray(state.mission.group) ? state : blank();
  } catch {
    return blank();
  }
}

// `g` and `w` are the selected group and waypoint; `saved` is the mission's text as its file has it.
export const draft = Object.assign(new EventTarget(), stored(), { verdict: null, fresh: false, rebuilds: 0 });
export const group = () => draft.mission.group[draft.g];
export const waypoint = () => group()?.waypoint[draft.w];
export const solved = (g = draft.g) => draft.verdict?.groups[g];
export const isUnsaved = () => draft.mission.group.length > 0 && JSON.stringify(draft.mission) !== draft.saved;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const request = () => ({ mission: draft.mission, file: draft.file });
const snapshot = () => JSON.stringify(Object.fromEntries(Object.keys(blank()).map(key => [key, draft[key]])));

function announce() {
  draft.g = Math.max(0, Math.min(draft.g, draft.mission.group.length - 1));
  draft.w = Math.max(0, Math.min(draft.w, (group()?.waypoint.length ?? 0) - 1));
  try {
    // Each tab keeps its own, and a new tab starts from the latest.
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, snapshot());
  } catch {
    toast("The browser will not keep this draft, so a reload would lose it. Save it.", true);
  }
  draft.dispatchEvent(new Event("change"));
}

function changed() {
  draft.fresh = false;
  draft.dispatchEvent(new Event("edit"));
  announce();
  checkSoon(CHECK_AFTER_MS);
}

function checkSoon(ms) {
  timer ??= setTimeout(check, ms);
}

async function check() {
  timer = null;
  if (checking) return checkSoon(CHECK_AFTER_MS);
  const text = JSON.stringify(request());
  checking = true;
  const slow = setTimeout(() => Object.assign(draft, { isSlow: true }).dispatchEvent(new Event("change")), SLOW_MS);
  try {
    const verdict = draft.mission.group.length ? await ask("check", request()) : { valid: false, groups: [] };
    if (text === JSON.stringify(request())) Object.assign(draft, { verdict, fresh: true });
  } catch (error) {
    draft.verdict = { valid: false, unchecked: true, groups: [], fault: { message: error.message, place: [] } };
    checkSoon(1000);
  }
  clearTimeout(slow);
  checking = draft.isSlow = false;
  draft.dispatchEvent(new Event("change"));
}

// Edits in a row with the same `key`, such as those of one drag, are undone together.
export function edit(change, key = null) {
  if (key === null || key !== gesture) past.push(snapshot());
  if (past.length > MOST_UNDONE) past.shift();
  [gesture, future.length] = [key, 0];
  change(draft.mission);
  changed();
}

export function select(g, w) {
  if (g === draft.g && w === draft.w) return;
  Object.assign(draft, { g, w });
  announce();
}

export function replace(state) {
  draft.rebuilds++;
  edit(() => Object.assign(draft, blank(), state, { verdict: null }));
}

export function markSaved(state) {
  // An undo takes back edits, but not what is known about the file.
  const before = draft.file;
  for (const list of [past, future]) {
    list.forEach((text, n) => {
      const old = JSON.parse(text);
      if (old.file === before && old.stamp === draft.stamp) list[n] = JSON.stringify({ ...old, ...state });
    });
  }
  Object.assign(draft, state);
  announce();
  checkSoon(0);
}

function travel(from, to) {
  if (!from.length) return;
  to.push(snapshot());
  Object.assign(draft, JSON.parse(from.pop()));
  gesture = null;
  draft.rebuilds++;
  changed();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
link.addEventListener("open", () => checkSoon(0));
link.addEventListener("lost", () => checkSoon(0));
