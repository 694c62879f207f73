import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["@spirvana/source"] } },
  test: { include: ["packages/*/test/**/*.test.ts"], isolate: false, maxWorkers: "100%", testTimeout: 120_000 },
});
