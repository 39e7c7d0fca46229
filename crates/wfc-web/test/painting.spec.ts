/** The tools, by pointer and by keyboard. */

import { countOf, expect, type Playground, SHORE, test } from "./playground";

async function choose(app: Playground, tool: string, brush: string) {
  await app.button(tool).click();
  await app.page.getByLabel("Paint with", { exact: true }).selectOption(brush);
}

const pinsIn = (text: string) =>
  [...text.matchAll(/at = (\[.*\])/g)].map(([, at]) => JSON.parse(at) as number[]);

test("a stroke of pins goes in the text, and is erased or undone as one", async ({ app }) => {
  await app.write(SHORE);
  await choose(app, "Pin", "grass");
  await app.drag([0.3, 0.4], [0.6, 0.4]);
  const [pins, rows] = [pinsIn(await app.text()), await app.rows()];
  expect(pins.length).toBeGreaterThan(10);
  expect(pins.map(([x, y]) => rows[y][x])).toEqual(pins.map(() => "grass"));

  await app.button("Erase").click();
  await app.drag([0.2, 0.4], [0.7, 0.4]);
  expect(await app.text()).toBe(SHORE);
  await app.button("Undo").click();
  expect(pinsIn(await app.text())).toEqual(pins);
  await app.page.keyboard.press("ControlOrMeta+z");
  expect(await app.text()).toBe(SHORE);
  await app.button("Redo").click();
  expect(pinsIn(await app.text())).toEqual(pins);
});

test("the map follows a painted guide, until it is erased", async ({ app }) => {
  await app.write(SHORE);
  await choose(app, "Guide", "sea");
  await app.drag([0.1, 0.5], [0.9, 0.5]);
  await app.photograph("guide");
  const band = (await app.rows()).slice(17, 19).map((row) => row.slice(8, 40));
  expect(countOf(band, "sea")).toBeGreaterThan(0.9 * 64);

  await app.button("Erase").click();
  await app.drag([0.1, 0.5], [0.9, 0.5]);
  expect(await app.text()).toBe(SHORE);
});

test("a roll changes its region and nothing else", async ({ app }) => {
  const before = await app.rows();
  await app.button("Roll a region").click();
  await app.drag([0.1, 0.3], [0.45, 0.7]);
  const after = await app.rows();
  expect(after).not.toEqual(before);
  expect(after.map((row) => row.slice(24))).toEqual(before.map((row) => row.slice(24)));
  await app.button("Undo").click();
  expect(await app.rows()).toEqual(before);
});

test("by keyboard alone, pins that clash show the cells to blame", async ({ app, page }) => {
  await app.write(SHORE);
  await app.canvas.focus();
  for (const key of ["p", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByLabel("Cell", { exact: true })).toHaveText("24, 18: sea");
  await page.getByLabel("Paint with", { exact: true }).press("End");
  await app.canvas.focus();
  for (const key of ["ArrowRight", "Enter", "Shift+ArrowDown"]) await page.keyboard.press(key);
  await expect(page.getByRole("alert")).toContainText(/The cells to blame.*cannot both hold/s);
  await app.photograph("blame");

  // The two cells lie just right of the middle, and below it.
  const redAt = (cell: number) =>
    app.canvas.evaluate((canvas: HTMLCanvasElement, cell) => {
      const side = (canvas.width - 32) / 48;
      const [x, y] = [canvas.width / 2 + (cell - 23.5) * side, canvas.height / 2 + side / 2];
      const [red = 0, green = 0] = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [];
      return red > green + 50;
    }, cell);
  expect(await Promise.all([23, 24, 25, 26].map(redAt))).toEqual([false, true, true, false]);
});

for (const [name, brush] of [
  ["island.toml", "forest"],
  ["castle.toml", "oak"],
]) {
  test(`a pin lands on the cell under the pointer in ${name}`, async ({ app, page }) => {
    await app.open(name);
    await choose(app, "Pin", brush);
    await app.drag([0.55, 0.55]);
    await app.photograph("pin");
    const [at] = pinsIn(await app.text());
    await expect(page.getByLabel("Cell", { exact: true })).toHaveText(`${at.join(", ")}: ${brush}`);
  });
}
