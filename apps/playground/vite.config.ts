import { defaultClientConditions, defineConfig, type Plugin } from "vite";
import { glslangFactory } from "./build/glslang.ts";
import { ruleList } from "./build/rule-list.ts";

export default defineConfig({
  // The page works from any folder of any static host.
  base: "./",
  resolve: { conditions: ["@spirvana/source", ...defaultClientConditions] },
  plugins: [glslangFactory(), ruleList()],
  optimizeDeps: { exclude: ["@webgpu/glslang"] },
  worker: { format: "es", plugins: (): Plugin[] => [glslangFactory()] },
  build: {
    chunkSizeWarningLimit: 1500,
    license: { fileName: "licenses.md" },
    rolldownOptions: { input: ["index.html", "rules.html"] },
  },
});
