import { defineConfig } from "@playwright/test";
import { launchOptions } from "./test/chromium.js";

const PORT = 4719;

export default defineConfig({
  testDir: "test",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${PORT}`,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
  webServer: { command: `npx vite preview playground --port ${PORT} --strictPort`, port: PORT },
});
