// An awake airport's arrivals and departures, its runways in use, and its radio.

import { $, button, el, fill, fillIfChanged, utc } from "./dom.js";
import { ask } from "./link.js";
import { camera } from "./map.js";
import { goToOnMap, mapView, outline } from "./map-view.js";
import { world } from "./world.js";

const EVERY_MS = 1000;
const [airports, heading, arrivals, departures, calls] = ["div.row.wrap", "div", "div", "div", "ul.events"].map(spec => el(spec));
let chosen = null, askedMs = -Infinity;
fill($("#flights"), airports, heading, arrivals, departures);

const icao = () => (world.frame.awake.includes(chosen) ? chosen : world.frame.awake[0]);

function choose(code) {
  [chosen, askedMs] = [code, -Infinity];
  boardView.fit();
}

function table(title, other, flights) {
  const cells = each => [utc(each.due), each.id ? button(each.callsign, () => goToOnMap(each.id)) : each.callsign,
    each.airport, each.type, each.runway, each.stand, each.phase];
  return [el("h3", {}, title), flights.length === 0 ? el("p.dim", {}, "None is due.") : el("table", { ariaLabel: title },
    el("thead", {}, el("tr", {}, ["UTC", "Flight", other, "Type", "Runway", "Stand", "Phase"].map(text => el("th", {}, text)))),
    el("tbody", {}, flights.map(each => el("tr", {}, cells(each).map(cell => el("td", {}, cell))))))];
}

function showBoard(board) {
  const about = [board.icao, board.name, board.landing, board["take-off"], board.remark];
  fillIfChanged(heading, about, () => [el("h2", {}, `${board.icao} ${board.name}`),
    el("p", {}, `Landing on ${board.landing.join(", ") || "no runway"}, taking off from ${board["take-off"].join(", ") || "none"}.`),
    board.remark && el("p.notice", {}, board.remark), el("h3", {}, "Radio"), calls]);
  fillIfChanged(calls, board.calls, () => board.calls.map(call => el("li", {}, el("span.dim", {}, `${call.frequency_mhz} `), call.text)));
  fillIfChanged(arrivals, board.arrivals, () => table("Arrivals", "From", board.arrivals));
  fillIfChanged(departures, board.departures, () => table("Departures", "To", board.departures));
}

export const boardView = {
  async refresh() {
    const { awake } = world.frame, code = icao();
    fillIfChanged(airports, [awake, code], () => awake.length ? awake.map(each => button(each, () => choose(each), each === code ? ".chosen" : ""))
      : el("p.dim", {}, "No airport is awake. Start the traffic with the command: traffic auto"));
    for (const node of [heading, arrivals, departures]) node.hidden = !code;
    if (!code || performance.now() - askedMs < EVERY_MS) return;
    askedMs = performance.now();
    await ask("board", { icao: code }).then(board => board.icao === icao() && showBoard(board), () => {});
  },
  fit() {
    if (world.airports.has(icao())) camera.fit(outline(world.airports.get(icao())));
  },
  draw: () => mapView.draw(),
};
