import { describe, expect, test } from "vitest";
import { assemble, decode, type Instruction, Op, SpirvError, type VerifyOptions, verify } from "../../src/index.js";
import { binaryOf } from "../shader.js";
import { FAULTS, shader } from "./faults.js";

const check = (text: string, options?: VerifyOptions) => () => verify(decode(assemble(text)), options);
const ALL_RELAXED = { relaxStructStore: true, relaxLogicalPointer: true, beforeHlslLegalization: true };

describe.each(FAULTS)("$fault", ({ invalid, valid, message, relaxation }) => {
  test("is refused, with its place", () => {
    expect(check(invalid)).toThrow(SpirvError);
    expect(check(invalid)).toThrow(new RegExp(`^word \\d+: .*${message}`));
  });

  test("the nearest valid shader is accepted", () => expect(check(valid)).not.toThrow());

  if (relaxation) test(`${relaxation} allows it`, () => expect(check(invalid, { [relaxation]: true })).not.toThrow());
  else test("no option allows it", () => expect(check(invalid, ALL_RELAXED)).toThrow(message));
});

test("a module needs an entry point, unless it is a library", () => {
  expect(check("OpCapability Shader OpMemoryModel Logical GLSL450")).toThrow("neither an entry point");
  expect(check("OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450")).not.toThrow();
});

describe("faults that only an edit can make", () => {
  function edited(edit: (sum: Instruction, store: Instruction) => void) {
    const module = decode(assemble(shader({ body: "%sum = OpIAdd %int %1i %2i OpStore %count %sum" })));
    const sum = module.functions[0]?.entry.firstOrdinary as Instruction;
    edit(sum, sum.next as Instruction);
    return () => verify(module);
  }

  test("a removed value that is still used", () => expect(edited((sum) => sum.remove())).toThrow("was removed"));
  test("a removed constant", () => expect(edited((sum) => sum.arg0.remove())).toThrow("was removed"));
  test("a removed type", () => expect(edited((sum) => sum.valueType.remove())).toThrow("was removed"));
  test("a lost operand", () => expect(edited((sum) => sum.setArgs([sum.arg0]))).toThrow("number of operands"));
  test("a lost terminator", () => expect(edited((_, store) => store.next?.remove())).toThrow("no terminator"));
  test("a second terminator", () => expect(edited((_, store) => store.rewrite(Op.Return, []))).toThrow("middle"));
  test("a whole edit is no fault", () => expect(edited((sum) => sum.replaceWith(sum.arg0))).not.toThrow());
});

test("a variable may hold void so long as nothing uses it", () => {
  const withUse = (use: string) => () =>
    verify(
      decode(
        binaryOf({
          globals: "%to_void = OpTypePointer Function %void",
          body: `%result = OpVariable %to_void Function\n${use}\nOpReturn`,
        }),
      ),
    );
  expect(withUse("")).not.toThrow();
  expect(withUse("%copy = OpCopyObject %to_void %result")).toThrow("cannot hold");
});
