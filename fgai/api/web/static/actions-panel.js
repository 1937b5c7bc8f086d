// The actions panel: when a group starts, what it does at the selected waypoint, and after its route.

import { $, el } from "./dom.js";
import { draft, group, waypoint } from "./draft.js";
import { panel } from "./fields.js";
import { conditionList, taskList } from "./task-forms.js";

function build() {
  if (!group()) return [el("h3", {}, "Actions"), el("p.dim", {}, "A waypoint's tasks, commands and options show here.")];
  const place = ["group", draft.g];
  const kept = ["commander", "coast", "minefield"].filter(key => draft.mission[key]?.length);
  return [el("h3", {}, `Actions at waypoint ${draft.w}`), taskList("Add an action", waypoint(), "action", { place: [...place, "waypoint", draft.w] }),
    el("h3", {}, "Tasks after the route"), taskList("Add a task", group(), "task", { place }),
    el("h3", {}, "The group appears"), conditionList(group(), "start-when"),
    kept.length > 0 && [el("h3", {}, "Kept as in the file"), kept.map(key =>
      el("p.dim", {}, `${key}: ${draft.mission[key].map(each => each.name ?? each.country).join(", ")}`))]];
}

draft.addEventListener("change", panel($("#actions"), () => [draft.g, draft.w, draft.mission.group.length, group()?.type, group()?.waypoint.length], build));
