// The user's own panel: their clearance, and what they may ask for.

import { button, el } from "./dom.js";

const SERVICES = ["stairs", "bus", "fuel", "catering", "baggage"];
const REQUESTS = {
  Control: { Taxi: "request taxi", "Line up": "request line-up", "Take-off": "request take-off", Landing: "request landing",
    "A stand": "request stand", Cancel: "request cancel" },
  Pushback: { "Push back": "tug", Straight: "tug straight", "Tail left": "tug left", "Tail right": "tug right", Stop: "tug stop" },
  Services: { "Dock my jetway": "dock", "Retract my jetway": "retract",
    ...Object.fromEntries(SERVICES.map(name => [name[0].toUpperCase() + name.slice(1), `service ${name}`])), "Send away": "dismiss" },
};

export const requests = send => Object.entries(REQUESTS).map(([title, lines]) =>
  [el("h3", {}, title), el("div.row.wrap", {}, Object.entries(lines).map(([text, line]) => button(text, () => send(line))))]);
