import { check } from "@spirvana/interp";
import { disassemble } from "@spirvana/ir";
import { expect, test } from "vitest";
import { optimize } from "../src/index.js";
import { count, fragment } from "./fragment.js";

const each = (n: number, line: (i: number) => string) => Array.from({ length: n }, (_, i) => line(i)).join("\n");
const constants = (n: number) => each(n, (i) => `%k${i} = OpConstant %int ${1000 + i}`);

/** A loop with `n` ways out, each after an update of a variable of its own. */
function manyExits(n: number, leave: string, after: string) {
  return `${each(n, (i) => `OpStore %v${i} %k${i}`)}
    OpBranch %header
    %header = OpLabel
    OpLoopMerge %done %latch None
    OpBranch %step0
    ${each(
      n,
      (i) => `%step${i} = OpLabel
        %old${i} = OpLoad %int %v${i}
        %new${i} = OpIAdd %int %old${i} %n
        OpStore %v${i} %new${i}
        %low${i} = OpBitwiseAnd %int %new${i} %i500
        %hit${i} = OpIEqual %bool %low${i} %i32
        OpSelectionMerge %step${i + 1} None
        OpBranchConditional %hit${i} %leave${i} %step${i + 1}
        %leave${i} = OpLabel
        ${leave}`,
    )}
    %step${n} = OpLabel
    OpBranch %latch
    %latch = OpLabel
    %more = OpULessThan %bool %new0 %k0
    OpBranchConditional %more %header %done
    %done = OpLabel
    ${after}`;
}

const sumOf = (n: number) => `%sum0 = OpCopyObject %int %n
  ${each(n, (i) => `%last${i} = OpLoad %int %v${i}\n%by${i} = OpIMul %int %sum${i} %i3\n%sum${i + 1} = OpIAdd %int %by${i} %last${i}`)}
  %result = OpConvertSToF %float %sum${n}
  OpStore %out %result`;

const shader = (n: number, leave: string, after: string) =>
  fragment({
    globals: constants(n),
    locals: each(n, (i) => `%v${i} = OpVariable %to_local Function`),
    body: `OpStore %out %x\n${manyExits(n, leave, after)}`,
  });

function outcome(before: Uint8Array, flags: string[]) {
  const { binary } = optimize(before, { flags });
  const { verdict, message } = check(before, binary, { runs: 12 });
  expect(verdict, message).toBe("same");
  return { locals: count(disassemble(binary), "OpVariable .* Function"), growth: binary.length / before.length };
}

test.each(["-O", "-Os"])("%s leaves variables in memory where their phis would outgrow the code", (flag) => {
  const { locals, growth } = outcome(shader(100, "OpBranch %done", sumOf(100)), [flag]);
  expect(locals).toBeGreaterThan(90);
  expect(growth).toBeLessThan(1);
});

test("a few variables with as many ways out are promoted", () => {
  expect(outcome(shader(20, "OpBranch %done", sumOf(20)), ["-O"]).locals).toBe(0);
});

test("variables that nothing reads after the ways meet need no phi there, and are promoted", () => {
  expect(outcome(shader(100, "OpBranch %done", sumOf(1)), ["-O"]).locals).toBe(0);
});

test("merging many returns adds no argument to each of many phis", () => {
  const returning = shader(100, "OpReturn", sumOf(100));
  expect(outcome(returning, ["--ssa-rewrite", "--merge-return"]).growth).toBeLessThan(1.5);
});
