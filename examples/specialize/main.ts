// Makes a variant of a shader for each value of a specialization constant, as an engine might while it runs.
import { readFileSync } from "node:fs";
import { disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";

const shader: Uint8Array = readFileSync("examples/lighting.spv");

for (const ALPHA_TEST of [true, false]) {
  const { binary } = optimize(shader, { specialize: { ALPHA_TEST } });
  const discards = /Op(Kill|TerminateInvocation|DemoteToHelper)/.test(disassemble(binary));
  console.log(`ALPHA_TEST = ${ALPHA_TEST}: ${binary.length} bytes, ${discards ? "may discard" : "never discards"}`);
}
