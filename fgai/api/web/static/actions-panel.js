// The actions panel: what a group does at the selected waypoint, and after its route.

import { $, button, el } from "./dom.js";
import { draft, edit, group, waypoint } from "./draft.js";
import { argument, fields, menu, onUpdate, panel } from "./fields.js";
import { catalogue, typeOf } from "./route-edits.js";

const CONDITIONS = [{ name: "start-when", hint: "flag=go" }, { name: "stop-when", hint: "duration-s=60" }];
const HINTS = { when: "flag=go", task: "type=orbit laps=1", otherwise: "type=wait" };

function card(list, n, place) {
  const action = list[n], kind = catalogue.tasks[action.type];
  const known = [...(kind?.arguments ?? []).map(each => ({ ...each, hint: HINTS[each.name] })), ...CONDITIONS];
  const others = Object.keys(action).filter(name => name !== "type" && !known.some(each => each.name === name));
  const move = by => () => {
    draft.rebuilds++;
    edit(() => list.splice(n + by, 0, ...list.splice(n, 1)));
  };
  const node = el("div.card", {},
    el("div.row", {}, el("b", {}, `${n + 1}. ${action.type}`), n > 0 && button("↑", move(-1), "", "Earlier"),
      n < list.length - 1 && button("↓", move(1), "", "Later"), button("×", () => edit(() => list.splice(n, 1)), "", "Delete action")),
    el("p.dim", {}, kind?.summary?.split("\n")[0]),
    fields([...known, ...others.map(name => ({ name }))].map(each => argument(each, action))));
  onUpdate(() => node.classList.toggle("at-fault", String(draft.verdict?.fault?.place) === String([...place, n])));
  return node;
}

function section(title, label, owner, key, place) {
  const category = typeOf(group())?.category;
  const types = Object.keys(catalogue.tasks).filter(name => catalogue.tasks[name].categories?.includes(category) ?? true);
  return [el("h3", {}, title), (owner[key] ?? []).map((_, n) => card(owner[key], n, [...place, key])),
    menu(label, [["", `${label}…`], ...types], "", type => edit(() => (owner[key] ??= []).push({ type })))];
}

function build() {
  if (!group()) return [el("h3", {}, "Actions"), el("p.dim", {}, "A waypoint's tasks, commands and options show here.")];
  const place = ["group", draft.g];
  const kept = ["commander", "coast", "minefield"].filter(key => draft.mission[key]?.length);
  return [section(`Actions at waypoint ${draft.w}`, "Add an action", waypoint(), "action", [...place, "waypoint", draft.w]),
    section("Tasks after the route", "Add a task", group(), "task", place),
    kept.length > 0 && [el("h3", {}, "Kept as in the file"), kept.map(key =>
      el("p.dim", {}, `${key}: ${draft.mission[key].map(each => each.name ?? each.country).join(", ")}`))]];
}

draft.addEventListener("change", panel($("#actions"), () => [draft.g, draft.w, draft.mission.group.length,
  group()?.type, group()?.waypoint.length, waypoint()?.action?.length, group()?.task?.length], build));
