import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  address,
  choose,
  click,
  downloaded,
  drop,
  openTab,
  page,
  paste,
  press,
  requests,
  settled,
  startDrop,
  textOf,
  usePage,
} from "./support/page.js";
import { example, SMALL } from "./support/shaders.js";

usePage();

async function reload() {
  await page.reload();
  await settled();
}

const editorText = () => textOf("#input .cm-content");

test("a reload keeps the text, the settings and the step", async () => {
  await click("#step-3");
  await choose("ALPHA_TEST", "false");
  await click("[value=exact]");
  const [result, position] = [await downloaded(), await textOf("#position")];
  await reload();
  expect(await downloaded()).toEqual(result);
  expect(await textOf("#position")).toBe(position);
  expect(await page.getByLabel("exact").isChecked()).toBe(true);

  await openTab("Input");
  await page.focus("#input .cm-content");
  await page.keyboard.type("; typed just now\n");
  await reload();
  expect(await editorText()).toContain("; typed just now");
  expect(await textOf("#summary")).toContain("lighting.spv (edited)");
});

test("an example or a file that replaces the user's text can be undone, even after a reload", async () => {
  await paste(`; mine\n${SMALL}`);
  await choose("Example", "histogram.spv");
  await click("#undo");
  expect(await editorText()).toContain("; mine");

  await drop("notes.txt", "buy milk");
  expect(await textOf("#status")).toContain("not SPIR-V");
  await reload();
  await click("#undo");
  expect(await editorText()).toContain("; mine");

  for (const name of ["skinning.spv", "histogram.spv"]) await choose("Example", name);
  await choose("Example", "untitled");
  expect(await editorText()).toContain("; mine");
});

test("pasted text does not take the name of the file that it replaces", async () => {
  await paste(SMALL);
  expect((await downloaded()).name).toBe("untitled.opt.spv");
  await page.focus("#input .cm-content");
  await press("ControlOrMeta+z");
  expect((await downloaded()).name).toBe("lighting.opt.spv");
});

test("after a drop the earlier result is not on offer, and a bad file costs nothing", async () => {
  expect(await startDrop("histogram.spv", example("histogram.spv"))).toBe(false);
  await settled();
  const result = await downloaded();
  expect(result.name).toBe("histogram.opt.spv");

  await drop("cut.spv", example("skinning.spv").subarray(0, 30));
  expect(await textOf("#status")).toMatch(/cut\.spv.*cut short/);
  expect(await page.isDisabled("#download")).toBe(true);
  await click("#status :text-is('Back to histogram.spv')");
  expect(await downloaded()).toEqual(result);
});

test("a link carries a module and its settings to another visitor, and reaches no server", async () => {
  await click("[value='-Os']");
  await choose("ALPHA_TEST", "true");
  await click("#step-2");
  const result = await downloaded();
  const asked = requests.length;
  await page.click("#share");
  await page.getByText("Link copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.startsWith(`${address}#`)).toBe(true);
  expect(requests.slice(asked).filter((url) => !url.endsWith("/icon.svg"))).toEqual([]);

  await click("[value='-O']");
  await paste(`; mine\n${SMALL}`);
  await page.goto("about:blank");
  await page.goto(link);
  await settled();
  expect(await downloaded()).toEqual(result);
  expect(await textOf("#position")).toMatch(/^Step 2 /);
  await click("#undo");
  await reload();
  await openTab("Input");
  expect(await editorText()).toContain("; mine");

  await page.goto(link.slice(0, -50));
  await page.getByText("This link is damaged").waitFor();
  expect(await editorText()).toContain("; mine");

  const noise = Array.from({ length: 9000 }, (_, at) => Math.imul(at * at, 0x9e3779b1).toString(36));
  await drop("long.spvasm", `${SMALL}\n; ${noise.join("\n; ")}`);
  await page.click("#share");
  await page.getByText("does not fit in a link").waitFor();
});

test("a link of the first version still opens", async () => {
  await page.goto(address + readFileSync(new URL("released/link-1.txt", import.meta.url), "utf8").trim());
  await page.locator("#summary", { hasText: "first.spvasm" }).waitFor();
  expect(await page.getByLabel("fast").isChecked()).toBe(true);
});
