import { defaultClientConditions, defineConfig } from "vite";

export default defineConfig({
  // The page works from any folder of any static host.
  base: "./",
  resolve: { conditions: ["@spirvana/source", ...defaultClientConditions] },
  // Vite's scan does not enter workers, and a dependency found late reloads the page.
  optimizeDeps: { include: ["@dagrejs/dagre"] },
  worker: { format: "es" },
  build: { license: { fileName: "licenses.md" } },
});
