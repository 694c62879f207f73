import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, inject } from "vitest";

export const address: string = inject("address");
export let page: Page;
/** The addresses that the page has asked for. */
export let requests: string[];

/** Gives each test of a file the page as a new visitor finds it. It must throw nothing, and ask no other host. */
export function usePage(): void {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
  });
  afterAll(() => browser?.close());
  beforeEach(async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 1360, height: 800 }, permissions });
    context.setDefaultTimeout(60_000);
    const errors: string[] = [];
    requests = [];
    context.on("weberror", (event) => errors.push(event.error().message));
    context.on("request", (request) => requests.push(request.url()));
    page = await context.newPage();
    await page.goto(address);
    await settled();
    return async () => {
      await context.close();
      expect([...errors, ...requests.filter((url) => !url.startsWith(address))]).toEqual([]);
    };
  });
}

/** Waits until nothing is under way. */
export async function settled(on: Page = page): Promise<void> {
  await on.waitForFunction(
    () =>
      !document.querySelector("[aria-busy=true]") &&
      document.querySelector("#status[data-tone]:not([data-tone=plain])"),
  );
}

export const textOf = (selector: string) => page.locator(selector).textContent();
export const count = (selector: string) => page.locator(selector).count();

/** Drops a file on the page. Gives whether Download was on offer straight afterwards. */
export function startDrop(name: string, contents: string | Uint8Array): Promise<boolean> {
  return page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
      document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      return !document.querySelector("#download").disabled;
    },
    [name, Buffer.from(contents).toString("base64")],
  );
}

export async function drop(name: string, contents: string | Uint8Array): Promise<void> {
  await startDrop(name, contents);
  await settled();
}

export async function click(selector: string): Promise<void> {
  await page.locator(selector).first().click();
  await settled();
}

export async function press(...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
  await settled();
}

export const openTab = (name: string) => click(`[role=tab]:text-is("${name}")`);

export async function choose(label: string, option: string): Promise<void> {
  await page.getByRole("combobox", { name: label }).selectOption({ label: option });
  await settled();
}

export async function paste(text: string): Promise<void> {
  await openTab("Input");
  await page.focus("#input .cm-content");
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await press("ControlOrMeta+a", "ControlOrMeta+v");
}

export async function downloaded(start = () => page.click("#download")) {
  const [file] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: file.suggestedFilename(), binary: new Uint8Array(readFileSync(await file.path())) };
}
