import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compile, listing, optimized, ROOT, scratchFile } from "./support/programs.js";

const PIPELINES = [["--eliminate-local-multi-store", "--ccp"], ["-O"]].map((flags) => ({ flags }));

/** The lanes of the constant that the shader stores in `%color`. */
function paintedColor(binary: string) {
  const text = listing(binary);
  const definition = (id?: string) => new RegExp(`^${id} = (.*)`, "m").exec(text)?.[1]?.split(" ") ?? [];
  const [opcode, , ...lanes] = definition(/^OpStore %color (%\w+)/m.exec(text)?.[1]);
  expect(opcode).toBe("OpConstantComposite");
  return lanes.map((lane) => definition(lane)[2]);
}

// Beside each type, a dividend and divisor whose remainder and divisor overflow it when added.
const WIDTHS = [
  { type: "int8_t", dividend: 100n, divisor: 121n },
  { type: "int16_t", dividend: 30_000n, divisor: 32_001n },
  { type: "int", dividend: 300_000_000n, divisor: 2_000_000_001n },
  { type: "int64_t", dividend: 3_000_000_000_000_000_000n, divisor: 9_000_000_000_000_000_001n },
];
const SIGNED = WIDTHS.flatMap(({ type, dividend, divisor }) =>
  [dividend, -dividend].flatMap((a) => [divisor, -divisor].map((b) => ({ type, a, b }))),
);

describe.each(PIPELINES)("under $flags", ({ flags }) => {
  test("300000000 % 2000000001 leaves the pixel black", () => {
    const before = compile(join(ROOT, "examples", "signed-modulo.frag"), "vulkan1.3", ["-gVS"]);
    expect(listing(before)).toMatch(/= OpSMod/);
    expect(paintedColor(optimized(before, flags))).toEqual(["0", "0", "0", "1"]);
  });

  test.each(SIGNED)("$type $a % $b takes the divisor's sign", ({ type, a, b }) => {
    const source = `#version 460
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      layout(location = 0) out vec4 color;
      layout(binding = 0) buffer Result { ${type} remainder; };
      void main() {
        ${type} dividend = ${type}(${a}l);
        remainder = dividend % ${type}(${b}l);
      }`;
    const text = listing(optimized(compile(scratchFile("modulo.frag", source), "vulkan1.3", ["-gVS"]), flags));
    const stored = /^OpStore %\d+ (%\w+)/m.exec(text)?.[1];
    expect(text).toMatch(new RegExp(`^${stored} = OpConstant %\\w+ ${((a % b) + b) % b}$`, "m"));
  });
});
