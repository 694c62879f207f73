import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview } from "vite";
import type { TestProject } from "vitest/node";
import { provideTools } from "../../../../conformance/support/tools.js";

/** Installs chromium if it is missing, builds the page, and serves it from a subfolder on the loopback address. */
export default async function serve(project: TestProject) {
  provideTools(["chromium"]);
  const root = join(import.meta.dirname, "../..");
  const outDir = mkdtempSync(join(tmpdir(), "spirvana-playground-"));
  await build({ root, logLevel: "error", build: { outDir, emptyOutDir: true } });
  const server = await preview({
    root,
    base: "/playground/",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  project.provide("address", server.resolvedUrls?.local[0]);
  return async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  };
}
