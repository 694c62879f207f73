import { expect, test } from "vitest";
import { choose, click, count, drop, openTab, page, press, settled, textOf, usePage } from "./support/page.js";
import { SHARED, TALL, textOfShader } from "./support/shaders.js";

usePage();

const step = (pass: string) => `#steps > :has(b:text-is("${pass}"))`;
const marked = (side: string) => page.locator(`.cm-merge-${side} .cm-changedLine`).allInnerTexts();

/** Where a block is within its side of the graph. */
async function placeOf(side: string, selector: string) {
  const frame = await page.locator(`#${side}-flow svg`).boundingBox();
  const box = await page.locator(`#${side}-flow ${selector} rect`).first().boundingBox();
  const [x, y] = [box.x + box.width / 2 - frame.x, box.y - frame.y];
  return { x, y, isInView: x > 0 && x < frame.width && y > 0 && y + box.height < frame.height };
}

const scale = () => page.locator("#after-flow .scene").evaluate((scene) => scene.getCTM().a);

function expectNear(actual, expected) {
  expect(Math.hypot(actual.x - expected.x, actual.y - expected.y)).toBeLessThan(3);
}

test("a step's diff shows only what its pass changed", async () => {
  // The names are not in the writer's order, and the one that goes would hand its spelling to the other.
  const names = 'OpName %b "x"\nOpName %main "main"\nOpName %a "x"\nOpName %out "out"';
  const body = "%a = OpLoad %int %out\n%b = OpIMul %int %a %a\n%k = OpNot %int %a\nOpStore %out %k\nOpReturn";
  const numbered = (text: string) => text.replace(/%a\b/g, "%100").replace(/%b\b/g, "%101");
  await drop("names.spvasm", numbered(textOfShader({ names, globals: SHARED, body })));
  await click("#step-1");
  expect(await marked("a")).toEqual(['OpName %x "x"', "%x = OpIMul %int %x_0 %x_0"]);
  expect(await marked("b")).toEqual([]);
});

test("names the functions that a step changed, follows one, and keeps the step when a setting changes", async () => {
  expect(await count("#chart .size")).toBe(await count("#steps > *"));
  await click(step("inline"));
  expect(await textOf("#touched .changed")).toBe("main");
  expect(await page.locator("#touched .removed").allInnerTexts()).toContain("falloff");

  await click("#touched :text-is('falloff')");
  await click("#step-0");
  await press("ArrowDown");
  expect(await textOf("#steps [aria-selected=true]")).toMatch(/merge-returns\s+falloff/);
  expect(await page.getAttribute("#step-1", "class")).toBe("idle");
  expect(await textOf("#changes")).not.toContain("%main");

  const position = await textOf("#position");
  await click("#strip");
  expect(await textOf("#steps [aria-selected=true]")).toContain("merge-returns");
  expect(await textOf("#position")).not.toBe(position);
  await click("#strip");
  expect(await textOf("#position")).toBe(position);
  expect(await page.locator("#function :checked").textContent()).toBe("falloff");
});

test("a large graph opens readable on what changed, moves as one, and keeps its view", async () => {
  await drop("tall.spvasm", TALL);
  await click(step("simplify"));
  await openTab("Graph");
  expect(await count("#after-flow .block")).toBe(201);
  expect(await count("#after-flow .block.differs")).toBe(1);
  expect(await textOf("#flow h3 >> nth=1")).toBe("After simplify · main");
  expect(await page.locator("#before-flow text.differs").allTextContents()).toContain("%w70 = OpIAdd %int %v70 %zero");
  expect(await scale()).toBe(1);
  const opened = await placeOf("after", ".block.differs");
  expect(opened.isInView).toBe(true);

  const block = `[data-id="${await page.getAttribute("#after-flow .block.differs", "data-id")}"]`;
  await page.mouse.move(400, 400);
  await page.mouse.down();
  await page.mouse.move(430, 350);
  await page.mouse.up();
  for (const side of ["before", "after"])
    expectNear(await placeOf(side, block), { x: opened.x + 30, y: opened.y - 50 });

  await click("[aria-label='Zoom out']");
  await press("Shift+ArrowDown");
  const [zoom, moved] = [await scale(), await placeOf("after", block)];
  expect(zoom).toBeLessThan(0.8);
  await press("ArrowRight");
  expect(await textOf("#flow h3 >> nth=1")).not.toContain("simplify");
  expect(await scale()).toBe(zoom);
  expectNear(await placeOf("after", block), moved);

  await press("ArrowLeft", "0");
  expect(await scale()).toBeLessThan(0.1);
  await press("n");
  expect(await scale()).toBe(1);
  expect((await placeOf("after", block)).isInView).toBe(true);
});

test("a rule that was held back names the mode that allows it, and links to its line", async () => {
  await openTab("Rules");
  const row = "#rules li:has(a:text-is('real-reciprocal'))";
  expect(await textOf(row)).toMatch(/not folded.*“fast” allows it/s);
  const [list] = await Promise.all([page.context().waitForEvent("page"), page.click(`${row} a`)]);
  expect(await list.locator("tr:has(:target)").textContent()).toMatch(/real-reciprocal\s+fdiv\(x, c\)/);
  await list.close();
  await click(`${row} button`);
  expect(await page.getByLabel("fast").isChecked()).toBe(true);
  expect(await textOf(row)).not.toContain("not folded");

  await choose("Example", "fraction.spvasm");
  expect(await textOf("#rules li:has-text('fraction.frag:7')")).toContain("No float mode allows it");
});

test("says why -O made a module larger", async () => {
  expect(await count("#growth")).toBe(0);
  const chain = Array.from({ length: 30 }, (_, at) => `%p${at + 1} = OpIMul %int %p${at} %p${at}`).join("\n");
  const functions = `%helper = OpFunction %void None %action\n%start = OpLabel\n%p0 = OpLoad %int %out
    ${chain}\nOpStore %out %p30\nOpReturn\nOpFunctionEnd`;
  const calls = [1, 2, 3, 4].map((at) => `%call${at} = OpFunctionCall %void %helper`).join("\n");
  await drop("calls.spvasm", textOfShader({ globals: SHARED, functions, body: `${calls}\nOpReturn` }));
  expect(await textOf("#summary")).toMatch(/larger.*inline added [\d,]+ bytes: it copies/s);
  await page.getByText("Try -Os").click();
  await settled();
  expect(await textOf("#summary")).toContain("smaller");
});
