/** A setup, read into a model. This runs in the worker. */

import { type Files, type Level, Model, type Solve, type Summary, type World } from "wfc-kit";
import { galleryFiles } from "../gallery";
import { folderOf, type OwnFiles, type Setup, type Triple } from "../state/setup";
import { SKETCH_FILE, sketchCsv } from "../state/sketch";

const STEPS_BETWEEN_REPORTS = 20_000;

let lastRead: { id: string; files: Record<string, Uint8Array> } | undefined;

export async function contentsOf(own: OwnFiles | null) {
  if (!own) return galleryFiles;
  if (lastRead?.id !== own.id) {
    const read = async ([name, blob]: [string, Blob]) => [
      name,
      new Uint8Array(await blob.arrayBuffer()),
    ];
    lastRead = {
      id: own.id,
      files: Object.fromEntries(await Promise.all(Object.entries(own.blobs).map(read))),
    };
  }
  return lastRead.files;
}

/** Every file that the setup's rules can name. */
export async function filesOf({ name, text, own, sketch }: Setup): Promise<Files> {
  const painted = sketch && { [folderOf(name) + SKETCH_FILE]: sketchCsv(sketch) };
  return { ...(await contentsOf(own)), ...painted, [name]: text };
}

export class Project {
  readonly model: Model;
  readonly summary: Summary;
  readonly size: Triple;
  /** A solve that is being watched. */
  watched?: Solve;
  #world?: World;

  constructor(
    readonly setup: Setup,
    readonly files: Files,
  ) {
    this.model = Model.load(setup.name, files);
    this.summary = this.model.check();
    const [width, height, depth] = setup.size;
    this.size = [width, height, this.isFlat ? 1 : depth];
  }

  get isFlat() {
    return this.summary.topology !== "cube";
  }

  get mapOptions() {
    return { size: this.size, seed: this.setup.seed, wrap: this.setup.wrap && "xy" };
  }

  get worldOptions() {
    const [, height, depth] = this.size;
    const bound = { y: this.setup.strip ? height : undefined, z: this.isFlat ? undefined : depth };
    return { seed: this.setup.seed, bound };
  }

  get world() {
    this.#world ??= this.model.world(this.worldOptions);
    return this.#world;
  }

  /** The size of the parts in which the world is shown: a chunk, but all of a bounded axis. */
  get partSize(): Triple {
    const [width, height] = this.world.chunkSize;
    return [width, this.worldOptions.bound.y ?? height, this.size[2]];
  }

  /** The map, with its regions rolled again. The caller frees it. */
  level(report?: (progress: number) => void): Level {
    const solve = this.model.solve(this.mapOptions);
    let level: Level;
    try {
      while (!solve.advance(STEPS_BETWEEN_REPORTS)) report?.(solve.progress);
      level = solve.level();
    } finally {
      solve.free();
    }
    for (const roll of this.setup.rolls) {
      level = consume(level, (before) => before.repair(roll));
    }
    return level;
  }

  free() {
    this.watched?.free();
    this.#world?.free();
    this.model.free();
  }
}

/** Uses something of the module's once. Waiting for the collector would let memory pile up. */
export function consume<T extends { free(): void }, R>(object: T, use: (object: T) => R): R {
  try {
    return use(object);
  } finally {
    object.free();
  }
}
