/** Files, on their way into the module. */

import * as wasm from "../wasm/wfc.js";
import { call } from "./crossing.js";
import type { Files, Reader } from "./types.js";

async function download(name: string) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Where `Model.read` looks unless it is told. Node's entry point puts the disk here. */
export const readers: { usual: Reader } = { usual: download };

/** The extension of each kind of file that a level can be written as. */
export function formats(): string[] {
  return wasm.formats();
}

/** Throws if a file is past the limit on inputs, so that it need not be read to find out. */
export function checkFileSize(name: string, bytes: number) {
  call(() => wasm.check_file_size(name, bytes));
}

/** @internal */
export function insert(inside: wasm.Files, files: Files) {
  for (const [name, contents] of Object.entries(files)) {
    const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
    checkFileSize(name, bytes.length);
    inside.insert(name, bytes);
  }
  return inside;
}
