// "Same" is said only of what the runs have shown.
import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { shader } from "./shaders.js";

const work = Array.from({ length: 6 }, (_, i) => `%v${i} = get u ${i}\nput rest ${i} %v${i}`).join("\n");
const behind = (condition: string) =>
  shader(`%x = get u 0\nput u 7 %x\n%square = OpIMul %uint %x %x\n%c = ${condition}
    OpSelectionMerge %end None\nOpBranchConditional %c %in %end
    %in = OpLabel\nOpLine %file 21 0\n${work}\nOpBranch %end\n%end = OpLabel`);
// No square is 2 modulo 2^32.
const unreachable = behind("OpIEqual %bool %square %u2");

test("code that no run reached leaves no verdict, and is named by its lines", () => {
  expect(check(unreachable, unreachable)).toMatchObject({
    verdict: "inconclusive",
    lacksOnlyCoverage: true,
    message: expect.stringContaining("BEFORE, not reached: test.glsl:21"),
  });
});

test("a lower share may be asked for", () => {
  expect(check(unreachable, unreachable, { minCoverage: 0.1 }).verdict).toBe("same");
});

test.each([
  ["that runs reach", "OpULessThan %bool %x %u5"],
  ["that is plainly dead", "OpIEqual %bool %u1 %u2"],
])("code %s does not count against it", (_, condition) => {
  expect(check(behind(condition), behind(condition))).toMatchObject({ verdict: "same", coverage: { share: 1 } });
});

test("the second module must be reached too", () => {
  const lean = shader("%x = get u 0\nput u 7 %x");
  expect(check(lean, unreachable).message).toContain("AFTER, not reached");
});

test("results must vary with the inputs that go into them", () => {
  const cancelled = shader("%x = get u 0\n%r = OpISub %uint %x %x\nput u 1 %r");
  expect(check(cancelled, cancelled)).toMatchObject({
    verdict: "inconclusive",
    message: expect.stringContaining("never varied"),
  });
  const constant = shader("put u 1 %u0");
  expect(check(constant, constant).verdict).toBe("same");
});

test("an initializer inherits nothing from the run before", () => {
  const offset = shader(
    `%base = OpLoad %uint %start\n%isLow = OpULessThan %bool %base %u5\n%shift = OpSelect %uint %isLow %u1 %u2
    %x = get u 0\n%y = get u 1\n%sum = OpIAdd %uint %x %y\n%z = OpIAdd %uint %sum %shift\n%square = OpIMul %uint %z %z
    %c = OpIEqual %bool %square %u2\nput u 7 %square
    OpSelectionMerge %end None\nOpBranchConditional %c %in %end
    %in = OpLabel\n${work}\nOpBranch %end
    %end = OpLabel\nOpBranch %loop
    %loop = OpLabel\n%again = OpULessThan %bool %z %u5\nOpLoopMerge %done %loop None\nOpBranchConditional %again %loop %done
    %done = OpLabel`,
    { globals: "%to_private = OpTypePointer Private %uint\n%start = OpVariable %to_private Private %u0" },
  );
  expect(check(offset, offset, { runs: 16, steps: 1000 }).verdict).toBe("inconclusive");
});
