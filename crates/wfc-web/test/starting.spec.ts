/** The gallery, and people's own files. */

import { readdirSync, readFileSync } from "node:fs";
import { inRepository } from "./native";
import { expect, SHORE, test } from "./playground";

const example = (name: string) => inRepository(`examples/${name}`);

test("each set of the gallery gives a map of its own", async ({ app, page }) => {
  await app.button("Open").click();
  await expect(page.locator(".card canvas:not([width])")).toHaveCount(0, { timeout: 60_000 });
  await app.photograph("gallery");
  const names = await page.locator(".card strong").allTextContents();
  expect(names).toEqual(
    expect.arrayContaining(["island.toml", "castle.toml", "pipes.xml", "lagoon.png"]),
  );
  await app.button("Close").click();

  const pictures = new Set();
  for (const name of names) {
    await app.open(name);
    await expect(app.summary, name).toContainText("solved in");
    pictures.add(await app.pixels());
    await app.photograph(name);
  }
  expect(pictures.size).toBe(names.length);
});

test("rules that are picked with their art look as they do in the gallery", async ({
  app,
  page,
}) => {
  await app.open("island.toml");
  const picture = await app.download(".png");
  const art = readdirSync(example("island")).map((name) => example(`island/${name}`));
  await app.pick([...art, example("island.toml")]);
  await expect(page.getByRole("dialog")).toBeHidden();
  for (const [label, value] of Object.entries({ Width: 28, Height: 24, Seed: 7 }))
    await app.set(label, value);
  expect((await app.download(".png")).bytes.equals(picture.bytes)).toBe(true);
});

test("art that is missing is asked for, and can be dropped later", async ({ app, page }) => {
  await app.drop("one.toml", '[[tile]]\nname = "sea"\nedges = "sea"\nimage = "art/sea.png"\n');
  await expect(page.getByRole("alert")).toContainText("art/sea.png");
  await app.drop("sea.png", readFileSync(example("coast/sea.png")));
  await expect(app.summary).toContainText("solved in");
  await expect(page.getByRole("heading", { name: "one.toml" })).toBeVisible();
});

test("a picture, and a Tiled map in a zip, are examples to learn from", async ({ app, page }) => {
  const tiled = await app.download(".tmx");
  await app.drop(tiled.name, tiled.bytes);
  await expect(app.editor).toContainText('from = "coast-map.tmx"');
  await expect(app.summary).toContainText("40 × 30, solved in");

  await app.drop("my pond.png", readFileSync(example("lagoon.png")));
  await expect(page.getByRole("heading", { name: "my pond.toml" })).toBeVisible();
  await app.settled();
  expect((await app.rows())[0][0]).toMatch(/^#[0-9a-f]{6}/);
});

test("a bad or huge file gets the library's message, and the work stays", async ({ app, page }) => {
  await app.write(SHORE);
  const before = await app.pixels();
  const files = [
    ["broken.toml", '[[tile]]\nname = "a"\nwieght = 2', /broken\.toml:3: .*weight/],
    ["broken.png", "not a picture", /broken\.png: /],
    ["notes.doc", "hello", /notes\.doc: rules must be/],
    ["huge.png", 300 << 20, /huge\.png: .*the limit is 256 MiB/],
  ] as const;
  for (const [name, contents, message] of files) {
    await app.drop(name, contents);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  expect(await app.text()).toBe(SHORE);
  expect(await app.pixels()).toBe(before);
});

test("names and messages from a file stay text", async ({ app, page }) => {
  const name = "<img src=x id=injected>";
  await app.drop(
    `${name}.toml`,
    `[[tile]]\nname = "${name}"\nedges = { north = "a", all = "b" }\n`,
  );
  await expect(page.locator(".tiles .finding").first()).toContainText(`${name} has no neighbour`);
  await expect(page.getByRole("alert")).toContainText(name);
  await app.button("Open").click();
  await expect(page.locator(".works")).toContainText(name);
  await expect(page.locator("#injected")).toHaveCount(0);
});
