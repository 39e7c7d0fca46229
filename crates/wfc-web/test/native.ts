/** The native command, to compare with. `cargo build` makes it. */

import { execFileSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { fileURLToPath } from "node:url";

export const inRepository = (path: string) =>
  fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const command = process.env.WFC ?? inRepository("target/debug/wfc");

/** Runs a line in a shell that has `wfc`, and returns what it prints. */
export function shell(line: string, folder: string) {
  const env = { ...process.env, PATH: dirname(command) + delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", line], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}
