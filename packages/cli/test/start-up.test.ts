import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { expect, test } from "vitest";
import { ENGINE_FLAGS, HAS_ENGINE_FLAGS, helpersFlag } from "../src/host/engine-flags.js";
import { BIN, example, exampleBytes, scratch } from "./harness.js";

const node = (...args: string[]) => execFileSync(process.execPath, args, { env: { ...process.env, NODE_OPTIONS: "" } });
const isCacheAccepted = (bin: string) =>
  String(node("-p", `require(${JSON.stringify(bin)}).script.cachedDataRejected`)).trim() === "false";

const expected = Buffer.from(optimize(exampleBytes("histogram")).binary);

test.each([
  ["spirv-opt", ["-O", "-o", "-"], expected],
  ["spirv-dis", [], Buffer.from(disassemble(exampleBytes("histogram")))],
])("a link called %s is that program", (name, flags, output) => {
  const link = join(scratch(), name);
  symlinkSync(BIN, link);
  expect(node(link, ...flags, example("histogram"))).toEqual(output);
});

test("V8 accepts the build's code cache", () => expect(isCacheAccepted(BIN)).toBe(true));

test.runIf(HAS_ENGINE_FLAGS).each([2, 16])("V8 accepts the cache of a long run on %i cores", (cores) => {
  const probe = `console.log(require(${JSON.stringify(BIN)}).script.cachedDataRejected)`;
  const args = [...ENGINE_FLAGS.batch, helpersFlag(cores), join(scratch({ "probe.cjs": probe }), "probe.cjs")];
  const env = { ...process.env, NODE_OPTIONS: "", SPIRVANA_PARENT: String(process.pid) };
  expect(String(execFileSync(process.execPath, args, { env })).trim()).toBe("false");
});

function installation() {
  const copy = scratch();
  for (const name of ["bin", "dist"]) cpSync(join(BIN, "..", "..", name), join(copy, name), { recursive: true });
  const cacheName =
    readdirSync(join(copy, "dist")).find((name) =>
      name.endsWith(`${process.version}-${process.platform}-${process.arch}.cache`),
    ) ?? "";
  return {
    bin: join(copy, "bin", "spirvana.cjs"),
    cache: join(copy, "dist", cacheName),
    bundle: join(copy, "dist", "spirvana.cjs"),
  };
}

test.each([
  ["missing", (path: string) => rmSync(path)],
  ["empty", (path: string) => writeFileSync(path, "")],
  ["damaged", (path: string) => writeFileSync(path, readFileSync(path).fill(0x55, 4000, 400_000))],
])("with a code cache that is %s the result is the same, and leaves a good one", (_, damage) => {
  const { bin, cache } = installation();
  damage(cache);
  node(bin, "--version");
  expect(isCacheAccepted(bin)).toBe(false);
  expect(node(bin, "-O", example("histogram"), "-o", "-")).toEqual(expected);
  expect(isCacheAccepted(bin)).toBe(true);
});

test("a resident process that finds no code cache leaves the one that the build would have", async () => {
  const { bin } = installation();
  const dist = join(bin, "..", "..", "dist");
  const caches = () => readdirSync(dist).filter((name) => /-\d+\.cache$/.test(name));
  const built = caches();
  for (const name of built) rmSync(join(dist, name));
  const worker = spawn(process.execPath, [bin, "--persistent_worker"], { env: { ...process.env, NODE_OPTIONS: "" } });
  try {
    await expect.poll(caches, { timeout: 20_000 }).toHaveLength(1);
    expect(built).toContain(caches()[0]);
  } finally {
    worker.stdin.end();
    await once(worker, "exit");
  }
});

test("a code cache that cannot be read is done without", () => {
  const { bin, cache } = installation();
  rmSync(cache);
  mkdirSync(cache);
  expect(node(bin, "-O", example("histogram"), "-o", "-")).toEqual(expected);
});

test("the code cache of another bundle of the same length is not run", () => {
  const { bin, bundle } = installation();
  writeFileSync(bundle, readFileSync(bundle, "latin1").replace("Print the version", "Print the VERSION"));
  expect(String(node(bin, "--help"))).toContain("Print the VERSION");
});
