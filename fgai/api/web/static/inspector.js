// The selected entity: its task stack, why it waits, and its commands. With none selected, the latest events.

import { $, button, el, eventItem, fill, fillIfChanged, telling, toast, utc } from "./dom.js";
import { ask, command } from "./link.js";
import { requests } from "./requests.js";
import { world } from "./world.js";

const JETWAY_COMMANDS = { dock: "Dock", retract: "Retract" };
const COMMANDS = { skip: "Skip task", reset: "Restart task", stop: "Stop", rejoin: "Rejoin", remove: "Remove" };
const [facts, stack, commands, events, usages] = ["div", "div.stack", "div", "ul.events", "datalist"].map(spec => el(spec));
const quoted = name => `"${name.replaceAll('"', '""')}"`;
let asking = false;
usages.id = "task-types";

async function send(line) {
  const reply = await command(line);
  toast(reply.data?.["task-id"] ? `Task ${reply.data["task-id"]} has begun.` : reply.text || "Done.");
}

function lineForm(label, placeholder, toLine) {
  const input = el("input", { ariaLabel: label, placeholder });
  const submit = telling(() => send(toLine(input.value)));
  return el("form.row", { onsubmit: event => (event.preventDefault(), submit()) }, input, el("button", {}, "Send"));
}

function tree(tasks, parent) {
  return el("ul", {}, tasks.filter(task => task["parent-id"] === parent).reverse().map(task =>
    el("li", {}, el("b", {}, task.type), el("span.dim", {}, ` ${task.state}`, !parent && `, from ${task.issuer}`),
      task["task-id"] > 0 && tree(tasks, task["task-id"]))));
}

function buttons({ id, type, independent }) {
  const isJetway = type === "jetway";
  const names = Object.entries(isJetway ? JETWAY_COMMANDS : COMMANDS)
    .filter(([name]) => (name !== "rejoin" || independent) && (name !== "remove" || type !== "object"));
  const form = lineForm("Task", "as wait seconds=60", text => `task ${quoted(id)} ${text}`);
  form.firstChild.setAttribute("list", usages.id);
  command({ command: "tasks", name: id }).then(
    reply => fill(usages, reply.data.map(task => el("option", { value: task.type }, task.usage))), () => fill(usages));
  return [el("div.row.wrap", {}, names.map(([name, text]) =>
    button(text, () => send({ command: name, [isJetway ? "jetway" : "name"]: id }), name === "dock" ? ".primary" : ""))), form];
}

function show(data) {
  const figure = (key, factor, unit) => key in data && `${Math.round(data[key] * factor).toLocaleString("en")} ${unit}`;
  const rows = Object.entries({
    Flight: data.callsign, Type: data.type, Phase: data.phase, State: !data.phase && data.state, Aircraft: data.aircraft,
    From: data.origin, To: data.destination, Runway: data.runway, Stand: data.stand, Due: data.due && `${utc(data.due)} UTC`,
    Country: data.country, Group: data.group,
    Altitude: figure("altitude-m", 1 / 0.3048, "ft"), Speed: figure("speed-mps", 3600 / 1852, "kt"),
  }).filter(([, value]) => value);
  fillIfChanged(facts, [rows, data.waiting], () => [
    el("dl", {}, rows.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)])),
    data.waiting && el("p.notice", {}, el("b", {}, "Waiting: "), data.waiting)]);
  fillIfChanged(stack, [data.tasks, data.plan], () => [
    data.tasks.length ? tree(data.tasks) : el("p.dim", {}, "No task."),
    data.plan.length > 0 && el("p.dim", {}, `Then: ${data.plan.join(", ")}`)]);
  fillIfChanged(commands, [data.id, data.independent], () => buttons(data));
  showEvents(data.events.reverse());
}

const showEvents = list => fillIfChanged(events, list, () => list.map(event => eventItem(event)));

export const inspector = {
  id: null, data: null,

  choose(id) {
    Object.assign(this, { id, data: null });
    for (const node of [facts, stack, commands, events]) fillIfChanged(node, null, () => []);
    const general = [id ? [facts, requests(send)] : el("p.dim", {}, "Click anything on the map to see its tasks and give it commands."),
      el("h3", {}, "Command"), lineForm("Command", "help", text => text)];
    const own = [facts, el("h3", {}, "Task stack"), stack, el("h3", {}, "Commands"), commands, usages];
    fill($("#inspector"), el("h2", {}, world.entities.get(id)?.name ?? id ?? "Nothing selected"), id && id !== "user" ? own : general,
      el("h3", {}, "Events"), events);
  },

  async refresh() {
    const id = this.id;
    const { clearance } = world.frame;
    if (id === "user") fillIfChanged(facts, clearance, () => clearance && el("p.notice", {}, clearance));
    if (!id || id === "user") return showEvents(world.frame.events);
    if (asking) return;
    asking = true;
    try {
      const data = await ask("inspect", { id });
      if (id === this.id) show(data), (this.data = data);
    } catch {
      if (id === this.id && !world.entities.has(id) && !world.groups.has(id) && !world.frame.unplaced.some(([each]) => each === id)) {
        fillIfChanged(facts, "gone", () => el("p.notice", {}, "It is not in the world."));
        fillIfChanged(stack, null, () => []);
      }
    }
    asking = false;
  },
};
inspector.choose(null);
world.addEventListener("new", () => inspector.choose(null));
