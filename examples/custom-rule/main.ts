// A rule written outside the packages, proved, and given to the optimizer. Needs the z3-solver package.
import { proveRules } from "@spirvana/fold/prove";
import { op, type Rule, rule, value } from "@spirvana/fold/rules";
import { assemble, disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";

const [x, y] = [value("x"), value("y")];

const candidates: Rule[] = [
  // The bits that two numbers share, plus the bits that either has, make their sum.
  rule("and-plus-or", op.iadd(op.and(x, y), op.or(x, y)), op.iadd(x, y)),
  // Plausible, but the doubling may overflow.
  rule("halve-double", op.lshr(op.iadd(x, x), 1), x),
];

const rules: Rule[] = [];
for (const { rule, holds, checks } of await proveRules(candidates)) {
  const found = checks.map(({ types, verdict, counterexample }): string =>
    counterexample ? `${types} ${verdict} by ${counterexample}` : `${types} ${verdict}`,
  );
  console.log(`${rule.name}: ${found.join(", ")}`);
  if (holds) rules.push(rule);
}

const shader: Uint8Array = assemble(`
            OpCapability Shader
            OpMemoryModel Logical GLSL450
            OpEntryPoint Vertex %main "main" %in_a %in_b %out
            OpDecorate %in_a Location 0
            OpDecorate %in_b Location 1
            OpDecorate %out Location 0
    %void = OpTypeVoid
  %action = OpTypeFunction %void
    %uint = OpTypeInt 32 0
   %input = OpTypePointer Input %uint
  %output = OpTypePointer Output %uint
    %in_a = OpVariable %input Input
    %in_b = OpVariable %input Input
     %out = OpVariable %output Output
    %main = OpFunction %void None %action
   %entry = OpLabel
       %a = OpLoad %uint %in_a
       %b = OpLoad %uint %in_b
  %either = OpBitwiseOr %uint %b %a
  %shared = OpBitwiseAnd %uint %a %b
     %sum = OpIAdd %uint %either %shared
            OpStore %out %sum
            OpReturn
            OpFunctionEnd`);

const bitwise = (binary: Uint8Array): number => disassemble(binary).split("OpBitwise").length - 1;
const [plain, custom] = [optimize(shader), optimize(shader, { rules })];
console.log(
  `Bitwise instructions: ${bitwise(plain.binary)} with the built-in rules, ${bitwise(custom.binary)} with ours`,
);
