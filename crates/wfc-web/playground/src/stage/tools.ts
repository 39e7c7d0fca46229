/** The cell cursor, and the tool that acts at it. The pointer and the keys both drive this. */

import { batch, signal } from "@preact/signals";
import { rules, scene } from "../engine/follow";
import { erase, pin, roll, sketch } from "../state/painting";
import type { Triple } from "../state/setup";
import { brush, tool } from "../state/store";
import { lineBetween } from "./cells";

export const cursor = signal<Triple | undefined>(undefined);
/** The first corner of the box that is being chosen. */
export const anchor = signal<Triple | undefined>(undefined);

/** Stands for the stroke under way, so that it is undone as one. */
let stroke: object | undefined;

export function press() {
  if (!cursor.value) return;
  stroke = {};
  if (tool.value === "roll") anchor.value = cursor.value;
  else apply(cursor.value);
}

export function moveTo(cell: Triple | undefined) {
  const from = cursor.value;
  if (cell?.join() === from?.join() || (stroke && !cell)) return;
  batch(() => {
    cursor.value = cell;
    if (stroke && from && cell) lineBetween(from, cell).forEach(apply);
  });
}

export function release() {
  if (anchor.value && cursor.value)
    roll(anchor.value, cursor.value, scene.value?.frame.size[2] ?? 1);
  abandon();
}

export function abandon() {
  stroke = undefined;
  anchor.value = undefined;
}

function apply(cell: Triple) {
  const axes = rules.value?.summary.topology === "cube" ? 3 : 2;
  if (tool.value === "pin") pin(cell, axes, brush.value, stroke);
  if (tool.value === "guide") sketch(cell, brush.value, stroke);
  if (tool.value === "erase") erase(cell, stroke);
}
