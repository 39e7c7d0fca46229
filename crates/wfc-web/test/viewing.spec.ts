/** Watching a solve, roaming a world, and smaller screens. */

import { expect, test } from "./playground";

test("a solve can be stepped, scrubbed and played to the map", async ({ app, page }) => {
  const map = await app.pixels();
  await app.button("Watch").click();
  await app.button("Rewind").click();
  await expect(app.summary).toContainText(" 0% decided");
  const start = await app.pixels();
  await app.button("Step").click();
  await expect.poll(() => app.pixels()).not.toBe(start);

  await page.getByLabel("Cells decided").fill("0.5");
  await expect(app.summary).toContainText(" 50% decided");
  await app.photograph("watch");
  await page.getByLabel("Cells decided").fill("0.9");
  await app.button("Play").click();
  await expect(app.summary).toContainText("100% decided");
  expect(await app.pixels()).toBe(map);
});

test("a world can be panned and zoomed, and is the same on return", async ({ app, page }) => {
  await app.button("World").click();
  const [home, place] = [await app.pixels(), await app.summary.textContent()];
  await app.photograph("world");
  await app.drag([0.9, 0.5], [0.1, 0.5]);
  await expect(app.summary).not.toHaveText(place ?? "");
  expect(await app.pixels()).not.toBe(home);
  await app.drag([0.1, 0.5], [0.9, 0.5]);
  expect(await app.pixels()).toBe(home);

  await app.canvas.hover();
  await page.mouse.wheel(0, 500);
  await expect.poll(() => app.pixels()).not.toBe(home);
  await app.photograph("world-far");
});

test("hexagons, cubes, side views and pictures make worlds too", async ({ app }) => {
  for (const name of ["island.toml", "castle.toml", "terrain.toml", "lagoon.png"]) {
    await app.open(name);
    await app.button("World").click();
    await app.settled();
    await expect(app.summary, name).toContainText("Endless");
    await app.photograph(name);
    await app.button("Map").click();
  }
});

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 820, height: 1100 }, hasTouch: true, colorScheme: "dark" });

  test("every panel is in view either way up, and a finger paints", async ({ app, page }) => {
    for (const [width, height] of [
      [820, 1100],
      [1080, 760],
    ]) {
      await page.setViewportSize({ width, height });
      for (const panel of await page.locator(".panel").all())
        await expect(panel).toBeInViewport({ ratio: 1 });
      await app.photograph(`tablet-${width}`);
    }
    await app.button("Pin").tap();
    await app.canvas.tap();
    await expect(app.editor).toContainText("[[pin]]");
  });
});
