/** The packed package, installed in an empty project, beside the native command. */

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { build, preview } from "vite";
import type * as Package from "wfc-kit";
import { inRepository, shell } from "./native";

const sets = readdirSync(inRepository("examples")).filter(
  (name) => /\.(toml|xml|png)$/.test(name) && name !== "Cargo.toml",
);

let project: string;
let wfc: typeof Package;

test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "wfc-package-"));
  const tarball = shell(
    `npm pack --silent --pack-destination '${project}'`,
    inRepository("crates/wfc-web"),
  );
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  shell(`npm install --offline --no-audit --no-fund ./${tarball.trim()}`, project);
  cpSync(inRepository("examples"), join(project, "rules"), { recursive: true });
  writeFileSync(join(project, "entry.js"), 'export * from "wfc-kit";');
  wfc = await import(pathToFileURL(join(project, "entry.js")).href);
  await wfc.init();
});

test.afterAll(() => rmSync(project, { recursive: true }));

/** What the command writes as `out.json`, or else its message. */
function native(line: string) {
  try {
    shell(`rm -f out.json && ${line} -o out.json`, project);
    return readFileSync(join(project, "out.json"), "utf8");
  } catch (error) {
    return String((error as { stderr: string }).stderr)
      .replace(/^.*?error: /s, "")
      .trim();
  }
}

function ours(make: () => Package.Level) {
  try {
    return Buffer.from(make().files("out.json")[0].bytes).toString();
  } catch (error) {
    return (error as Error).message;
  }
}

for (const name of sets) {
  test(`${name} gives the command's maps and chunks`, async () => {
    const path = join(project, "rules", name);
    const model = await wfc.Model.read(path);
    const isFlat = model.check().topology !== "cube";
    const size = isFlat ? [64, 48, 1] : [14, 14, 5];
    for (const seed of [1, 2, 2n ** 64n - 1n]) {
      const map = native(`wfc generate '${path}' --size ${size.join("x")} --seed ${seed}`);
      expect(map).toMatch(/^\{/);
      expect(ours(() => model.generate({ size, seed }))).toBe(map);
    }

    shell(`wfc generate '${path}' --size ${size.join("x")} --seed 1 -o out.png`, project);
    const [picture] = model.generate({ size, seed: 1 }).files("out.png");
    expect(readFileSync(join(project, "out.png")).equals(picture.bytes)).toBe(true);

    // Rules that count or join cells cannot hold in a world, and both must then say the same.
    const bound = !isFlat ? { z: 5 } : name === "terrain.toml" ? { y: 24 } : {};
    const flags = Object.entries(bound).map(([axis, length]) => `--bound ${axis}=${length}`);
    const world = `wfc world '${path}' --seed 7 ${flags}`;
    const refusal = ours(() => model.world({ seed: 7, bound }).window([0, 0], [8, 8]));
    if (!refusal.startsWith("{")) return expect(refusal).toBe(native(`${world} --size 8x8`));
    const endless = model.world({ seed: 7, bound });
    for (const column of [0, -3, 2 ** 40]) {
      const chunk = endless.chunk([column, 0]);
      const place = `--at=${column * endless.chunkSize[0]},0 --size ${chunk.size.join("x")}`;
      expect(ours(() => chunk)).toBe(native(`${world} ${place}`));
    }
  });
}

test("errors have a kind, a place and the cells to blame", () => {
  const thrown = (work: () => unknown) => {
    try {
      return work();
    } catch (error) {
      expect(error).toBeInstanceOf(wfc.WfcError);
      return { ...(error as Error), message: (error as Error).message };
    }
  };
  expect(thrown(() => wfc.Model.load("a.toml", { "a.toml": "\n[[tile" }))).toMatchObject({
    kind: "syntax",
    file: "a.toml",
    line: 2,
  });
  const text = '[[tile]]\nname = "a"\nedges = "a"\n[[tile]]\nname = "b"\nedges = "b"';
  const model = wfc.Model.load("a.toml", { "a.toml": text });
  const clash = thrown(() =>
    model.generate({
      size: [4, 4],
      pins: [
        [[0, 0], "a"],
        [[1, 0], "b"],
      ],
    }),
  );
  expect(clash).toMatchObject({
    cells: expect.arrayContaining([
      [0, 0, 0],
      [1, 0, 0],
    ]),
  });
  expect(thrown(() => model.generate({ size: [4, 4], seed: NaN }))).toMatchObject({
    kind: "invalid",
  });
  expect(thrown(() => model.generate({ size: [60_000, 60_000] }))).toMatchObject({
    kind: "too_large",
  });
  expect(model.generate({ size: [4, 4] }).seed).not.toBe(model.generate({ size: [4, 4] }).seed);
});

test("the manual's samples pass the type checker, and run in Node", () => {
  const manual = readFileSync(inRepository("docs/web.md"), "utf8");
  const samples = [...manual.matchAll(/```ts\n(.*?)```/gs)].map(([, sample]) => sample);
  expect(samples.length).toBeGreaterThan(0);
  writeFileSync(join(project, "sample.ts"), samples.join(""));
  const compiler = inRepository("crates/wfc-web/node_modules/.bin/tsc");
  shell(
    `'${compiler}' --strict --target es2022 --module nodenext sample.ts >&2 && node sample.js`,
    project,
  );
});

test("bundled, it gives the same map in a page and in a worker", async ({ page }) => {
  const script = `import { init, Model } from "wfc-kit";
    export const cells = init().then(() => Model.read("/rules/coast.toml"))
      .then((model) => [...model.generate({ size: [20, 10], seed: 5 }).cells]);`;
  const files = {
    "cells.js": script,
    "worker.js": 'import { cells } from "./cells.js"; cells.then((made) => postMessage(made));',
    "index.html": `<script type="module">import { cells } from "./cells.js";
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      const sent = new Promise((resolve) => worker.onmessage = ({ data }) => resolve(data));
      window.both = Promise.all([cells, sent]);</script>`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  await build({ root: project, logLevel: "silent" });
  cpSync(join(project, "rules"), join(project, "dist/rules"), { recursive: true });
  const server = await preview({ root: project, logLevel: "silent" });
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    const model = await wfc.Model.read(join(project, "rules/coast.toml"));
    const cells = [...model.generate({ size: [20, 10], seed: 5 }).cells];
    expect(await page.evaluate("window.both")).toEqual([cells, cells]);
  } finally {
    await server.close();
  }
});
