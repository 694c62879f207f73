import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { binaryOf, shaderText } from "../../../packages/ir/test/shader.js";
import { drop, openTab, settled, startBrowser } from "./browser.js";

const example = (name: string) => readFileSync(join(import.meta.dirname, "../../../examples", name));

let session: Awaited<ReturnType<typeof startBrowser>>;
let page: Page;

beforeAll(async () => {
  session = await startBrowser();
});
afterAll(() => session?.stop());

beforeEach(async () => {
  page = await session.browser.newPage({ viewport: { width: 1360, height: 800 } });
  page.setDefaultTimeout(90_000);
  const mishaps: string[] = [];
  page.on("pageerror", ({ message }) => mishaps.push(message));
  page.on("request", (request) => request.url().startsWith(session.address) || mishaps.push(request.url()));
  await page.goto(session.address);
  await settled(page);
  return async () => {
    await page.close();
    expect(mishaps).toEqual([]);
  };
});

const textOf = (selector: string) => page.locator(selector).textContent();

async function downloaded() {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: file.suggestedFilename(), binary: new Uint8Array(readFileSync(await file.path())) };
}

async function replaceSource(text: string) {
  await openTab(page, "Source");
  await page.click("#source .cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.evaluate(() => document.querySelector("#status")?.removeAttribute("data-tone"));
  await page.keyboard.insertText(text);
  await settled(page);
}

test("opens on an example, and gives the same bytes as the library for each setting", async () => {
  const input = example("lighting.spv");
  expect(await downloaded()).toEqual({ name: "lighting.opt.spv", binary: optimize(input).binary });
  for (const setting of ["-Os", "fast", "Strip names"]) await page.getByLabel(setting, { exact: true }).check();
  await settled(page);
  const { binary } = optimize(input, { flags: ["--strip-debug", "-Os"], float: "fast" });
  expect((await downloaded()).binary).toEqual(binary);
  expect(await textOf("#summary")).toContain(`${binary.length.toLocaleString("en")} bytes`);
});

test("steps through the passes, with a bar for each and their differences marked", async () => {
  const steps = await page.locator("#steps > *").count();
  expect(steps).toBeGreaterThan(3);
  expect(await page.locator("#chart .bar").count()).toBe(steps);
  await page.locator("#steps > *", { hasText: "promote-variables" }).first().click();
  await settled(page);
  expect(await textOf("#changes .sides")).toContain("After promote-variables");
  await page
    .locator(".cm-merge-a .cm-changedLine", { hasText: /OpLoad|OpStore|OpVariable/ })
    .first()
    .waitFor();
  const position = Number(/\d+/.exec(await textOf("#position")));
  await page.keyboard.press("ArrowDown");
  await page.click("#next");
  expect(await textOf("#position")).toBe(`Step ${position + 2} of ${steps - 1}`);
});

test("draws the control flow of the function that is chosen", async () => {
  await openTab(page, "Control flow");
  expect(await page.locator("#after-flow .construct.loop").count()).toBe(1);
  await page.getByLabel("Function before").selectOption({ index: 1 });
  await settled(page);
  expect(await page.locator("#before-flow .block").count()).toBe(1);
});

test("explains the rules of another example, and checks its result", async () => {
  await page.getByLabel("Example").selectOption({ label: "fraction.spvasm" });
  await page.locator("#summary", { hasText: "fraction.spvasm" }).waitFor();
  await openTab(page, "Rules");
  expect(await textOf("#rules")).toMatch(/Fired.*fraction\.frag:6.*Held back.*fraction\.frag:7.*not folded to Fract/);
  await page.click("#check");
  await settled(page);
  expect(await textOf("#status")).toMatch(/^Check: no difference in \d+ runs/);
});

test("optimizes pasted assembly, and points at the line of an error until it is put right", async () => {
  const sound = shaderText({ body: "%sum = OpIAdd %int %one %one\nOpReturn" });
  const line = sound.split("\n").findIndex((text) => text.includes("OpIAdd")) + 1;
  for (const faulty of ["OpIAddd", "OpFAdd"]) {
    await replaceSource(sound.replace("OpIAdd", faulty));
    expect(await textOf("#status")).toMatch(new RegExp(`line ${line}, .*${faulty}`));
    expect(await textOf(".cm-line:has(.cm-lintRange-error)")).toContain(faulty);
    expect(await page.isDisabled("#download")).toBe(true);
  }
  await replaceSource(sound);
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  expect(disassemble((await downloaded()).binary)).not.toContain("OpIAdd");
});

test("takes a file as it was saved: big-endian, or text with a byte-order mark and CRLF", async () => {
  const input = example("histogram.spv");
  await drop(page, "swapped.spv", Buffer.from(input).swap32());
  expect((await downloaded()).binary).toEqual(optimize(input).binary);
  const text = disassemble(input, { rawIds: true });
  await drop(page, "windows.spvasm", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  expect((await downloaded()).binary).toEqual(optimize(assemble(text, { preserveNumericIds: true })).binary);
});

test("says what is wrong with a bad file", async () => {
  await drop(page, "cut.spv", example("histogram.spv").subarray(0, 30));
  expect(await textOf("#status")).toMatch(/cut\.spv.*cut short/);
  expect(await textOf("#summary")).toContain("lighting.spv");
  await drop(page, "invalid.spv", binaryOf({ body: "%sum = OpFAdd %int %one %one\nOpReturn" }));
  expect(await textOf(".cm-line:has(.cm-lintRange-error)")).toContain("OpFAdd");
});

test("shows markup in names as text", async () => {
  const markup = "</title></option><img src=x onerror=document.title=1><b id=injected>";
  const names = `%file = OpString "${markup}"\nOpName %main "${markup}"`;
  const body = "OpLine %file 3 1\n%sum = OpIAdd %int %loaded %zero\nOpStore %out %sum\nOpReturn";
  const globals = "%pointer = OpTypePointer Workgroup %int\n%out = OpVariable %pointer Workgroup";
  await drop(page, `${markup}.spv`, binaryOf({ names, globals, body: `%loaded = OpLoad %int %out\n${body}` }));
  expect(await textOf("#summary")).toContain(markup);
  for (const [tab, panel] of [
    ["Source", "#source"],
    ["Control flow", "#flow"],
    ["Rules", "#rules"],
  ] as const) {
    await openTab(page, tab);
    expect(await textOf(panel)).toContain(markup);
  }
  expect(await page.locator("#injected, img[src=x]").count()).toBe(0);
  expect(await page.title()).toBe("Spirvana playground");
});

test("works on a 1 MB module off the page's thread, and draws only what is in view", async () => {
  const steps = Array.from(
    { length: 16_000 },
    (_, at) =>
      `%a${at} = OpLoad %int %out\n%b${at} = OpIMul %int %a${at} %a${at}\n%c${at} = OpIAdd %int %b${at} %zero\nOpStore %out %c${at}`,
  );
  const globals = "%pointer = OpTypePointer Workgroup %int\n%out = OpVariable %pointer Workgroup";
  const large = binaryOf({ globals, body: `${steps.join("\n")}\nOpReturn` });
  expect(large.length).toBeGreaterThan(1 << 20);

  const dropped = drop(page, "large.spv", large);
  // A frozen page could not open a tab until the work was over.
  await page.waitForSelector("aside[aria-busy=true]");
  const wasBusy = await page.evaluate(() => {
    document.querySelector<HTMLElement>("[aria-controls=source]")?.click();
    return !!document.querySelector("aside[aria-busy=true]") && !document.querySelector("#source[hidden]");
  });
  expect(wasBusy).toBe(true);
  await dropped;
  await openTab(page, "Changes");
  expect(await textOf("#summary")).toContain("large.spv");
  expect(await page.locator(".cm-line").count()).toBeLessThan(2000);
  expect((await downloaded()).binary.length).toBe(optimize(large).binary.length);
});
