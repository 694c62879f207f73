import { expect, test } from "vitest";
import { click, count, downloaded, openTab, page, press, settled, textOf, usePage } from "./support/page.js";

usePage();

test("every job can be done by keyboard", async () => {
  await press("ArrowRight", "ArrowRight");
  expect(await textOf("#position")).toMatch(/^Step 2 /);
  await page.locator("#changes .cm-content").last().focus();
  await press("ArrowLeft");
  expect(await textOf("#position")).toMatch(/^Step 1 /);

  // The editor and the settings keep the keys that they need.
  await press("1");
  await page.focus("#input .cm-content");
  await press("ArrowRight", "3");
  expect(await textOf("#summary")).toContain("(edited)");
  await press("Escape", "3");
  expect(await page.isVisible("#flow")).toBe(true);
  await page.focus("[value=finite]");
  await press("ArrowRight");
  expect(await page.getByLabel("fast").isChecked()).toBe(true);
  await press("]");
  expect(await textOf("#position")).toMatch(/^Step 2 /);

  await press("f", "ArrowDown", "Escape");
  expect(await textOf("#flow h3 >> nth=0")).toBe("Before · main");
  await press("e", "End", "Escape");
  expect(await textOf("#summary")).toContain("skinning");
  await press("u");
  expect((await downloaded(() => page.keyboard.press("d"))).name).toBe("lighting.opt.spv");
  await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("o")]);
  await press("?");
  expect(await page.isVisible("#keys")).toBe(true);
  await press("Escape");
  expect(await page.isVisible("#keys")).toBe(false);
});

test("a phone, held either way, has the status, the steps and one column of changes on screen", async () => {
  await click("#step-2");
  for (const [width, height] of [
    [390, 664],
    [844, 340],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForSelector(".cm-deletedChunk .cm-deletedLine");
    expect(await count("#changes .cm-editor")).toBe(1);
    for (const [selector, least] of [
      ["#status", 16],
      ["#steps", 100],
      ["#changes .code", 140],
      ["#download", 24],
      ["#next", 24],
    ]) {
      const box = await page.locator(selector).boundingBox();
      expect(box.height, selector).toBeGreaterThan(least);
      expect(box.y + box.height, selector).toBeLessThanOrEqual(height);
      expect(box.x + box.width, selector).toBeLessThanOrEqual(width);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  await page.click("#menu");
  await page.getByLabel("-Os").check();
  await page.click("#menu");
  await settled();
  await openTab("Graph");
  expect(await count("#after-flow .block")).toBeGreaterThan(0);
});
