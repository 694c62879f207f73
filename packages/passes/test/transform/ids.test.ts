import { decode, nameOf } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize } from "../../src/index.js";
import { binaryOf } from "./case.js";
import { FLOAT_IO } from "./cases/parts.js";

const canonical = (binary: Uint8Array, ...before: string[]) =>
  optimize(binary, { flags: [...before, "--canonicalize-ids"] }).binary;
const CODE = `${FLOAT_IO} | %y = OpFMul %float %x %float_2 | OpStore %out %y`;

test("canonical ids do not depend on the old ones", () => {
  const binary = binaryOf({ code: CODE });
  expect(optimize(binary, { flags: ["--compact-ids"] }).binary).not.toEqual(optimize(binary, { flags: [] }).binary);
  expect(canonical(binary, "--compact-ids")).toEqual(canonical(binary));
  expect(canonical(canonical(binary))).toEqual(canonical(binary));
});

test("what two modules share gets the same ids", () => {
  const idsOf = (code: string) => {
    const module = decode(canonical(binaryOf({ code })));
    const all = [...module.globals, ...module.functions.flatMap((fn) => fn.entry.instructions())];
    return ["in", "out", "y"].map((name) => all.find((inst) => nameOf(inst) === name)?.id ?? name);
  };
  expect(idsOf(`%other = OpVariable %_ptr_Private_v3int Private | ${CODE}`)).toEqual(idsOf(CODE));
});
