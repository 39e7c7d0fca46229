/** The work in hand, its history, and how it is being looked at. */

import { batch, computed, signal } from "@preact/signals";
import { gallery } from "../gallery";
import { sectionsOf } from "./sections";
import { freshSetup, type Setup } from "./setup";

export type View = "map" | "watch" | "world";
export type Tool = "move" | "pin" | "guide" | "erase" | "roll";

const HISTORY_LENGTH = 500;

export const setup = signal<Setup>(gallery[0]?.open() ?? freshSetup("rules.toml", {}));
export const text = computed(() => setup.value.text);
/** The tables of the text, or null while it is not TOML. */
export const sections = computed(() => sectionsOf(text.value));
/** The ids of the works that have been changed, and so are worth keeping. */
export const touched = new Set<string>();

export const view = signal<View>("map");
export const tool = signal<Tool>("move");
/** The tile or tag to paint with. */
export const brush = signal("");
/** The level of a cube map to paint on. */
export const floor = signal(0);
/** How much of the watched solve to show, from 0 to 1. */
export const watched = signal(0);
export const playing = signal(false);
export const dialog = signal<"gallery" | "export" | null>(null);
/** A message that is not about the rules in the editor. */
export const notice = signal("");

const past = signal<Setup[]>([]);
const future = signal<Setup[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

let lastGesture: unknown;

/** Changes the work. Changes in a row with the same `gesture` are undone as one. */
export function change(changes: Partial<Setup>, gesture?: unknown) {
  touched.add(setup.value.id);
  replace({ ...setup.value, ...changes }, gesture);
}

/** Makes the next change a step of its own, whatever its gesture. */
export function endGesture() {
  lastGesture = undefined;
}

/** Turns to other work, which can be undone too. */
export function open(other: Setup) {
  batch(() => {
    replace(other);
    dialog.value = null;
    notice.value = "";
    floor.value = 0;
  });
}

function replace(next: Setup, gesture?: unknown) {
  batch(() => {
    if (gesture === undefined || gesture !== lastGesture) {
      past.value = [...past.value.slice(-HISTORY_LENGTH), setup.value];
    }
    lastGesture = gesture;
    future.value = [];
    setup.value = next;
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

function travel(from: typeof past, to: typeof past) {
  const next = from.value.at(-1);
  if (!next) return;
  endGesture();
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, setup.value];
    setup.value = next;
  });
}
