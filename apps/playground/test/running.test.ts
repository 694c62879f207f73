import { expect, test } from "vitest";
import { choose, count, openTab, page, paste, press, textOf, usePage } from "./support/page.js";

usePage();

const fragment = (body: string) => `#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform Settings { uint mode; float gain; };
void main() {
${body}
}`;

/** The pixel at a share of each canvas's width and height. */
const pixelsAt = (x: number, y: number) =>
  page
    .locator("#picture canvas")
    .evaluateAll(
      (canvases, [x, y]) =>
        canvases.map((canvas) => [
          ...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data,
        ]),
      [x, y],
    );

test("a verdict marks the lines that no run reached, and only those", async () => {
  const rare = "    colour = sin(colour * gain) + cos(colour.yxwz / gain);";
  // No square is 2 modulo 2^32.
  await paste(fragment(`  colour = vec4(uv, 0, 1);\n  if (mode * mode == 2u)\n${rare}`));
  await openTab("Check");
  expect(await textOf("#verdict h3")).toBe("No verdict");
  expect(await page.locator("#checked-source .unreached").allTextContents()).toEqual([rare]);
  expect((await page.locator("#checked-code .unreached").allTextContents()).join()).toContain("Sin");

  await paste(fragment(`  colour = vec4(uv, 0, 1);\n  if (mode == 2u)\n${rare}`));
  await openTab("Check");
  expect([await textOf("#verdict h3"), await count("#check .unreached")]).toEqual(["No difference found", 0]);
});

test("a fragment shader is drawn before and after, and again on other inputs", async () => {
  await paste(fragment("  colour = vec4(step(0.5, uv.x), step(0.5, uv.y), fract(gain * 7.0), 1);"));
  await openTab("Picture");
  expect(await textOf("#picture p")).toBe("All 9,216 pixels agree");
  const [before, after] = await pixelsAt(0.75, 0.25);
  expect([before.slice(0, 2), after]).toEqual([[255, 0], before]);
  await press("r");
  expect((await pixelsAt(0.75, 0.25))[0][2]).not.toBe(before[2]);
});

test("a module with no fragment shader says so in place of a picture", async () => {
  await choose("Example", "histogram.spv");
  await openTab("Picture");
  expect(await textOf("#picture p")).toContain("Only a fragment shader");
  expect(await page.isVisible("#picture canvas >> nth=0")).toBe(false);
});
