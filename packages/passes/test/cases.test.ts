import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "@spirvana/interp";
import { assemble, decode, encode, verify } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize, runPasses } from "../src/index.js";
import { sizePreset, speedPreset } from "../src/optimizing/presets.js";
import { passesByName } from "../src/runner/pass.js";
import { listing } from "./listing.js";
import { expectNoNewFault } from "./validity.js";

// A case is a module in cases/PASS/ that begins with comments:
//   ; passes: simplify dead-code     what runs, by name or as flags; by default the pass that the folder is named for
//   ; unchanged                      nothing may change; any other case has its result beside it, as NAME.expected
//   ; warning: some words
//   ; cannot run                     it has something that the interpreter lacks
// `vitest --update` writes the results afresh, to be read before they are committed.
const FOLDER = join(import.meta.dirname, "cases");
const PASSES = passesByName([...sizePreset, ...speedPreset]);

const cases = readdirSync(FOLDER)
  .filter((folder) => folder !== "campaign")
  .flatMap((folder) => readdirSync(join(FOLDER, folder)).map((file) => ({ folder, file })))
  .filter(({ file }) => file.endsWith(".spvasm"));

function apply(before: Uint8Array, names: string[]) {
  // A listing goes by the ids of the source.
  const disabledPasses = names.includes("-O") ? ["compact-ids"] : [];
  if (names[0]?.startsWith("-")) return optimize(before, { flags: names, verifyEach: true, disabledPasses });
  const module = decode(before);
  const passes = names.map((name) => PASSES.get(name) ?? expect.unreachable(`no pass is named ${name}`));
  const report = runPasses(module, passes, { verifyEach: true });
  verify(module);
  return { binary: encode(module), report };
}

test.each(cases)("$folder: $file", async ({ folder, file }) => {
  const source = readFileSync(join(FOLDER, folder, file), "utf8");
  const directives = (name: string) =>
    [...source.matchAll(new RegExp(`^; ${name}:? ?(.*)$`, "gm"))].map((m) => m[1] ?? "");
  const before = encode(decode(assemble(source)));
  verify(decode(before));
  const { binary: after, report } = apply(before, directives("passes")[0]?.split(" ") ?? [folder]);

  const [given, result] = [listing(source, before, before), listing(source, before, after)];
  if (directives("unchanged").length !== 0) expect(result).toBe(given);
  else {
    expect(result).not.toBe(given);
    await expect(result).toMatchFileSnapshot(join(FOLDER, folder, file.replace(/spvasm$/, "expected")));
  }
  expect(report.warnings).toEqual(directives("warning").map((words) => expect.stringContaining(words)));

  // The presets must cope with every case too, whichever pass it was written for.
  const presets = ["-O", "-Os"].map((flag) => optimize(before, { flags: [flag], verifyEach: true }).binary);
  for (const output of [after, ...presets]) {
    expectNoNewFault(before, output);
    const { verdict, message } = check(before, output, { runs: 24, minCoverage: 0 });
    expect(verdict, message).toBe(directives("cannot run").length === 0 ? "same" : "inconclusive");
  }
});
