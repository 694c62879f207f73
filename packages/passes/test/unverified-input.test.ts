import { expect, test } from "vitest";
import { optimize } from "../src/index.js";
import { binaryOf } from "./transform/case.js";
import { FLOAT_IO } from "./transform/cases/parts.js";

test("without validation, a pass that fails on an invalid input blames the input", () => {
  const code = `%local = OpVariable %_ptr_Function_float Function | ${FLOAT_IO}
    OpStore %local %int_1 | %y = OpLoad %float %local | OpStore %out %y`;
  expect(() => optimize(binaryOf({ code }), { skipValidation: true })).toThrow(
    expect.objectContaining({ name: "SpirvError", kind: "invalid" }),
  );
});
