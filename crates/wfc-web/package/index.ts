/**
 * Wave Function Collapse for game maps and endless worlds.
 *
 * ```ts
 * import { init, Model } from "wfc-kit";
 *
 * await init();
 * const model = await Model.read("rules/coast.toml");
 * const level = model.generate({ size: [64, 48], seed: 1 });
 * const name = level.tiles[level.cells[y * 64 + x]];
 * ```
 */

import instantiate from "../wasm/wfc.js";

export { WfcError } from "./crossing.js";
export { checkFileSize, formats } from "./files.js";
export { Level, Solve, World } from "./maps.js";
export { Model } from "./model.js";
export type * from "./types.js";

/** Loads the WebAssembly module, which must come first. By default it is the package's own. */
export async function init(module?: string | URL | BufferSource | WebAssembly.Module) {
  await instantiate({ module_or_path: module ?? new URL("../wasm/wfc_bg.wasm", import.meta.url) });
}
