import * as wasm from "../wasm/wfc.js";
import { call, json, picture, seeded, using } from "./crossing.js";
import { insert, readers } from "./files.js";
import { Level, Solve, World } from "./maps.js";
import type * as data from "./types.js";

/** Rules of any kind, with their art. */
export class Model {
  readonly #inner: wasm.Model;
  readonly #names: (readonly string[])[] = [];

  private constructor(inner: wasm.Model) {
    this.#inner = inner;
  }

  /** Reads the rules called `name` among `files`. Art is needed only for pictures. */
  static load(name: string, files: data.Files, options: data.ReadOptions = {}): Model {
    return using(new wasm.Files(), (inside) => {
      return new Model(new wasm.Model(name, insert(inside, files), json(options)));
    });
  }

  /** Reads rules and each file that they name: by URL in a browser, and by path in Node. */
  static async read(name: string, options: data.ReadOptions = {}, read = readers.usual) {
    const files: Record<string, Uint8Array> = { [name]: await read(name) };
    const absent: string[] = [];
    const add = async (file: string) => {
      try {
        files[file] = await read(file);
      } catch {
        // If it is needed, the library will say so, and which file names it.
        absent.push(file);
      }
    };
    for (;;) {
      const named = using(new wasm.Files(), (inside) => {
        return insert(inside, files).named_by(name, json(options), absent);
      });
      const wanted = new Set(named.filter((file) => !(file in files || absent.includes(file))));
      if (wanted.size === 0) return Model.load(name, files, options);
      await Promise.all([...wanted].map(add));
    }
  }

  /** What each number in the cells of a layer stands for. The ground is layer 0. */
  tiles(layer = 0): readonly string[] {
    this.#names[layer] ??= JSON.parse(call(() => this.#inner.tile_names(layer))) as string[];
    return this.#names[layer];
  }

  /** The names of the files that the rules and their art are made from. */
  get files(): string[] {
    return [...new Set(this.#inner.inputs())];
  }

  /** Examines the rules, as `wfc check` does. */
  check(): data.Summary {
    return JSON.parse(this.#inner.summary());
  }

  /** Makes a map. */
  generate(options: data.MapOptions): Level {
    return new Level(
      this,
      call(() => this.#inner.generate(seeded(options))),
    );
  }

  /** Starts a map that is made a few steps at a time. It ends as the one that `generate` gives. */
  solve(options: data.MapOptions): Solve {
    return new Solve(
      this,
      call(() => this.#inner.solve(seeded(options))),
    );
  }

  /** Makes an endless world. */
  world(options: data.WorldOptions = {}): World {
    return new World(
      this,
      call(() => this.#inner.world(seeded(options))),
    );
  }

  /** Mends the map called `name` among `files`, or rolls a region of it again. */
  repair(name: string, files: data.Files, options: data.RepairOptions = {}): Level {
    return using(new wasm.Files(), (inside) => {
      return new Level(this, this.#inner.repair(name, insert(inside, files), seeded(options)));
    });
  }

  /** A picture of one of the `tiles`. */
  tilePicture(tile: number, layer = 0): data.Picture {
    return picture(() => this.#inner.tile_picture(layer, tile));
  }

  /** Where the cells of a map of this size lie in its picture. */
  geometry(size: data.Size): data.Geometry {
    const found = call(() => this.#inner.geometry(json(size)));
    return using(found, ({ centres, outline }) => ({ centres, outline }));
  }

  /** The `wfc` command, for a POSIX shell, that writes the same map to `output`. */
  generateCommand(options: data.MapOptions, output: string): string {
    return call(() => this.#inner.generate_command(json(options), output));
  }

  /** The command that repairs the file `map` into `output`. */
  repairCommand(map: string, options: data.RepairOptions, output: string): string {
    return call(() => this.#inner.repair_command(map, json(options), output));
  }

  /** The command that writes a part of a world to `output`. */
  worldCommand(options: data.WorldOptions, at: data.Position, size: data.Size, output: string) {
    return call(() => this.#inner.world_command(json(options), json(at), json(size), output));
  }

  /** Gives back its memory now, rather than when it is collected. */
  free() {
    this.#inner.free();
  }
}
