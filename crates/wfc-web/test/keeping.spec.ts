/** Downloads, commands, links, and work that outlasts the page. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { shell } from "./native";
import { expect, Playground, SHORE, test } from "./playground";

/** Unpacks the rules and art, runs the copied command there, and returns its picture. */
async function pictureOfCommand(app: Playground) {
  const folder = test.info().outputPath("unpacked");
  for (const [name, bytes] of Object.entries(
    unzipSync((await app.download("Rules and art")).bytes),
  )) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  shell(await app.copied("command"), folder);
  return readFileSync(join(folder, "coast-map.png"));
}

async function paintAndRoll(app: Playground) {
  for (const [tool, y] of [
    ["Guide", 0.3],
    ["Pin", 0.7],
  ] as const) {
    await app.button(tool).click();
    await app.drag([0.5, y]);
  }
  await app.button("Roll a region").click();
  await app.drag([0.1, 0.3], [0.4, 0.6]);
}

test("every format can be downloaded, or says why not", async ({ app, page }) => {
  await app.set("Width", 12);
  await app.button("Export").click();
  await app.button(".vox").click();
  await expect(page.getByRole("alert")).toContainText("made of cubes");
  await app.photograph("export");
  await app.button(".ldtk").click();
  await expect(page.getByRole("alert")).toContainText("needs rules from its project");
  const formats = await page.getByRole("button", { name: /^\.\w+$/ }).allTextContents();
  expect(formats).toEqual(expect.arrayContaining([".png", ".gif", ".json", ".csv", ".tmx"]));
  await app.button("Close").click();

  for (const format of formats.filter((format) => ![".vox", ".ldtk"].includes(format))) {
    const { name, bytes } = await app.download(format);
    const files = name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes };
    expect(files[`coast-map${format}`].length, format).toBeGreaterThan(500);
  }
  await app.open("castle.toml");
  expect((await app.download(".vox")).bytes.subarray(0, 4).toString()).toBe("VOX ");
});

test("the copied command makes the picture of a map, and of a world", async ({ app }) => {
  await paintAndRoll(app);
  expect((await pictureOfCommand(app)).equals((await app.download(".png")).bytes)).toBe(true);
  await app.open("coast.toml");
  await app.button("World").click();
  await app.settled();
  await app.drag([0.2, 0.2], [0.9, 0.9]);
  expect(await app.copied("command")).toMatch(/^wfc world .*--at=-/);
  expect((await pictureOfCommand(app)).equals((await app.download(".png")).bytes)).toBe(true);
});

test("a link shows someone else the same map", async ({ app, page, browser }) => {
  await paintAndRoll(app);
  const other = new Playground(await browser.newPage());
  await other.page.goto(await app.copied("link"));
  expect(await other.rows()).toEqual(await app.rows());

  const before = await app.pixels();
  await page.goto((await app.copied("link")).slice(0, -200));
  await expect(page.getByRole("alert")).toContainText("cut short");
  expect(await app.pixels()).toBe(before);
});

test("work is there after a reload, and after opening other rules", async ({ app, page }) => {
  await app.drop("shore.toml", SHORE);
  await expect(page.getByRole("heading", { name: "shore.toml" })).toBeVisible();
  await app.set("Seed", 99);
  await app.settled();
  await paintAndRoll(app);
  const rows = await app.rows();
  await page.reload();
  expect(await app.rows()).toEqual(rows);

  await app.open("island.toml");
  await page.reload();
  await app.button("Open").click();
  await app.button(/^shore/).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await app.rows()).toEqual(rows);
});
