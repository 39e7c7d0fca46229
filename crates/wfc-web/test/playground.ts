/** The playground, as a person uses it. */

import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export class Playground {
  constructor(readonly page: Page) {}

  get canvas() {
    return this.page.locator(".stage canvas");
  }

  get summary() {
    return this.page.locator(".summary");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Rules" });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits until the stage shows the work as it now is. */
  async settled() {
    await expect(this.summary).toHaveAttribute("aria-busy", "false");
  }

  async open(name: string) {
    await this.button("Open").click();
    await this.page.locator(".card", { has: this.page.getByText(name, { exact: true }) }).click();
    await this.settled();
  }

  async pick(files: string[] | { name: string; mimeType: string; buffer: Buffer }[]) {
    await this.button("Open").click();
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Choose files").click();
    await (await chooser).setFiles(files);
  }

  /** Drops a file on the editor. A number stands for that many bytes. */
  async drop(name: string, contents: string | Buffer | number) {
    const given = typeof contents === "number" ? contents : [...Buffer.from(contents)];
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, given }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(given as number[])], name));
        return transfer;
      },
      { name, given },
    );
    await this.editor.dispatchEvent("drop", { dataTransfer });
  }

  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.settled();
  }

  /** All of the text, of which the editor shows only what is in view. */
  async text() {
    await this.editor.press("ControlOrMeta+a");
    await this.editor.press("ControlOrMeta+c");
    return this.clipboard();
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async set(label: string, value: number) {
    await this.page.getByLabel(label, { exact: true }).fill(String(value));
    await this.page.getByLabel(label, { exact: true }).press("Enter");
  }

  /** Drags between two places, given as fractions of the stage. */
  async drag(from: [number, number], to = from) {
    const box = await this.canvas.boundingBox();
    if (!box) throw new Error("the stage is not shown");
    const place = ([x, y]: [number, number]) =>
      [box.x + x * box.width, box.y + y * box.height] as const;
    await this.page.mouse.move(...place(from));
    await this.page.mouse.down();
    await this.page.mouse.move(...place(to), { steps: 4 });
    await this.page.mouse.up();
    await this.settled();
  }

  /** A hash of the stage's pixels, without the cursor. */
  async pixels() {
    await this.page.mouse.move(0, 0);
    await this.settled();
    return this.canvas.evaluate((canvas: HTMLCanvasElement) => {
      const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(image?.data.buffer ?? []).reduce(
        (hash, pixel) => (Math.imul(hash, 31) + pixel) | 0,
        0,
      );
    });
  }

  /** Clicks a button of the export dialog, and returns the file that it gives. */
  async download(label: string) {
    await this.button("Export").click();
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(label).click(),
    ]);
    await this.button("Close").click();
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async copied(what: "command" | "link") {
    await this.button("Export").click();
    await this.button(`Copy ${what}`).click();
    await this.button("Close").click();
    return this.clipboard();
  }

  /** The names in the map, by row. */
  async rows() {
    const csv = (await this.download(".csv")).bytes.toString();
    return csv
      .trim()
      .split("\n")
      .map((row) => row.split(","));
  }

  /** Saves a screenshot among the test's results, for a person to look at. */
  async photograph(name: string) {
    await this.page.screenshot({ path: base.info().outputPath(`${name}.png`) });
  }
}

/** Every test starts on a fresh page, which must throw nothing and ask no other host for anything. */
export const test = base.extend<{ app: Playground }>({
  app: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(baseURL ?? ""))
        faults.push(request.url());
    });
    const app = new Playground(page);
    await page.goto("/");
    await app.settled();
    await use(app);
    expect(faults).toEqual([]);
  },
});

/** Three tiles in a chain, so that sea never touches grass. */
export const SHORE = `[[tile]]
name = "sea"
colour = "#3f9bcb"

[[tile]]
name = "sand"
colour = "#e9cf8b"

[[tile]]
name = "grass"
colour = "#7cbb4f"

[[allow]]
tile = "sand"
all = ["sea", "sand", "grass"]

[[allow]]
tile = "sea"
all = "sea"

[[allow]]
tile = "grass"
all = "grass"
`;

export const countOf = (rows: string[][], name: string) =>
  rows.flat().filter((each) => each === name).length;
