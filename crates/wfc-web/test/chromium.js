// The machine's own Chromium: the one that CHROMIUM names, or else the first on the PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = ["chromium", "google-chrome"].flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
);

export const launchOptions = {
  executablePath: process.env.CHROMIUM || onPath.find(existsSync),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"],
};
