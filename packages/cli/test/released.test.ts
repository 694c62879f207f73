// The files in released/ were written by the first release, commit 1ee283e, in version 1 of each stored format. They
// are never written again: a later version of a format gets files of its own beside them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, spirvana } from "./harness.js";

const cwd = join(import.meta.dirname, "released");
const jsonAt = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const released = (name: string) => jsonAt(join(cwd, name));

test("inputs that check saved give the outputs that run gave", () => {
  const { status, stdout, stderr } = spirvana(["run", "shader.spv", "--input", "run-inputs.json"], { cwd });
  expect([status, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toMatchObject(released("run-outputs.json"));
});

test("stats --json has all that it had", () => {
  expect(JSON.parse(spirvana(["stats", "--json", "shader.spv"], { cwd }).stdout)).toMatchObject(released("stats.json"));
});

test("a fuzz log replays to the same variant, and is saved again whole", () => {
  const log = join(scratch(), "log.json");
  const { bytes } = spirvana(["fuzz", "shader.spv", "--replay", "fuzz-log.json", "--log", log, "-o", "-"], { cwd });
  expect(bytes).toEqual(readFileSync(join(cwd, "fuzzed.spv")));
  expect(jsonAt(log).steps).toEqual(released("fuzz-log.json").steps);
});

/** Each path to a value, with its type. The figures and the names of rules change with the optimizer. */
function fieldsOf(json: unknown, path = ""): string[] {
  if (typeof json !== "object" || json === null) return [`${path}: ${typeof json}`];
  const isList = Array.isArray(json) || path.endsWith(".rules");
  return Object.entries(json).flatMap(([key, value]) => fieldsOf(value, isList ? `${path}[]` : `${path}.${key}`));
}

test("--report has every field that it had", () => {
  const out = scratch();
  const flags = ["--out-dir", out, "--explain", "--report", join(out, "report.json")];
  spirvana(["-O", "shader.spv", "absent.spv", ...flags], { cwd });
  const [now, then] = [jsonAt(join(out, "report.json")), released("report.json")];
  expect(now).toMatchObject({ version: then.version, flags: then.flags, float: then.float });
  expect(fieldsOf(now)).toEqual(expect.arrayContaining([...new Set(fieldsOf(then))]));
});
