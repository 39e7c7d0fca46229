/** Starts the page, and handles the keys and drops that belong to all of it. */

import { render } from "preact";
import { App } from "./app";
import { report } from "./engine/client";
import { follow, stop } from "./engine/follow";
import { reseed } from "./panels/inspector";
import { TOOLS } from "./stage/toolbar";
import { abandon } from "./stage/tools";
import { dropped, importFiles } from "./state/importing";
import { followLink } from "./state/link";
import { keepWork } from "./state/saving";
import { dialog, redo, tool, undo } from "./state/store";
import "./style/base.css";
import "./style/layout.css";
import "./style/panels.css";

function onKeyDown(event: KeyboardEvent) {
  const [key, target] = [event.key.toLowerCase(), event.target as Element];
  if (dialog.value || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (!["z", "y"].includes(key) || target.matches(".cm-textfield")) return;
    event.preventDefault();
    return key === "y" || event.shiftKey ? redo() : undo();
  }
  if (key === "escape") {
    abandon();
    stop();
  } else if (!target.matches("select, [type=number], .cm-editor *")) {
    if (key === "n") reseed();
    tool.value = TOOLS.find(({ shortcut }) => shortcut.toLowerCase() === key)?.id ?? tool.value;
  }
}

function onDrag(event: DragEvent) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  // Stopped here, or the editor would take a dropped file as text to insert.
  event.preventDefault();
  event.stopPropagation();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") dropped(event.dataTransfer).then(importFiles, report);
}

await keepWork();
followLink();
follow();
render(<App />, document.body);
addEventListener("hashchange", followLink);
addEventListener("keydown", onKeyDown);
for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, true);
