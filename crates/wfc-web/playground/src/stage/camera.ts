/** Which part of the picture is in view. */

import { signal } from "@preact/signals";

export type Point = [x: number, y: number];

export interface Camera {
  /** The pixel of the picture that is in the middle of the stage. */
  centre: Point;
  zoom: number;
}

const MAX_ZOOM = 96;

export const camera = signal<Camera>({ centre: [0, 0], zoom: 1 });
/** The stage's size, in CSS pixels. */
export const stageSize = signal<Point>([1, 1]);
export const minZoom = signal(0.01);

/** From the stage to the picture. */
export function toPicture([x, y]: Point): Point {
  const [{ centre, zoom }, [width, height]] = [camera.value, stageSize.value];
  return [centre[0] + (x - width / 2) / zoom, centre[1] + (y - height / 2) / zoom];
}

export function toStage([x, y]: Point): Point {
  const [{ centre, zoom }, [width, height]] = [camera.value, stageSize.value];
  return [(x - centre[0]) * zoom + width / 2, (y - centre[1]) * zoom + height / 2];
}

/** Drags the picture by this many pixels of the stage. */
export function pan([x, y]: Point) {
  const { centre, zoom } = camera.value;
  camera.value = { zoom, centre: [centre[0] - x / zoom, centre[1] - y / zoom] };
}

/** Zooms about a point of the stage, which is its middle unless given. */
export function zoomBy(factor: number, about?: Point) {
  const { centre, zoom: before } = camera.value;
  const zoom = Math.min(Math.max(before * factor, minZoom.value), MAX_ZOOM);
  const [x, y] = about ? toPicture(about) : centre;
  const kept = before / zoom;
  camera.value = { zoom, centre: [x + (centre[0] - x) * kept, y + (centre[1] - y) * kept] };
}

/** Shows all of a picture of this size, with a margin. */
export function fit([width, height]: Point) {
  const [across, down] = stageSize.value;
  const zoom = Math.min((across - 32) / width, (down - 32) / height);
  camera.value = {
    zoom: Math.min(Math.max(zoom, minZoom.value), MAX_ZOOM),
    centre: [width / 2, height / 2],
  };
}
