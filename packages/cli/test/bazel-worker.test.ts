import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { optimize } from "@spirvana/passes";
import { expect, test } from "vitest";
import { example, exampleBytes, scratch, spirvana } from "./harness.js";

test("each request is answered under its id, from its own sandbox, unless it is cancelled", () => {
  const cwd = scratch({ "box/a.spv": exampleBytes("histogram") });
  const requests = [
    { requestId: 1, arguments: ["fuzz", example("lighting"), "--seed=1", "--count=10000", "-o", "slow.spv"] },
    { requestId: 2, arguments: ["-O", "a.spv", "-o", "out.spv"], sandboxDir: "box" },
    { requestId: 3, arguments: ["-O", "a.spv", "-o", "out.spv"] },
    { requestId: 1, cancel: true },
    { requestId: 9, cancel: true },
  ];
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const { status, stdout } = spirvana(["--persistent_worker"], { cwd, input });
  const responses = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(responses.sort((a, b) => a.requestId - b.requestId)).toEqual([
    { requestId: 1, wasCancelled: true },
    { requestId: 2, exitCode: 0, output: "" },
    { requestId: 3, exitCode: 1, output: "spirvana: a.spv: cannot read: no such file or directory\n" },
  ]);
  expect([status, readdirSync(cwd)]).toEqual([0, ["box"]]);
  expect(readFileSync(join(cwd, "box/out.spv"))).toEqual(Buffer.from(optimize(exampleBytes("histogram")).binary));
});

test("the protobuf form is refused", () => {
  const result = spirvana(["--persistent_worker"], { input: Buffer.of(4, 10, 2, 45, 79) });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("takes JSON") });
});
