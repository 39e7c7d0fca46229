/** The package in Node, where the module and the rules come from the disk. */

import { readFile } from "node:fs/promises";
import { readers } from "./files.js";
import { init as initWith } from "./index.js";

export * from "./index.js";

readers.usual = readFile;

/** Loads the WebAssembly module, which must come first. By default it is the package's own. */
export const init: typeof initWith = async (module) =>
  initWith(module ?? (await readFile(new URL("../wasm/wfc_bg.wasm", import.meta.url))));
