// Prints the size of the module in bytes, gzipped.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

console.log(gzipSync(readFileSync(new URL("../wasm/wfc_bg.wasm", import.meta.url))).length);
