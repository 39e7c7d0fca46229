/** From cells to their places in the picture, and back. */

import type { Frame } from "../engine/results";
import type { Triple } from "../state/setup";
import type { Point } from "./camera";

export const indexOf = ({ size }: Frame, [x, y, z]: Triple) => x + size[0] * (y + size[1] * z);

export const contains = ({ size }: Frame, cell: Triple) =>
  cell.every((at, axis) => at >= 0 && at < (size[axis] ?? 0));

export function centreOf(frame: Frame, cell: Triple): Point {
  const index = indexOf(frame, cell);
  return [frame.centres[2 * index] ?? 0, frame.centres[2 * index + 1] ?? 0];
}

/** Half the width and height of a cell. */
export function reachOf({ outline }: Frame): Point {
  const most = (axis: number) => Math.max(...outline.filter((_, index) => index % 2 === axis));
  return [most(0), most(1)];
}

/** The size of the picture, as far as its cells tell. */
export function extentOf(frame: Frame): Point {
  const [right, bottom] = [frame.size[0] - 1, frame.size[1] - 1];
  // Of staggered rows, the one before the last may stick out furthest.
  const corners: Triple[] = [
    [right, 0, 0],
    [right, bottom, 0],
    [right, bottom - 1, 0],
    [right - 1, bottom, 0],
  ];
  const centres = corners
    .filter((cell) => contains(frame, cell))
    .map((cell) => centreOf(frame, cell));
  const end = (axis: 0 | 1) =>
    Math.max(...centres.map((centre) => centre[axis])) + reachOf(frame)[axis];
  return [end(0), end(1)];
}

/** The cell of one level that is under a point of the picture, if any is. */
export function cellAt(frame: Frame, [x, y]: Point, level: number): Triple | undefined {
  const [{ centres, size }, [across, down]] = [frame, reachOf(frame)];
  const first = indexOf(frame, [0, 0, level]);
  let [nearest, least] = [-1, Infinity];
  for (let cell = 0; cell < size[0] * size[1]; cell++) {
    const dx = Math.abs((centres[2 * (first + cell)] ?? NaN) - x) / across;
    const dy = Math.abs((centres[2 * (first + cell) + 1] ?? NaN) - y) / down;
    if (dx <= 1 && dy <= 1 && dx * dx + dy * dy < least)
      [nearest, least] = [cell, dx * dx + dy * dy];
  }
  return nearest < 0 ? undefined : [nearest % size[0], Math.floor(nearest / size[0]), level];
}

/** The outlines of some cells, as one path. */
export function pathOf(frame: Frame, cells: Triple[]) {
  const path = new Path2D();
  for (const cell of cells.filter((cell) => contains(frame, cell))) {
    const [x, y] = centreOf(frame, cell);
    for (let at = 0; at <= frame.outline.length; at += 2) {
      const corner = at % frame.outline.length;
      path[at === 0 ? "moveTo" : "lineTo"](
        x + (frame.outline[corner] ?? 0),
        y + (frame.outline[corner + 1] ?? 0),
      );
    }
  }
  return path;
}

/** The cells along the edge of the box between two cells. */
export function rimBetween(from: Triple, to: Triple) {
  const [left, right] = [Math.min(from[0], to[0]), Math.max(from[0], to[0])];
  const [top, bottom] = [Math.min(from[1], to[1]), Math.max(from[1], to[1])];
  const rim: Triple[] = [];
  for (let x = left; x <= right; x++) rim.push([x, top, to[2]], [x, bottom, to[2]]);
  for (let y = top; y <= bottom; y++) rim.push([left, y, to[2]], [right, y, to[2]]);
  return rim;
}

/** The cells on a straight line after `from`, so that a quick stroke leaves no gaps. */
export function lineBetween(from: Triple, to: Triple) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return Array.from({ length: steps }, (_, step): Triple => {
    const along = (axis: 0 | 1) =>
      Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps);
    return [along(0), along(1), to[2]];
  });
}
