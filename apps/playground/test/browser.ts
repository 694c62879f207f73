import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { build, preview } from "vite";
import { provideTools } from "../../../conformance/support/tools.js";

const root = join(import.meta.dirname, "..");

/** Builds the page, serves it from a subfolder on the loopback address, and starts the chromium on PATH. */
export async function startBrowser() {
  provideTools(["chromium"]);
  const outDir = mkdtempSync(join(tmpdir(), "spirvana-playground-"));
  await build({ root, logLevel: "error", build: { outDir, emptyOutDir: true } });
  const server = await preview({
    root,
    base: "/playground/",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return {
    browser,
    address: server.resolvedUrls?.local[0] as string,
    async stop() {
      await browser.close();
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

/** Waits until no worker has anything in hand. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => !document.querySelector("[aria-busy=true]") && document.querySelector("#status[data-tone]"),
  );
}

/** Drops a file on the page, and waits for all that follows. */
export async function drop(page: Page, name: string, contents: string | Uint8Array): Promise<void> {
  await page.evaluate(
    async ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
      document.querySelector("#status")?.removeAttribute("data-tone");
      document.querySelector("main")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, Buffer.from(contents).toString("base64")] as const,
  );
  await settled(page);
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}
