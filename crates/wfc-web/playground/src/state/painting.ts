/** What the tools do to the work. Pins go in the text, and the sketch in a file that it names. */

import { computed } from "@preact/signals";
import { get, getNames, without, withSection, withValue } from "./sections";
import { newSeed, type Triple } from "./setup";
import { SKETCH_FILE } from "./sketch";
import { change, notice, sections, setup } from "./store";

/** The pins of the text. A negative coordinate counts from the far side. */
export const pins = computed(() =>
  (sections.value ?? [])
    .filter(({ kind }) => kind === "pin")
    .map((section) => {
      const given = getNames(section, "at").map(Number);
      const at = setup.value.size.map((length, axis) => {
        const coordinate = given[axis] ?? 0;
        return coordinate < 0 ? coordinate + length : coordinate;
      });
      return { section, at: at as Triple, name: getNames(section, "tile").join(", ") };
    }),
);

const pinsAt = (cell: Triple) => pins.value.filter(({ at }) => at.join() === cell.join());

const sketchSections = () =>
  (sections.value ?? []).filter(
    (each) => each.kind === "guide" && get(each, "file") === SKETCH_FILE,
  );

function canEdit() {
  if (!sections.value) notice.value = "Painting writes to the rules, so mend their text first.";
  return sections.value !== null;
}

export function pin(cell: Triple, axes: number, name: string, stroke: unknown) {
  const [old] = pinsAt(cell);
  if (!canEdit() || old?.name === name) return;
  const text = old
    ? withValue(setup.value.text, old.section, "tile", name)
    : withSection(setup.value.text, "pin", { at: cell.slice(0, axes), tile: name });
  change({ text }, stroke);
}

/** Paints a round dab on the sketch. The name "" makes it blank. */
export function sketch([x, y]: Triple, name: string, stroke: unknown) {
  if (!canEdit()) return;
  const [width, height] = setup.value.size;
  const old = setup.value.sketch ?? blankSketch(width, height);
  const [columns, rows] = [old[0]?.length ?? 1, old.length];
  const radius = Math.max(1, Math.min(width, height) / 12);
  const isUnder = (column: number, row: number) =>
    Math.hypot(
      ((column + 0.5) * width) / columns - x - 0.5,
      ((row + 0.5) * height) / rows - y - 0.5,
    ) <= radius;
  const painted = old.map((line, row) =>
    line.map((was, column) => (isUnder(column, row) ? name : was)),
  );
  if (painted.every((line, row) => line.every((now, column) => now === old[row]?.[column]))) return;

  const [{ text }, named] = [setup.value, sketchSections()];
  if (!painted.flat().some(Boolean)) change({ sketch: null, text: without(text, named) }, stroke);
  else if (named.length > 0) change({ sketch: painted }, stroke);
  else change({ sketch: painted, text: withSection(text, "guide", { file: SKETCH_FILE }) }, stroke);
}

/** A guide is stretched over the map, so a large map needs no larger sketch. */
function blankSketch(width: number, height: number) {
  return Array.from({ length: Math.min(height, 64) }, () =>
    Array<string>(Math.min(width, 64)).fill(""),
  );
}

/** Takes away the pin of a cell, or else the sketch around it. */
export function erase(cell: Triple, stroke: unknown) {
  const here = pinsAt(cell).map(({ section }) => section);
  if (here.length > 0) change({ text: without(setup.value.text, here) }, stroke);
  else if (setup.value.sketch) sketch(cell, "", stroke);
}

/** Rolls the box between two cells again, through every level. */
export function roll(from: Triple, to: Triple, depth: number) {
  const corner = [Math.min(from[0], to[0]), Math.min(from[1], to[1]), 0];
  const size = [Math.abs(from[0] - to[0]) + 1, Math.abs(from[1] - to[1]) + 1, depth];
  change({ rolls: [...setup.value.rolls, { region: [...corner, ...size], seed: newSeed() }] });
}
