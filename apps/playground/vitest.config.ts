import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  ssr: { resolve: { conditions: ["@spirvana/source"] } },
  test: { testTimeout: 180_000, hookTimeout: 600_000 },
});
