/** Finished maps, maps under way, and worlds. */

import type * as wasm from "../wasm/wfc.js";
import { call, json, picture, seeded, using, whole } from "./crossing.js";
import type { Model } from "./model.js";
import type * as data from "./types.js";

/** A finished map. */
export class Level {
  readonly #model: Model;
  readonly #inner: wasm.Level;
  #cells?: Uint32Array;

  /** A `Model` or a `World` makes one. @internal */
  constructor(model: Model, inner: wasm.Level) {
    this.#model = model;
    this.#inner = inner;
  }

  /** Its width, height and depth. */
  get size() {
    return [...this.#inner.size()] as [number, number, number];
  }

  /** The seed that makes it again. */
  get seed(): data.Whole {
    return whole(this.#inner.seed());
  }

  /** The names that its `cells` stand for. */
  get tiles(): readonly string[] {
    return this.#model.tiles();
  }

  /** The ground, as places in `tiles`: x runs fastest, then y, then z. */
  get cells(): Uint32Array {
    this.#cells ??= this.layer(0);
    return this.#cells;
  }

  /** How near it came to its shares and guides. */
  outcome(): data.Outcome {
    return JSON.parse(call(() => this.#inner.outcome()));
  }

  /** Like `cells`, for any layer. Their names are the model's `tiles(layer)`. */
  layer(layer: number): Uint32Array {
    return call(() => this.#inner.cells(layer));
  }

  /** Draws it. */
  picture(): data.Picture {
    return picture(() => this.#inner.picture());
  }

  /** The file that `--output name` would write, then any that goes beside it. */
  files(name: string): data.OutputFile[] {
    const files = call(() => this.#inner.files(name));
    return files.map((file) =>
      using(file, ({ name, bytes }) => ({ name, bytes }) as data.OutputFile),
    );
  }

  /** A new level, mended or with a region rolled again. Earlier pins hold only if given again. */
  repair(options: data.RepairOptions): Level {
    return new Level(
      this.#model,
      call(() => this.#inner.repair(seeded(options))),
    );
  }

  /** Gives back its memory now, rather than when it is collected. */
  free() {
    this.#inner.free();
  }
}

/** A map that is made a few steps at a time. To cancel it, stop calling `advance`. */
export class Solve {
  /** What `cells` has for a cell that is not yet decided. */
  static readonly OPEN = 2 ** 32 - 1;

  readonly #model: Model;
  readonly #inner: wasm.Solve;

  /** A `Model` makes one. @internal */
  constructor(model: Model, inner: wasm.Solve) {
    this.#model = model;
    this.#inner = inner;
  }

  /** Takes up to `steps` steps, each about the work of one cell, and says whether it is finished. */
  advance(steps: number): boolean {
    return call(() => this.#inner.advance(Math.min(steps, 2 ** 31)));
  }

  /** The share of the cells that are decided, from 0 to 1. */
  get progress(): number {
    return this.#inner.progress();
  }

  /** The ground so far. */
  cells(): Uint32Array {
    return this.#inner.cells();
  }

  /** The map so far, with each open cell as a blend of its candidates. */
  picture(): data.Picture {
    return picture(() => this.#inner.picture());
  }

  /** The finished map. */
  level(): Level {
    return new Level(
      this.#model,
      call(() => this.#inner.level()),
    );
  }

  /** Gives back its memory now, rather than when it is collected. */
  free() {
    this.#inner.free();
  }
}

/** An endless world. Its parts fit together, in whatever order they are asked for. */
export class World {
  readonly #model: Model;
  readonly #inner: wasm.World;

  /** A `Model` makes one. @internal */
  constructor(model: Model, inner: wasm.World) {
    this.#model = model;
    this.#inner = inner;
  }

  /** The seed that makes it again. */
  get seed(): data.Whole {
    return whole(this.#inner.seed());
  }

  /** The width, height and depth of a chunk. */
  get chunkSize() {
    return [...this.#inner.chunk_size()] as [number, number, number];
  }

  /** The part whose first cell is at `chunk` times the chunk size. */
  chunk(chunk: data.Position): Level {
    return new Level(
      this.#model,
      call(() => this.#inner.chunk(json(chunk))),
    );
  }

  /** The part of this size whose first cell is `at`. */
  window(at: data.Position, size: data.Size): Level {
    return new Level(
      this.#model,
      call(() => this.#inner.window(json(at), json(size))),
    );
  }

  /** Gives back its memory now, rather than when it is collected. */
  free() {
    this.#inner.free();
  }
}
