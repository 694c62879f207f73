import { decode, encode } from "@spirvana/ir";
import { describe, test } from "vitest";
import { type Pass, runPasses } from "../../src/index.js";
import { passByValue } from "../../src/optimizing/functions/by-value.js";
import { constantArguments } from "../../src/optimizing/functions/constant-arguments.js";
import { deadParameters } from "../../src/optimizing/functions/dead-parameters.js";
import { mergeIdenticalFunctions } from "../../src/optimizing/functions/identical-functions.js";
import { promoteVariables } from "../../src/optimizing/memory/promote.js";
import { binaryOf, type Case } from "./case.js";
import { FLOAT_IO } from "./cases/parts.js";
import { expectOutcome } from "./check.js";

function check(passes: Pass[], cases: Case[]) {
  test.each(cases)("$name", (entry) => {
    const module = decode(binaryOf(entry));
    const before = encode(module);
    runPasses(module, passes, { verifyEach: true });
    expectOutcome(entry, before, encode(module));
  });
}

const BINARY = "%_binary = OpTypeFunction %float %float %float";
/** A function of `%NAME_a` and `%NAME_b` that returns `%NAME_r`. */
const binary = (name: string, body: string) =>
  `%f = OpFunction %float None %_binary | %f_a = OpFunctionParameter %float | %f_b = OpFunctionParameter %float
  %f_start = OpLabel | ${body} | OpReturnValue %f_r | OpFunctionEnd`.replace(/%f(?=\b|_)/g, `%${name}`);
const SUBTRACT = "%f_r = OpFSub %float %f_a %f_b";
const MAIN = `${FLOAT_IO} | ${BINARY}`;
const twice = (first: string, second: string) =>
  `${MAIN} | %u = OpFunctionCall %float ${first} | %v = OpFunctionCall %float ${second} | OpStore %out %v`;

describe("constant arguments", () =>
  check(
    [constantArguments],
    [
      {
        name: "binds what every call passes",
        code: `${twice("%f %x %float_2", "%f %u %float_2")} | ${binary("f", SUBTRACT)}`,
        has: ["OpFSub %float %f_a %float_2"],
      },
      {
        name: "not what differs",
        code: `${twice("%f %x %float_2", "%f %x %float_3")} | ${binary("f", SUBTRACT)}`,
        unchanged: true,
      },
      {
        name: "goes down a chain of calls",
        code: `${twice("%g %x %float_2", "%g %u %float_2")} | ${binary("f", SUBTRACT)}
          ${binary("g", "%f_r = OpFunctionCall %float %h %f_a %f_b").replace("%h", "%f")}`,
        has: ["OpFSub %float %f_a %float_2"],
      },
      {
        name: "not in an exported function",
        code: `OpCapability Linkage | OpDecorate %f LinkageAttributes "f" Export
          ${twice("%f %x %float_2", "%f %u %float_2")} | ${binary("f", SUBTRACT)}`,
        unchanged: true,
      },
      {
        name: "uses a constant result and keeps the call",
        code: `${twice("%f %x %x", "%f %x %x")} | ${binary("f", "OpStore %out %f_a").replace("%f_r", "%float_3")}`,
        has: ["%v = OpFunctionCall %float %f %x %x | OpStore %out %float_3"],
      },
    ],
  ));

describe("dead parameters", () =>
  check(
    [deadParameters],
    [
      {
        name: "drops an unused parameter",
        code: `${twice("%f %x %x", "%f %x %u")} | ${binary("f", "%f_r = OpFNegate %float %f_b")}`,
        has: ["%v = OpFunctionCall %float %f %u"],
        lacks: ["%f_a"],
      },
      {
        name: "keeps a result that one call uses",
        code: `${twice("%f %x %x", "%f %x %x")} | ${binary("f", SUBTRACT)}`,
        unchanged: true,
      },
      {
        name: "drops a result that none uses",
        code: `${MAIN} | %u = OpFunctionCall %float %f %x %x | OpDecorate %f RelaxedPrecision | ${binary("f", SUBTRACT)}`,
        has: ["OpFunctionCall %void %f %x %x"],
        lacks: ["OpReturnValue", "RelaxedPrecision"],
      },
    ],
  ));

describe("identical functions", () => {
  const calls = `${twice("%f %x %x", "%g %u %x")} | ${binary("f", SUBTRACT)}`;
  check(
    [mergeIdenticalFunctions],
    [
      {
        name: "merges twins",
        code: `${calls} | ${binary("g", SUBTRACT)}`,
        has: ["OpFunctionCall %float %f %u %x"],
        lacks: ["%g"],
      },
      {
        name: "not with swapped operands",
        code: `${calls} | ${binary("g", "%f_r = OpFSub %float %f_b %f_a")}`,
        unchanged: true,
      },
      {
        name: "not with another decoration",
        code: `${calls} | ${binary("g", SUBTRACT)} | OpDecorate %g_r NoContraction`,
        unchanged: true,
      },
    ],
  );
});

describe("passing by value", () => {
  const POINTER = "%_ptr_Function_float";
  const program = (
    args: string,
    body: string,
    after = "",
  ) => `%a = OpVariable ${POINTER} Function | %b = OpVariable ${POINTER} Function
    ${FLOAT_IO} | OpStore %a %x | OpStore %b %float_2 | %call = OpFunctionCall %void %f ${args} | ${after}
    %_type = OpTypeFunction %void ${POINTER} ${POINTER} | %f = OpFunction %void None %_type
    %p = OpFunctionParameter ${POINTER} | %q = OpFunctionParameter ${POINTER} | %start = OpLabel | ${body} | OpReturn | OpFunctionEnd`;
  const OVERWRITE = "OpStore %p %float_1 | %v = OpLoad %float %q | OpStore %out %v";
  const read = (name: string) => `%${name}_after = OpLoad %float %${name} | OpStore %out %${name}_after`;
  check(
    [passByValue, promoteVariables],
    [
      {
        name: "passes what is read, or written for nobody",
        code: program("%a %b", OVERWRITE),
        has: ["OpFunctionCall %void %f %x %float_2", "OpStore %out %q"],
      },
      {
        name: "returns what the caller reads",
        code: program("%a %b", OVERWRITE, read("a")),
        has: ["OpFunctionCall %float %f %x %float_2", "OpReturnValue %float_1"],
      },
      {
        name: "keeps a second result in memory",
        code: program("%a %b", "OpStore %p %float_1 | OpStore %q %float_3", `${read("a")} | ${read("b")}`),
        has: ["OpFunctionCall %float %f %x %b", "OpStore %q %float_3"],
      },
      {
        name: "keeps one variable that is passed twice",
        code: program("%a %a", OVERWRITE),
        has: ["OpFunctionCall %void %f %a %a"],
      },
    ],
  );
});
