import { assemble, decode, disassemble, reflect } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { expect, test } from "vitest";
import { binaryOf, shaderText } from "../../../packages/ir/test/shader.js";
import {
  choose,
  click,
  count,
  downloaded,
  drop,
  openTab,
  page,
  paste,
  press,
  requests,
  settled,
  textOf,
  usePage,
} from "./support/page.js";
import { example, SMALL } from "./support/shaders.js";

usePage();

const underlined = () => page.locator(".cm-line:has(.cm-lintRange-error)").allInnerTexts();
const linked = (side: string) => page.locator(`${side} .linked`).allInnerTexts();

test("opens on an example, and gives the same bytes as the library for each setting", async () => {
  const input = example("lighting.spv");
  expect(await downloaded()).toEqual({ name: "lighting.opt.spv", binary: optimize(input).binary });
  for (const setting of ["-Os", "fast", "Strip debug"]) await page.getByLabel(setting, { exact: true }).check();
  await settled();
  const { binary } = optimize(input, { flags: ["--strip-debug", "-Os"], float: "fast" });
  expect((await downloaded()).binary).toEqual(binary);
  expect(await textOf("#summary")).toContain(`${binary.length.toLocaleString("en")} bytes`);
});

test("points at the line of an error in assembly until it is put right", async () => {
  const named = SMALL.replace("%void =", 'OpName %main "main"\nOpName %sum "sum"\n%void =');
  for (const [sound, faulty] of [
    ["OpIAdd", "OpIAddd"],
    ["OpIAdd", "OpFAdd"],
    ['OpName %main "main"', 'OpName %main "main'],
  ]) {
    await paste(named.replace(sound, faulty));
    const line = named.split("\n").findIndex((text) => text.includes(sound)) + 1;
    expect(await textOf("#status")).toContain(`line ${line}: `);
    expect(await underlined()).toEqual([expect.stringContaining(faulty)]);
    expect(await page.isDisabled("#download")).toBe(true);
  }
  await paste(named);
  expect(await underlined()).toEqual([]);
  expect(disassemble((await downloaded()).binary)).not.toContain("OpIAdd");
});

test("shows the validator's findings at their lines, for the chosen environment", async () => {
  const parts = {
    entry:
      'OpEntryPoint Fragment %main "main"\nOpExecutionMode %main OriginLowerLeft\nOpExecutionMode %main PixelCenterInteger',
  };
  for (const contents of [shaderText(parts), binaryOf(parts)]) {
    await drop("old", contents);
    await openTab("Input");
    await choose("Validate for", "spv1.6");
    expect(await count("#findings li")).toBe(0);
    await choose("Validate for", "vulkan1.3");
    expect(await underlined()).toEqual([expect.stringContaining("LowerLeft"), expect.stringContaining("PixelCenter")]);
    expect(await textOf("#status")).toMatch(/^Optimized.*2 findings/s);
  }
  expect(await textOf("#findings")).toContain("VUID-");
  await click("#findings li:last-child button");
  expect(await textOf(".cm-activeLine")).toContain("PixelCenterInteger");
});

test("compiles GLSL on demand, and links its lines with their instructions", async () => {
  const hasCompiler = () => requests.some((url) => url.endsWith(".wasm"));
  expect(hasCompiler()).toBe(false);
  const glsl = `#version 450
    layout(location = 0) in float x;
    void main() {
      float unused = cos(x);
      float wave = sin(x);
      gl_Position = vec4(wave);
    }`;
  await paste(glsl.replace("sin", "sine"));
  expect(await textOf("#status")).toMatch(/line 5: 'sine'/);
  expect(await underlined()).toEqual([expect.stringContaining("sine")]);
  expect(hasCompiler()).toBe(true);
  await paste(glsl);
  expect(reflect(decode((await downloaded()).binary)).entryPoints[0].stage).toBe("Vertex");

  await openTab("Source");
  await page.hover("#source-text .cm-line:has-text('sin(x)')");
  expect((await linked("#source-code")).join()).toMatch(/Sin/);
  await page.hover("#source-code .cm-line:has-text('OpStore')");
  expect(await linked("#source-text")).toEqual([expect.stringContaining("gl_Position")]);

  await openTab("Input");
  await choose("Stage", "fragment");
  expect(await textOf("#status")).toMatch(/line 6: 'gl_Position'/);
  await drop("shadow.geom", glsl);
  expect(await textOf("#status")).toContain("only vertex, fragment and compute");
});

test("shows the source that a binary carries, and says so if it has none", async () => {
  await openTab("Source");
  expect(await textOf("#source")).toContain("does not carry its source");
  await choose("Example", "signed-modulo.spv");
  expect(await page.locator("#source-text .gone").first().textContent()).toContain("300000000");
  await page.focus("#source-text .cm-content");
  await press(...Array(10).fill("ArrowDown"));
  expect((await linked("#source-code")).join()).toContain("OpStore %color");
});

test("fixes a specialization constant, and names one that cannot hold its value", async () => {
  await choose("ALPHA_TEST", "false");
  const { binary } = optimize(example("lighting.spv"), { specialize: { ALPHA_TEST: false } });
  expect((await downloaded()).binary).toEqual(binary);
  expect(await textOf("#step-1")).toContain("specialize");

  const parts = {
    names: 'OpName %k "COUNT"',
    decorations: "OpDecorate %k SpecId 0",
    globals: "%k = OpSpecConstant %int 4",
  };
  await drop("count.spv", binaryOf(parts));
  expect(await page.getByLabel("COUNT").inputValue()).toBe("");
  await page.getByLabel("COUNT").fill("many");
  await press("Enter");
  expect(await textOf("#status")).toMatch(/COUNT is a 32-bit signed integer, so it cannot be many/);
  await page.getByLabel("COUNT").fill("7");
  await press("Enter");
  expect((await downloaded()).binary).toEqual(optimize(binaryOf(parts), { specialize: { 0: 7 } }).binary);
});

test("takes a file as it was saved: big-endian, or text with a byte-order mark and CRLF", async () => {
  const input = example("histogram.spv");
  await drop("swapped.spv", Buffer.from(input).swap32());
  expect((await downloaded()).binary).toEqual(optimize(input).binary);
  const text = disassemble(input, { rawIds: true });
  await drop("windows.spvasm", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  expect((await downloaded()).binary).toEqual(optimize(assemble(text, { preserveNumericIds: true })).binary);
});

test("shows markup in names as text", async () => {
  const markup = "</title></option><img src=x onerror=document.title=1><b id=injected>";
  const names = `%file = OpString "${markup}"\nOpName %main "${markup}"`;
  const body = "OpLine %file 3 1\n%sum = OpIAdd %int %loaded %zero\nOpStore %out %sum\nOpReturn";
  const globals = "%pointer = OpTypePointer Workgroup %int\n%out = OpVariable %pointer Workgroup";
  await drop(`${markup}.spv`, binaryOf({ names, globals, body: `%loaded = OpLoad %int %out\n${body}` }));
  expect(await textOf("#summary")).toContain(markup);
  for (const [tab, panel] of [
    ["Input", "#input"],
    ["Graph", "#flow"],
    ["Rules", "#rules"],
  ] as const) {
    await openTab(tab);
    expect(await page.textContent(panel)).toContain(markup);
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

  const dropped = drop("large.spv", large);
  // A frozen page could not open a tab until the work was over.
  await page.waitForSelector("aside[aria-busy=true]");
  const wasBusy = await page.evaluate(() => {
    document.querySelector<HTMLElement>("[aria-controls=input]")?.click();
    return !!document.querySelector("aside[aria-busy=true]") && !document.querySelector("#input[hidden]");
  });
  expect(wasBusy).toBe(true);
  await dropped;
  await openTab("Changes");
  expect(await textOf("#summary")).toContain("large.spv");
  expect(await page.locator(".cm-line").count()).toBeLessThan(2000);
  expect((await downloaded()).binary.length).toBe(optimize(large).binary.length);
});
