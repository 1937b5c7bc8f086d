// Each commander's objectives: their scores, who serves each, and why not.

import { camera } from "./map.js";
import { drawAreas } from "./chart.js";
import { $, button, el, fillIfChanged } from "./dom.js";
import { command } from "./link.js";
import { goToOnMap } from "./map-view.js";
import { INK, circle, lines } from "./pen.js";
import { drawEntities, sideInk } from "./symbols.js";
import { world } from "./world.js";

const EVERY_MS = 1000;
const placeOf = objective => [objective["latitude-deg"], objective["longitude-deg"]];
const leaderOf = name => world.unitsOf(name)[0];
const words = name => name.replaceAll("_", " ");
const groupButton = name => button(name, () => goToOnMap(name));
let commanders = [], askedMs = -Infinity;

function row(objective, n, best) {
  const { type, target, score, arithmetic, basis, reason } = objective;
  return el("tr", {},
    el("td", {}, button(n + 1, () => camera.centreOn(placeOf(objective)), "", `Show ${target}`)),
    el("td", {}, el("b", {}, target), el("div.dim", {}, words(type))),
    el("td", {}, score === null ? "no score" : [el("b", {}, Number(score.toFixed(2))), el("meter", { max: best, value: score })],
      el("div.dim", {}, arithmetic), el("div.dim", {}, basis)),
    el("td", {}, objective["served-by"].map(groupButton), reason && el("div.notice", {}, `Not served: ${reason}`)));
}

function section({ country, active, objectives, groups, faults }) {
  const best = Math.max(1e-9, ...objectives.map(each => each.score ?? 0)), heading = el("h2", {}, country, !active && " (stopped)");
  heading.style.color = sideInk(country);
  return [heading,
    objectives.length ? el("table", {}, el("thead", {}, el("tr", {}, ["", "Objective", "Score", "Served by"].map(text => el("th", {}, text)))),
      el("tbody", {}, objectives.map((each, n) => row(each, n, best)))) : el("p.dim", {}, "No objective now."),
    groups.filter(group => !group.objective).map(group =>
      el("p", {}, groupButton(group.name), el("span.dim", {}, group["other-orders"] ? ` has other orders, from ${group["other-orders"]}` : " has no objective"))),
    Object.entries(faults).map(([type, text]) => el("p.notice.fault", {}, `${words(type)} is given up: ${text}`))];
}

export const goalsView = {
  async refresh() {
    if (performance.now() - askedMs < EVERY_MS) return;
    askedMs = performance.now();
    commanders = (await command("goals").catch(() => ({ data: commanders }))).data;
    const still = JSON.stringify(commanders, (key, value) => (key.endsWith("-deg") ? undefined : value));
    fillIfChanged($("#objectives"), still, () => commanders.length ? commanders.map(section) : [
      el("h2", {}, "No commander"), el("p.dim", {}, "Fly a mission that has one, such as the example convoy.xml.")]);
  },
  fit() {
    const groups = commanders.flatMap(each => each.groups).map(group => leaderOf(group.name)?.at).filter(Boolean);
    camera.fit([...commanders.flatMap(each => each.objectives).map(placeOf), ...groups], 3000);
  },
  draw() {
    for (const { country, objectives } of commanders) {
      objectives.forEach((objective, n) => {
        const place = placeOf(objective), servers = objective["served-by"].map(leaderOf).filter(Boolean);
        lines(servers.map(each => [each.at, place]), `${sideInk(country)}88`, 1.5);
        const [x, y] = camera.toScreen(place), side = commanders.findIndex(each => each.country === country) % 2;
        circle(camera.toPlace([x + (side ? 12 : -12), y - 34]), 10, servers.length ? sideInk(country) : INK.warn, INK.ground, n + 1);
      });
    }
    drawEntities(world.entities.values());
    drawAreas(world.plans);
  },
};
