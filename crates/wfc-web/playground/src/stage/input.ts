/** The mouse, fingers and keys on the stage. */

import { scene } from "../engine/follow";
import type { Triple } from "../state/setup";
import { floor, tool, view } from "../state/store";
import { type Point, pan, stageSize, toPicture, toStage, zoomBy } from "./camera";
import { cellAt, centreOf, contains } from "./cells";
import { abandon, anchor, cursor, moveTo, press, release } from "./tools";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_PAN_PIXELS = 80;

/** Where each pointer that is down was last. */
const pointers = new Map<number, Point>();
let isPanning = false;

const placeOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];
const hasTool = () => view.value === "map" && tool.value !== "move";
const level = (depth: number) => Math.min(floor.value, depth - 1);

function pointAt(place: Point) {
  const frame = view.value === "map" ? scene.value?.frame : undefined;
  moveTo(frame && cellAt(frame, toPicture(place), level(frame.size[2])));
}

export function onPointerDown(event: PointerEvent) {
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, placeOf(event));
  isPanning = pointers.size > 1 || event.button !== 0 || !hasTool();
  abandon();
  pointAt(placeOf(event));
  if (!isPanning) press();
}

export function onPointerMove(event: PointerEvent) {
  const [was, now] = [pointers.get(event.pointerId), placeOf(event)];
  if (!was || !isPanning) return pointAt(now);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  pointers.set(event.pointerId, now);
  pan([(now[0] - was[0]) / pointers.size, (now[1] - was[1]) / pointers.size]);
  if (other) {
    const spread = ([x, y]: Point) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
    zoomBy(spread(now) / spread(was), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
  }
}

export function onPointerUp(event: PointerEvent) {
  pointers.delete(event.pointerId);
  if (event.type === "pointercancel") abandon();
  else release();
}

export function onPointerLeave() {
  moveTo(undefined);
}

export function onWheel(event: WheelEvent) {
  event.preventDefault();
  // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
  zoomBy(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), placeOf(event));
}

export function onKeyDown(event: KeyboardEvent) {
  const arrow = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (arrow && view.value === "map") step(arrow, event.shiftKey ? 5 : 1);
  else if (arrow) pan([-arrow[0] * KEY_PAN_PIXELS, -arrow[1] * KEY_PAN_PIXELS]);
  else if (event.key === "+" || event.key === "=") zoomBy(Math.SQRT2);
  else if (event.key === "-") zoomBy(Math.SQRT1_2);
  else if ((event.key === "Enter" || event.key === " ") && hasTool()) act();
  else return;
  event.preventDefault();
}

/** A box takes two presses, one at each corner. */
function act() {
  if (anchor.value) return release();
  press();
  if (!anchor.value) release();
}

/** Moves the cursor, which starts in the middle, and keeps it in view. */
function step([x, y]: Point, cells: number) {
  const frame = scene.value?.frame;
  if (!frame) return;
  const [[width, height, depth], from] = [frame.size, cursor.value];
  const cell: Triple =
    from && contains(frame, from)
      ? [from[0] + x * cells, from[1] + y * cells, level(depth)]
      : [width >> 1, height >> 1, level(depth)];
  if (!contains(frame, cell)) return;
  moveTo(cell);
  const place = toStage(centreOf(frame, cell));
  const inward = (axis: 0 | 1) =>
    Math.min(Math.max(place[axis], 16), stageSize.value[axis] - 16) - place[axis];
  pan([inward(0), inward(1)]);
}
