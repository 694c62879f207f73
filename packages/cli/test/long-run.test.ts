import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { expect, test } from "vitest";
import { helpersFlag } from "../src/host/engine-flags.js";
import { BIN, exampleBytes, scratch } from "./harness.js";

const small = exampleBytes("histogram");
const padded = (bytes: number) =>
  assemble(disassemble(small).replace(/^.*OpExecutionMode.*$/m, `$&\n%filler = OpString "${"x".repeat(bytes)}"`));
const large = padded(128 << 10);

/** Each Node that starts notes whether it has the engine's flags. The one that has then does `action`. */
function run(input: Uint8Array, args: string[], { action = "", nodeFlags = [] as string[] } = {}) {
  const folder = scratch({
    "in.spv": input,
    "probe.cjs": `const isTuned = process.execArgv.includes("--no-use-osr");
      const parent = Number(process.env.SPIRVANA_PARENT);
      const pause = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
      require("node:fs").appendFileSync("starts", isTuned ? "tuned " : "plain ");
      if (isTuned) { ${action} }`,
  });
  const env = { ...process.env, NODE_OPTIONS: "--require ./probe.cjs" };
  const result = spawnSync(process.execPath, [...nodeFlags, BIN, "-O", ...args], {
    cwd: folder,
    env,
    input: args.includes("-") ? input : "",
  });
  const output = join(folder, "out.spv");
  return {
    ending: result.status ?? result.signal,
    stderr: String(result.stderr),
    starts: readFileSync(join(folder, "starts"), "utf8").trim(),
    output: existsSync(output) ? new Uint8Array(readFileSync(output)) : undefined,
  };
}

const TO_FILE = ["in.spv", "-o", "out.spv"];
const done = (input: Uint8Array, starts: string) => ({ ending: 0, stderr: "", starts, output: optimize(input).binary });

test("much input starts the command afresh, with the same result", () => {
  expect(run(large, TO_FILE)).toEqual(done(large, "plain tuned"));
});

test.each([
  ["a little less input", padded(120 << 10), TO_FILE, []],
  ["standard input", large, ["-", "-o", "out.spv"], []],
  ["a path that is the process's own", large, [...TO_FILE, "--report", "/dev/stdout"], []],
  ["a Node that was given flags", large, TO_FILE, ["--max-old-space-size=3000"]],
])("%s does not", (_, input, args, nodeFlags) => {
  expect(run(input, args, { nodeFlags })).toMatchObject({ starts: "plain" });
});

test.each([
  [1, 1],
  [2, 1],
  [4, 3],
  [64, 4],
])("with %i cores V8 gets %i threads of its own", (cores, threads) => {
  expect(helpersFlag(cores)).toBe(`--v8-pool-size=${threads}`);
});

test("a failure is reported once, with its status", () => {
  const { ending, stderr, starts } = run(large.subarray(0, -4), TO_FILE);
  expect([ending, starts, stderr.match(/in\.spv/g)?.length]).toEqual([1, "plain tuned", 1]);
});

test.each([
  ["SIGTERM", `process.kill(parent, "SIGTERM"); pause(60000);`],
  ["SIGKILL", `while (process.ppid === parent) { process.kill(parent, "SIGKILL"); pause(100); }`],
])("after %s nothing is written", (ending, action) => {
  expect(run(large, TO_FILE, { action })).toMatchObject({ ending, output: undefined });
});
