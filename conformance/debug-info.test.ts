import { describe, expect, test } from "vitest";
import { build, STAGES } from "./support/cases.js";
import { compile, listing, optimized, scratchFile } from "./support/programs.js";

const SOURCE = `#version 460
layout(binding = 0) buffer Words { uint w[]; };
struct Pair { uint low; uint high; };
uint scramble(uint n) {
  uint tripled = n * 3u;
  return tripled ^ 5u;
}
void main() {
  Pair pair;
  pair.low = w[0];
  pair.high = scramble(pair.low);
  if (pair.high > 3u)
    pair.low = w[2];
  w[1] = pair.low - pair.high;
}
`;

const bodyOf = (binary: string) => listing(binary).replace(/^[\s\S]*?= OpFunction /, "");

/** The opcodes that run, in order. */
const executable = (binary: string) =>
  bodyOf(binary)
    .split("\n")
    .filter((line) => !/Op(No)?Line|OpExtInst %void %\w+ Debug(?!Printf)/.test(line))
    .map((line) => /Op\w+/.exec(line)?.[0]);

/** The last match of `marker` before the first instruction with this opcode. */
function inForceAt(body: string, opcode: string, marker: RegExp) {
  expect(body).toContain(` ${opcode} `);
  return [...body.slice(0, body.indexOf(` ${opcode} `)).matchAll(marker)].at(-1)?.slice(1);
}

describe.each(["-g", "-gVS"])("with %s", (flag) => {
  const shaders = STAGES.filter(({ name }) => !name.endsWith(".spvasm"));

  test.each(shaders)("$name optimizes to the same instructions as without", (shader) => {
    const before = build(shader, flag);
    const stripped = optimized(before, ["--strip-debug", "-O"], shader.env);
    expect(executable(optimized(before, ["-O"], shader.env))).toEqual(executable(stripped));
  });

  test("each instruction keeps its line, inlined or not", () => {
    const body = bodyOf(optimized(compile(scratchFile("pair.comp", SOURCE), "vulkan1.3", [flag])));
    const line = flag === "-g" ? /OpLine %\w+ (\d+)/g : /DebugLine %\w+ %uint_(\d+)/g;
    const lines = ["OpIMul", "OpBitwiseXor", "OpUGreaterThan", "OpISub"].map((op) => inForceAt(body, op, line));
    expect(lines).toEqual([["5"], ["6"], ["12"], ["14"]]);
  });
});

describe("source-level information", () => {
  const result = () => optimized(compile(scratchFile("pair.comp", SOURCE), "vulkan1.3", ["-gVS"]));

  test("inlined code says where it was inlined, and the caller's does not", () => {
    const binary = result();
    const scope = /DebugScope (%\w+) ?(%\w+)?/g;
    const [callee, site] = inForceAt(bodyOf(binary), "OpIMul", scope) ?? [];
    const [caller, none] = inForceAt(bodyOf(binary), "OpISub", scope) ?? [];
    expect(listing(binary)).toMatch(new RegExp(`${site} = OpExtInst %void %\\w+ DebugInlinedAt %uint_11 ${caller}\\n`));
    expect(callee).not.toBe(caller);
    expect(none).toBeUndefined();
  });

  test("promoted variables and members get their values", () => {
    const text = listing(result());
    const idOf = (pattern: string) => new RegExp(`(%\\w+) = ${pattern}`).exec(text)?.[1];
    const variable = (name: string) => idOf(`OpExtInst %void %\\w+ DebugLocalVariable ${idOf(`OpString "${name}"`)} `);
    expect(text).toContain(`DebugValue ${variable("tripled")} ${idOf("OpIMul")} `);
    expect(text).toMatch(new RegExp(`DebugValue ${variable("pair")} ${idOf("OpPhi")} %\\w+ %uint_0\\n`));
    expect(text).not.toContain("DebugDeclare");
  });
});
