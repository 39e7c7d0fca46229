import { defineConfig } from "vite";

export default defineConfig({
  // Relative, so that the site works in any folder of any host.
  base: "./",
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 1000, emptyOutDir: true },
});
