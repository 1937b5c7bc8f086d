// The forms for a list of tasks and for a list of conditions. A task may hold more of both.

import { button, el } from "./dom.js";
import { draft, edit, group } from "./draft.js";
import { argument, fields, menu, onUpdate, put } from "./fields.js";
import { catalogue, typeOf } from "./route-edits.js";

const FIRST_VALUES = { orbit: { laps: 1 }, wait: { seconds: 60 } };  // with which they end
const WHENS = ["start-when", "stop-when"].map(name => ({ name, holds: "condition", many: true }));
const TESTS = ["equals", "above", "below"];
// Each is known by its first field.
const CONDITIONS = {
  "after a while": ["duration-s"],
  "at a time of day": ["time"],
  "near a place": ["latitude-deg", "longitude-deg", "within-m", "beyond-m", "who"],
  "near to or far from another": ["of", "within-m", "beyond-m", "who"],
  "a flag": ["flag", ...TESTS],
  "a reading, such as fuel": ["reading", ...TESTS, "who"],
  "a property": ["property", ...TESTS],
};
const chosenKinds = new WeakMap();

// A file may have one item in place of a list, and a task's type in place of the task. An edit writes them in full.
function listAt(owner, key, many, after) {
  const items = [owner[key] ?? []].flat().map(item => (typeof item === "object" && item ? item : item ? { type: item } : {}));
  const store = () => (put(owner, key, items.length ? (many ? items : items[0]) : undefined), after?.());
  const change = work => {
    draft.rebuilds++;
    edit(() => (work(), store()));
  };
  return { items, store, change };
}

export function conditionList(owner, key, after) {
  const { items, store, change } = listAt(owner, key, true, after);
  const form = (condition, n) => {
    const kinds = Object.keys(CONDITIONS).filter(kind => CONDITIONS[kind][0] in condition || chosenKinds.get(condition) === kind);
    const names = new Set([...(kinds.length ? kinds : ["near to or far from another"]).flatMap(kind => CONDITIONS[kind]), ...Object.keys(condition)]);
    return el("div.inner", {},
      el("div.row", {}, el("b", {}, n ? `or ${kinds.join(" and ")}` : `${key}: ${kinds.join(" and ")}`),
        button("×", () => change(() => items.splice(n, 1)), "", "Delete condition")),
      fields([...names].map(name => argument(catalogue.condition.find(each => each.name === name) ?? { name }, condition, store))));
  };
  const add = kind => change(() => chosenKinds.set(items[items.push({}) - 1], kind));
  return el("div", {}, items.map(form), menu(key, [["", `${key}${items.length ? ": or" : ""}…`], ...Object.keys(CONDITIONS)], "", add));
}

export function taskList(label, owner, key, { many = true, place, after } = {}) {
  const { items, store, change } = listAt(owner, key, many, after), category = typeOf(group())?.category;
  const types = Object.keys(catalogue.tasks).filter(name => catalogue.tasks[name].categories?.includes(category) ?? true);
  const card = (task, n) => {
    const kind = catalogue.tasks[task.type], known = [...(kind?.arguments ?? []), ...WHENS];
    const others = Object.keys(task).filter(name => name !== "type" && !known.some(each => each.name === name));
    const move = by => () => change(() => items.splice(n + by, 0, ...items.splice(n, 1)));
    const node = el(place ? "div.card" : "div.inner", {},
      el("div.row", {}, el("b", {}, `${place ? `${n + 1}.` : `${key}:`} ${task.type}`), n > 0 && button("↑", move(-1), "", "Earlier"),
        n < items.length - 1 && button("↓", move(1), "", "Later"), button("×", () => change(() => items.splice(n, 1)), "", "Delete action")),
      el("p.dim", {}, kind?.summary?.split("\n")[0]),
      fields([...known.filter(each => !each.holds), ...others.map(name => ({ name }))].map(each => argument(each, task, store))),
      known.filter(each => each.holds).map(({ name, holds, many }) =>
        holds === "task" ? taskList(name, task, name, { many, after: store }) : conditionList(task, name, store)));
    if (place) onUpdate(() => node.classList.toggle("at-fault", String(draft.verdict?.fault?.place) === String([...place, key, n])));
    return node;
  };
  return el("div", {}, items.map(card), (many || !items.length) &&
    menu(label, [["", `${label}…`], ...types], "", type => change(() => items.push({ type, ...FIRST_VALUES[type] }))));
}
