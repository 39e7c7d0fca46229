/** What each view shows of a project. This runs in the worker. */

import type { Picture } from "wfc-kit";
import type { Triple } from "../state/setup";
import { consume, type Project } from "./project";
import { type Frame, MAX_SWATCHES, type MapResult, type RulesResult, type Swatch } from "./results";

export function bitmapOf({ data, width }: Picture) {
  return createImageBitmap(new ImageData(data, width));
}

export function rulesOf({ model, summary }: Project): RulesResult {
  const swatches: Swatch[] = [];
  for (const [level, { name: layer, tiles }] of summary.layers.entries()) {
    const byName = new Map<string, Swatch>();
    for (const [index, { base, piece, findings }] of tiles.entries()) {
      const name = piece ?? base;
      let swatch = byName.get(name);
      if (!swatch) {
        const isShown = swatches.length < MAX_SWATCHES;
        const picture = isShown ? orNothing(() => model.tilePicture(index, level)) : undefined;
        swatch = { name, layer, variants: 0, findings: [], picture };
        byName.set(name, swatch);
        swatches.push(swatch);
      }
      swatch.variants += piece ? 0 : 1;
      swatch.findings.push(...findings);
    }
  }
  return { summary, swatches };
}

/** Art that cannot be read is reported once, by the map, and not by each tile. */
function orNothing<T>(work: () => T) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function frameOf({ model }: Project, size: Triple): Frame {
  return { size, ...model.geometry(size) };
}

export async function mapOf(
  project: Project,
  report?: (progress: number) => void,
): Promise<MapResult> {
  const started = performance.now();
  const { picture, ...rest } = consume(project.level(report), (level) => {
    const milliseconds = performance.now() - started;
    return { milliseconds, picture: level.picture(), cells: level.cells, outcome: level.outcome() };
  });
  return { ...rest, progress: 1, bitmap: await bitmapOf(picture) };
}

/** The solve at the first moment when `share` of its cells are decided. */
export async function momentOf(project: Project, share: number): Promise<MapResult> {
  if (!project.watched || project.watched.progress > share) {
    project.watched?.free();
    project.watched = project.model.solve(project.mapOptions);
  }
  const solve = project.watched;
  const cells = project.size[0] * project.size[1] * project.size[2];
  let isFinished = false;
  while (!isFinished && (solve.progress < share || solve.progress === 1)) {
    // A step may decide several cells, so the steps shrink as the goal comes near.
    const left = solve.progress === 1 ? share : share - solve.progress;
    isFinished = solve.advance(Math.max(1, Math.ceil((left * cells) / 16)));
  }
  const picture = isFinished ? consume(solve.level(), (level) => level.picture()) : solve.picture();
  return { bitmap: await bitmapOf(picture), progress: solve.progress };
}

export function partOf(project: Project, column: number, row: number) {
  const size = project.partSize;
  const part = project.world.window([column * size[0], row * size[1]], size);
  return bitmapOf(consume(part, (level) => level.picture()));
}
