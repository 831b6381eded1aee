import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  // Relative addresses, so that the site works from any subfolder.
  base: "./",
  worker: { format: "es" },
  build: {
    // The first versions with light-dark(), which the themes switch at run time and so must not be compiled away.
    target: ["chrome123", "firefox125", "safari17.5"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 800,
  },
});
