/** An endless world on the stage. The page only draws the parts it has; the worker makes the rest. */

import { signal, untracked } from "@preact/signals";
import { solver } from "../engine/client";
import { fail, failure, type Scene, scene, stopped } from "../engine/follow";
import { setup, view } from "../state/store";
import { camera, type Point, stageSize, toPicture } from "./camera";
import { centreOf, extentOf } from "./cells";

/** Zooming out stops when about this many parts are in view. */
const MOST_IN_VIEW = 100;
const MOST_KEPT = 250;

interface Place {
  key: string;
  column: number;
  row: number;
  corner: Point;
}

/** From the least lately drawn. A part of an older scene is shown until it is made again. */
const parts = new Map<string, { bitmap: ImageBitmap; scene: Scene }>();
const arrivals = signal(0);
let isFetching = false;

/** How far the picture moves from one part to the next along x, and along y. */
function stepsOf({ frame }: Scene): [Point, Point] {
  const origin = centreOf(frame, [0, 0, 0]);
  // Two cells on, a staggered row or column is in line again.
  const step = ([x, y]: Point, cells: number): Point => [
    ((x - origin[0]) * cells) / 2,
    ((y - origin[1]) * cells) / 2,
  ];
  const down: Point =
    frame.size[1] > 2 ? step(centreOf(frame, [0, 2, 0]), frame.size[1]) : [0, extentOf(frame)[1]];
  return [step(centreOf(frame, [2, 0, 0]), frame.size[0]), down];
}

/** A point of the picture, in parts along x and y. */
function inParts(shown: Scene, [x, y]: Point): Point {
  const [[a, b], [c, d]] = stepsOf(shown);
  return [(x * d - y * c) / (a * d - b * c), (y * a - x * b) / (a * d - b * c)];
}

export function worldMinZoom(shown: Scene) {
  const [[[a, b], [c, d]], [width, height]] = [stepsOf(shown), stageSize.value];
  return Math.sqrt((width * height) / (Math.abs(a * d - b * c) * MOST_IN_VIEW));
}

/** The cell of the world that is in the middle of the stage. */
export function middleCell(shown: Scene): Point {
  const [[x, y], origin] = [camera.value.centre, centreOf(shown.frame, [0, 0, 0])];
  const [across, down] = inParts(shown, [x - origin[0], y - origin[1]]);
  return [Math.round(across * shown.frame.size[0]), Math.round(down * shown.frame.size[1])];
}

/** The places in view, from back to front. */
function placesInView(shown: Scene): Place[] {
  const [[left, top], [right, bottom]] = [toPicture([0, 0]), toPicture(stageSize.value)];
  const [[width, height], [along, down]] = [extentOf(shown.frame), stepsOf(shown)];
  const corners = [left - width, right].flatMap((x) =>
    [top - height, bottom].map((y) => inParts(shown, [x, y])),
  );
  const least = (axis: 0 | 1) => Math.floor(Math.min(...corners.map((corner) => corner[axis])));
  const most = (axis: 0 | 1) => Math.ceil(Math.max(...corners.map((corner) => corner[axis])));
  const places: Place[] = [];
  for (let row = least(1); row <= most(1); row++) {
    for (let column = least(0); column <= most(0); column++) {
      const [x, y] = [column * along[0] + row * down[0], column * along[1] + row * down[1]];
      const isSeen = x < right && x + width > left && y < bottom && y + height > top;
      if (isSeen && (row === 0 || !shown.setup.strip)) {
        places.push({ key: `${column},${row}`, column, row, corner: [x, y] });
      }
    }
  }
  return places;
}

/** Hands each part in view to `draw`, asks for the nearest that is lacking, and says how many are. */
export function drawWorld(shown: Scene, draw: (bitmap: ImageBitmap, corner: Point) => void) {
  arrivals.value;
  const places = placesInView(shown);
  for (const { key, corner } of places) {
    const part = parts.get(key);
    if (part?.scene.setup.id !== shown.setup.id) continue;
    parts.delete(key);
    parts.set(key, part);
    draw(part.bitmap, corner);
  }
  untracked(fetchParts);
  return lacking(shown, places).length;
}

const lacking = (shown: Scene, places: Place[]) =>
  places.filter(({ key }) => parts.get(key)?.scene !== shown);

async function fetchParts() {
  if (isFetching) return;
  isFetching = true;
  try {
    for (let next = nextPart(); next; next = nextPart()) {
      const { shown, place } = next;
      const bitmap = await solver.run((worker) =>
        worker.part(shown.setup, place.column, place.row),
      );
      keep(place.key, bitmap, shown);
    }
  } catch (error) {
    fail(error);
  } finally {
    isFetching = false;
  }
}

function nextPart() {
  const shown = scene.value;
  const isCurrent =
    shown?.setup === setup.value && shown.view === "world" && view.value === "world";
  if (!isCurrent || failure.value || stopped.value) return undefined;
  const [[x, y], [width, height]] = [camera.value.centre, extentOf(shown.frame)];
  const distance = ({ corner }: Place) =>
    Math.hypot(corner[0] + width / 2 - x, corner[1] + height / 2 - y);
  const [place] = lacking(shown, placesInView(shown)).sort(
    (one, other) => distance(one) - distance(other),
  );
  return place && { shown, place };
}

function keep(key: string, bitmap: ImageBitmap, shown: Scene) {
  parts.get(key)?.bitmap.close();
  parts.delete(key);
  parts.set(key, { bitmap, scene: shown });
  const spare = parts.size - Math.max(MOST_KEPT, 2 * placesInView(shown).length);
  for (const [oldest, part] of [...parts].slice(0, Math.max(0, spare))) {
    part.bitmap.close();
    parts.delete(oldest);
  }
  arrivals.value += 1;
}
