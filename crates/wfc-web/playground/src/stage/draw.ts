/** Paints the stage: the picture, and the marks over it. */

import { failure, rules, type Scene, scene } from "../engine/follow";
import type { Frame } from "../engine/results";
import { pins } from "../state/painting";
import type { Triple } from "../state/setup";
import { floor, setup, tool } from "../state/store";
import { camera, type Point, stageSize, toStage } from "./camera";
import { centreOf, contains, pathOf, reachOf, rimBetween } from "./cells";
import { anchor, cursor } from "./tools";
import { drawWorld } from "./world";

type Context = CanvasRenderingContext2D;

/** Above this many cells, an empty map is shown by its rim alone. */
const MOST_GRID_CELLS = 20_000;

/** Returns how many parts of a world are still to come. */
export function draw(canvas: HTMLCanvasElement): number {
  const [width = 1, height = 1] = stageSize.value.map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [context, shown] = [canvas.getContext("2d"), scene.value];
  context?.reset();
  if (!context || !shown) return 0;

  const scale = camera.value.zoom * devicePixelRatio;
  context.imageSmoothingEnabled = scale < 1;
  context.globalAlpha = failure.value ? 0.3 : 1;
  // Whole pixels, so that no line shows between two parts of a world.
  const onScreen = (point: Point) =>
    toStage(point).map((at) => Math.round(at * devicePixelRatio)) as Point;
  const drawAt = (bitmap: ImageBitmap, [x, y]: Point) => {
    const [[left, top], [right, bottom]] = [
      onScreen([x, y]),
      onScreen([x + bitmap.width, y + bitmap.height]),
    ];
    context.drawImage(bitmap, left, top, right - left, bottom - top);
  };
  if (shown.view === "world") return drawWorld(shown, drawAt);
  if (shown.map) drawAt(shown.map.bitmap, [0, 0]);

  context.globalAlpha = 1;
  context.lineJoin = "round";
  context.setTransform(scale, 0, 0, scale, ...onScreen([0, 0]));
  drawMarks(context, shown);
  return 0;
}

function drawMarks(context: Context, { frame, map, view }: Scene) {
  const mark = (cells: Triple[], line: string, width: number, fill = "transparent") => {
    const path = pathOf(frame, cells);
    Object.assign(context, {
      fillStyle: fill,
      strokeStyle: line,
      lineWidth: width / camera.value.zoom,
    });
    context.fill(path);
    context.stroke(path);
  };
  const isPainting = view === "map" && tool.value !== "move";
  if (!map || (isPainting && frame.size[2] > 1)) mark(gridOf(frame, floor.value), "#8b98a966", 1);
  if (isPainting && (tool.value === "guide" || tool.value === "erase")) drawSketch(context, frame);

  const pinned = pins.value.map(({ at }) => at);
  mark(pinned, "#10151c", 4);
  mark(pinned, "#ffffff", 2);
  const blamed = failure.value?.cells ?? [];
  mark(blamed, "#ff5d5d", 2, "#ff5d5d55");
  mark(blamed.slice(0, 1), "#ff5d5d", 2, "#ff3030");
  if (view === "map" && cursor.value) {
    if (anchor.value) mark(rimBetween(anchor.value, cursor.value), "transparent", 1, "#ffd75e99");
    mark([cursor.value], "#10151c", 4);
    mark([cursor.value], "#ffd75e", 2);
  }
}

function gridOf({ size: [width, height] }: Frame, level: number): Triple[] {
  if (width * height > MOST_GRID_CELLS)
    return rimBetween([0, 0, level], [width - 1, height - 1, level]);
  return Array.from({ length: width * height }, (_, cell) => [
    cell % width,
    Math.floor(cell / width),
    level,
  ]);
}

/** A dot for each painted place of the sketch. */
function drawSketch(context: Context, frame: Frame) {
  const rows = setup.value.sketch ?? [];
  const colours = new Map<string, string>();
  Object.assign(context, { strokeStyle: "#ffffffcc", lineWidth: 1 / camera.value.zoom });
  for (const [row, names] of rows.entries()) {
    const [across, down] = [frame.size[0] / names.length, frame.size[1] / rows.length];
    for (const [column, name] of names.entries()) {
      const cell: Triple = [Math.floor((column + 0.5) * across), Math.floor((row + 0.5) * down), 0];
      if (!name || !contains(frame, cell)) continue;
      if (!colours.has(name)) colours.set(name, colourOf(name));
      context.fillStyle = colours.get(name) ?? "";
      context.beginPath();
      context.arc(
        ...centreOf(frame, cell),
        0.5 * reachOf(frame)[1] * Math.min(across, down),
        0,
        2 * Math.PI,
      );
      context.fill();
      context.stroke();
    }
  }
}

/** The colour in the middle of a tile, or for a tag, one that its name picks. */
function colourOf(name: string) {
  const picture = rules.value?.swatches.find((swatch) => swatch.name === name)?.picture;
  if (!picture)
    return `hsl(${[...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0)} 70% 55%)`;
  const middle = 4 * ((picture.height >> 1) * picture.width + (picture.width >> 1));
  return `rgb(${picture.data.subarray(middle, middle + 3).join()})`;
}
