/** The text, and the sliders that write to it. */

import { countOf, expect, SHORE, test } from "./playground";

test("the map follows the text, and an error stands at its line", async ({ app, page }) => {
  await app.write(SHORE);
  const shore = await app.pixels();
  await app.write(SHORE.replace("#3f9bcb", "#ff00ff"));
  expect(await app.pixels()).not.toBe(shore);

  await app.write(SHORE.replace('all = "sea"', 'all = "see"'));
  await expect(page.getByRole("alert")).toContainText(/coast\.toml:19: .*did you mean "sea"/);
  await expect(page.locator(".cm-lintRange-error").last()).toContainText("see");
  await app.photograph("error");

  await app.write(SHORE);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  expect(await app.pixels()).toBe(shore);
});

test("what check finds stands beside its tile", async ({ app, page }) => {
  await app.write(`${SHORE}\n[[tile]]\nname = "pier"\n`);
  await expect(page.locator(".tiles li", { hasText: "pier" })).toContainText(
    "pier has no neighbour to its north",
  );
  await expect(page.locator(".tiles li").first().locator(".finding")).toHaveCount(0);
  await expect(page.locator(".cm-lintRange-warning")).toContainText("pier");
  await app.photograph("findings");
});

test("a weight's slider and the text follow each other", async ({ app, page }) => {
  await app.write(SHORE);
  const [slider, before] = [page.getByLabel("Weight of sea"), countOf(await app.rows(), "sea")];
  await slider.fill("1");
  expect(await app.text()).toBe(SHORE.replace('"#3f9bcb"', '"#3f9bcb"\nweight = 10'));
  expect(countOf(await app.rows(), "sea")).toBeGreaterThan(1.5 * before);

  await app.write(SHORE.replace('"#3f9bcb"', '"#3f9bcb"\nweight = 0.1 # rare'));
  await expect(slider).toHaveValue("-1");
  await slider.fill("0");
  expect(await app.text()).toContain("weight = 1 # rare");
});

test("a tile from another file gets a factor", async ({ app, page }) => {
  await app.open("pipes.xml");
  const before = await app.pixels();
  await page
    .getByLabel(/^Weight of/)
    .first()
    .fill("1");
  await expect(app.editor).toContainText(/\[\[weight\]\].*factor = 10/);
  expect(await app.pixels()).not.toBe(before);
  await expect(app.summary).toContainText("solved in");
});

test("a share and its clump have sliders, and the share reached is the map's", async ({
  app,
  page,
}) => {
  await app.write(SHORE);
  await page.getByLabel("Add a share").selectOption("sea");
  await page.getByLabel("Share of sea", { exact: true }).fill("60");
  await page.getByLabel("Clump of sea").fill("12");
  expect(await app.text()).toContain('[[share]]\ntile = "sea"\npercent = 60\nclump = 12\n');

  const rows = await app.rows();
  const percent = Math.round((100 * countOf(rows, "sea")) / rows.flat().length);
  await expect(page.locator(".reached")).toHaveText(`${percent}%`);
  expect(Math.abs(percent - 60)).toBeLessThan(6);
  await app.photograph("share");

  await app.button("Remove the share of sea").click();
  expect(await app.text()).toBe(SHORE);
});

test("a long solve leaves the page alive, and can be stopped", async ({ app, page }) => {
  await app.open("lagoon.png");
  await app.set("Width", 400);
  await app.set("Height", 400);
  await app.editor.press("ControlOrMeta+End");
  // A map is never exactly like its example, so every one of these passes is spent on trying.
  await page.keyboard.insertText("[refine]\npasses = 10000");
  await expect(app.button("Stop")).toBeVisible();
  await app.button("Stop").click();
  await expect(page.getByText("Stopped")).toBeVisible();

  await app.button("Solve again").click();
  await expect(app.button("Stop")).toBeVisible();
  await app.write(SHORE);
  await expect(app.summary).toContainText("400 × 400, solved in");
});
