import { resolve } from "node:path";
import { defineConfig } from "vite";
import { GLUE } from "../scripts/setup/wasm.mjs";

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses, so that the site works from any subfolder.
  base: "./",
  resolve: {
    // The worker loads a project with the command line's own code, which needs these.
    alias: {
      "#glue": resolve(import.meta.dirname, "..", GLUE),
      "#platform": resolve(import.meta.dirname, "src/checker/platform.ts"),
      "node:path": "pathe",
    },
  },
  worker: { format: "es" },
  build: {
    // The first versions with light-dark(), which the themes switch at run time and so must not be compiled away.
    target: ["chrome123", "firefox125", "safari17.5"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 800,
  },
});
