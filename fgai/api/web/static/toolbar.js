// The editor's toolbar: files, undo, and flying the mission.

import { camera } from "./map.js";
import { $, button, el, fill, fillIfChanged, telling, toast } from "./dom.js";
import { canRedo, canUndo, draft, isUnsaved, markSaved, redo, replace, request, undo } from "./draft.js";
import { ask, link } from "./link.js";
import { goToOnMap } from "./map-view.js";

const baseName = file => file?.split(/[\\/]/).at(-1) ?? "";
const mayLeave = () => !isUnsaved() || confirm("This mission is not saved. Leave it? Undo brings it back.");
const files = el("select", { ariaLabel: "Open", onchange: telling(open), onfocus: telling(listFiles) });
const name = el("input", { ariaLabel: "File name", placeholder: "mission.xml", spellcheck: false });
const verdict = el("span", { id: "verdict" });
const undoing = button("Undo", undo), redoing = button("Redo", redo);
export const saving = button("Save", save);
const flying = button("Fly", fly, ".primary");
let shownFile;

async function listFiles() {
  const { folder, files: names } = await ask("missions");
  name.title = `New files go into ${folder}`;
  fillIfChanged(files, names, () => [el("option", { value: "" }, "Open…"),
    names.map(file => el("option", { value: file, title: file }, baseName(file)))]);
}

async function open() {
  const file = files.value;
  files.value = "";
  if (!file || !mayLeave()) return;
  const { mission, stamp } = await ask("open", { file });
  replace({ mission, file, stamp, saved: JSON.stringify(mission) });
  camera.aimed = false;
}

async function save() {
  const typed = name.value.trim() || name.placeholder, saved = JSON.stringify(draft.mission), asked = structuredClone(request());
  const file = typed === baseName(draft.file) ? draft.file : /\.(xml|json)$/i.test(typed) ? typed : `${typed}.xml`;
  let result = await ask("save", { ...asked, as: file, stamp: file === draft.file ? draft.stamp : null });
  while (!result.saved) {
    if (!confirm(`${result.path} ${file === draft.file ? "has changed since it was opened" : "exists"}. Replace it?`)) return;
    result = await ask("save", { ...asked, as: file, stamp: result.stamp });
  }
  markSaved({ file, stamp: result.stamp, saved });
  toast([`Saved as ${result.path}`, ...result.notes].join("\n"));
  await listFiles();
}

async function fly() {
  const { launched, problems } = await ask("fly", request());
  toast([`Launched: ${launched.join(", ") || "nothing"}`, ...problems].join("\n"), problems.length > 0);
  if (launched.length) goToOnMap(launched[0]);
}

draft.addEventListener("change", () => {
  const valid = draft.verdict?.valid, known = draft.verdict && draft.mission.group.length;
  saving.disabled = flying.disabled = !valid;
  [undoing.disabled, redoing.disabled] = [!canUndo(), !canRedo()];
  if (shownFile !== draft.file) name.value = baseName((shownFile = draft.file));
  verdict.className = draft.isSlow ? "dim" : valid ? "good" : draft.verdict?.unchecked ? "dim" : "bad";
  verdict.textContent = draft.isSlow ? "Checking… New terrain takes a while to read." : !known ? ""
    : draft.verdict.unchecked ? "Not checked. The draft is kept."
    : !valid ? "Invalid: mend it to save. The draft is kept." : isUnsaved() ? "Valid, not saved" : "Valid and saved";
});
link.addEventListener("open", telling(listFiles));
fill($("#tools"), button("New", () => mayLeave() && replace({})), files, name, saving, undoing, redoing, verdict, flying);
