// Builds elements. Text only ever becomes text nodes, so no name can be markup.

export const $ = selector => document.querySelector(selector);
const present = children => children.flat(9).filter(child => child || child === 0);

export function el(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...present(children));
  return node;
}

export const fill = (node, ...children) => node.replaceChildren(...present(children));

// Leaves the node alone while `data` is the same, so that a click or a selection in it is not lost.
const shown = new WeakMap();
export function fillIfChanged(node, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(node) !== key) fill(node, build());
  shown.set(node, key);
}

let hiding;
export function toast(text, bad = false) {
  Object.assign($("#toast"), { textContent: text, className: bad ? "bad" : "", hidden: false });
  $("#toast").onclick = () => ($("#toast").hidden = true);
  clearTimeout(hiding);
  hiding = setTimeout(() => ($("#toast").hidden = true), (bad ? 8000 : 3000) + 40 * text.length);
}

export const telling = work => async (...values) => {
  try {
    await work(...values);
  } catch (error) {
    toast(error.message, true);
  }
};

export const button = (text, work, spec = "", ariaLabel = null) =>
  el(`button${spec}`, { type: "button", onclick: telling(work), ariaLabel, title: ariaLabel ?? "" }, text);

export function clock(seconds) {
  const whole = Math.abs(Math.round(seconds));
  const parts = [whole / 3600, (whole / 60) % 60, whole % 60];
  return (seconds < -0.5 ? "-" : "") + parts.map(part => String(Math.floor(part)).padStart(2, "0")).join(":");
}

export const utc = seconds => clock(seconds % 86400).slice(0, 5);

export function eventItem({ time_s, id, event, ...details }, startS = 0) {
  const about = [details.task, details.service, details.text, details.number, details.state, details.pose, details.target, details.reason].filter(part => part || part === 0).join(": ");
  return el("li", {}, el("span.dim", {}, clock(startS + time_s), " "), `${id} `,
    el(event.includes("failed") ? "b.bad" : "b", {}, event), about && ` ${about}`);
}
