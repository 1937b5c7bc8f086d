// Controls that are bound to the draft. A panel is rebuilt only when its shape changes, so typing goes undisturbed.

import { el, fill } from "./dom.js";
import { draft, edit } from "./draft.js";

let updates = [];
export const onUpdate = update => updates.push(update);

export function panel(node, shapeOf, build) {
  let shape, own = [];
  return () => {
    const now = JSON.stringify([draft.rebuilds, shapeOf()]);
    if (now !== shape) {
      [shape, own] = [now, (updates = [])];
      const top = node.scrollTop;
      fill(node, build());
      node.scrollTop = top;
    }
    own.forEach(update => update());
  };
}

export function put(owner, key, value) {
  if (value === undefined || value === "") delete owner[key];
  else owner[key] = value;
}

// What is no number stays text, for the check to explain.
export const asNumber = text => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text.trim());

// A number, a truth value, JSON, or else text.
function asValue(text) {
  try {
    return /^\s*[[{]|^(true|false)$/.test(text) || String(Number(text)) === text ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

const asText = value => (typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? ""));

// `begin` is called before the first edit of each visit to the box, and may give what to do after each edit.
export function input(ariaLabel, owner, key, { parse = text => text, placeholder = "", estimate, after, begin } = {}) {
  const node = el("input", { ariaLabel, spellcheck: false });
  let gesture = {};
  node.onfocus = () => (gesture = {});
  node.oninput = () => edit(() => {
    gesture.after ??= begin?.() ?? after;
    put(owner, key, parse(node.value));
    gesture.after?.();
  }, gesture);
  onUpdate(() => {
    const estimated = estimate?.();
    node.readOnly = estimated !== undefined;
    node.placeholder = typeof placeholder === "function" ? placeholder() ?? "" : placeholder;
    if (node.readOnly || document.activeElement !== node) node.value = estimated ?? asText(owner[key]);
  });
  return node;
}

export function menu(ariaLabel, choices, value, choose) {
  const pairs = choices.map(choice => (Array.isArray(choice) ? choice : [choice, choice]));
  if (!pairs.some(([key]) => key === value)) pairs.unshift([value, value]);
  const options = pairs.map(([key, text]) => el("option", { value: key, selected: key === value }, text));
  return el("select", { ariaLabel, onchange: event => choose(event.target.value) }, options);
}

export const labelled = control => el("label", {}, el("span", {}, control.ariaLabel), control);
export const fields = (...controls) => el("div.fields", {}, controls.flat().filter(Boolean).map(labelled));

// For an argument as the catalogue describes it.
export function argument({ name, required, default: usual, choices }, owner, after) {
  if (!choices?.length) return input(name, owner, name, { parse: asValue, placeholder: required ? "required" : String(usual ?? ""), after });
  return menu(name, [["", usual ? `(${usual})` : ""], ...choices], owner[name] ?? "", value => edit(() => (put(owner, name, value), after?.())));
}
