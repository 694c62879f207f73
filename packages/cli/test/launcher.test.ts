import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { optimize } from "@spirvana/passes";
import { expect, test } from "vitest";
import { BIN, example, exampleBytes, scratch } from "./harness.js";

const node = (...args: string[]) => execFileSync(process.execPath, args, { env: { ...process.env, NODE_OPTIONS: "" } });
const isCacheAccepted = (bin: string) =>
  String(node("-p", `require(${JSON.stringify(bin)}).script.cachedDataRejected`)).trim() === "false";

const expected = Buffer.from(optimize(exampleBytes("histogram")).binary);

test("a link called spirv-opt works", () => {
  const link = join(scratch(), "spirv-opt");
  symlinkSync(BIN, link);
  expect(node(link, "-O", example("histogram"), "-o", "-")).toEqual(expected);
});

test("V8 accepts the build's code cache", () => expect(isCacheAccepted(BIN)).toBe(true));

test("without a code cache the result is the same, and leaves one behind", () => {
  const copy = scratch();
  const filter = (path: string) => !path.endsWith(".cache");
  for (const name of ["bin", "dist"])
    cpSync(join(BIN, "..", "..", name), join(copy, name), { recursive: true, filter });
  const bin = join(copy, "bin", "spirvana.cjs");
  node(bin, "--version");
  expect(readdirSync(join(copy, "dist")).every(filter)).toBe(true);
  expect(node(bin, "-O", example("histogram"), "-o", "-")).toEqual(expected);
  expect(isCacheAccepted(bin)).toBe(true);
});
