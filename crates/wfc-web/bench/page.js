// Times the built playground in Chromium: from a key to the frame that shows its map, and the
// frames of a steady pan across a world.

import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../test/chromium.js";

const root = fileURLToPath(new URL("../playground", import.meta.url));
const server = await preview({ root, logLevel: "silent" });
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const settled = () => page.locator('.summary[aria-busy="false"]').waitFor();

await page.goto(server.resolvedUrls.local[0]);
for (const side of ["Width", "Height"]) {
  await page.getByLabel(side).fill("64");
  await page.getByLabel(side).press("Enter");
}
await page.getByText("weight = ").first().click();
await page.keyboard.press("End");
await settled();

const edits = [];
for (let edit = 0; edit < 30; edit++) {
  await page.evaluate(timeNextKey);
  await page.keyboard.press(edit % 2 ? "Backspace" : String(1 + (edit % 9)));
  edits.push(await page.evaluate(() => window.timed));
}
edits.sort((one, other) => one - other);

await page.getByRole("button", { name: "World" }).click();
await settled();
await page.locator(".stage canvas").hover();
await page.mouse.down();
const frames = await page.evaluate(pan);

console.log(
  JSON.stringify({
    edit_median: edits[edits.length >> 1],
    edit_worst: edits.at(-1),
    frames_a_second: (1000 * frames.length) / frames.reduce((sum, each) => sum + each),
    longest_frame: Math.max(...frames),
  }),
);
await browser.close();
await server.close();

/** In the page: the time from the next key until the frame with the new map has been drawn. */
function timeNextKey() {
  window.timed = new Promise((resolve) => {
    let pressed;
    addEventListener(
      "keydown",
      (event) => {
        pressed = event.timeStamp;
      },
      { once: true, capture: true },
    );
    const summary = document.querySelector(".summary");
    const watcher = new MutationObserver(() => {
      if (summary.ariaBusy === "true") return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    watcher.observe(summary, { attributeFilter: ["aria-busy"] });
  });
}

/** In the page: drags the world 12 pixels in each of 300 frames, and returns their lengths. */
async function pan() {
  const [canvas, lengths] = [document.querySelector(".stage canvas"), []];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 300; frame++) {
    const place = { pointerId: 1, clientX: 700 - 12 * frame, clientY: 450 - 3 * frame };
    canvas.dispatchEvent(new PointerEvent("pointermove", place));
    const now = await new Promise(requestAnimationFrame);
    lengths.push(now - last);
    last = now;
  }
  return lengths;
}
