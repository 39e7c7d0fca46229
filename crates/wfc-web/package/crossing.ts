/** How values and errors cross to and from the module. */

import type * as wasm from "../wasm/wfc.js";
import type { ErrorKind, Failure, Picture, Whole } from "./types.js";

/** What every call throws. Its message is the one that the command would print. */
export class WfcError extends Error implements Failure {
  override readonly name = "WfcError";
  readonly kind: ErrorKind;
  readonly file: string | null;
  readonly line: number | null;
  readonly missing: string | null;
  readonly cells: Failure["cells"];

  constructor(failure: Failure) {
    super(failure.message);
    this.kind = failure.kind;
    this.file = failure.file;
    this.line = failure.line;
    this.missing = failure.missing;
    this.cells = failure.cells;
  }
}

/** Calls into the module, which throws its errors as JSON. */
export function call<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === "string" ? new WfcError(JSON.parse(thrown)) : thrown;
  }
}

/**
 * Like `JSON.stringify`, which refuses a bigint and would turn NaN into a `null` that means
 * "the default". Here NaN becomes text, which no number option accepts.
 */
export function json(value: unknown): string {
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  if (Array.isArray(value)) return `[${value.map(json)}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${json(each)}`)}}`;
}

/** Options as JSON, with a seed drawn if they have none: the module has no source of chance. */
export function seeded(options: { seed?: Whole }): string {
  return json({ ...options, seed: options.seed ?? Math.floor(Math.random() * 2 ** 32) });
}

/** A number, where one can hold it. */
export function whole(value: bigint): Whole {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** @internal */
export function picture(draw: () => wasm.Picture): Picture {
  const drawn = call(draw);
  const { width, height } = drawn;
  return { width, height, data: new Uint8ClampedArray(drawn.into_pixels().buffer as ArrayBuffer) };
}

/** Takes what is wanted of an object of the module's, and frees it. */
export function using<T extends { free(): void }, R>(object: T, take: (object: T) => R): R {
  try {
    return call(() => take(object));
  } finally {
    object.free();
  }
}
