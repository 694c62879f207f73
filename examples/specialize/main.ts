// Makes a variant of a shader for each value of a specialization constant, as an engine might while it runs.
import { readFileSync } from "node:fs";
import { disassemble } from "@spirvana/ir";
import { type Prepared, prepare } from "@spirvana/program";

const shader: Prepared = prepare(readFileSync("examples/lighting.spv"));

for (const ALPHA_TEST of [true, false]) {
  const { binary } = shader.specialize({ ALPHA_TEST });
  const discards = /Op(Kill|TerminateInvocation|DemoteToHelper)/.test(disassemble(binary));
  console.log(`ALPHA_TEST = ${ALPHA_TEST}: ${binary.length} bytes, ${discards ? "may discard" : "never discards"}`);
}
