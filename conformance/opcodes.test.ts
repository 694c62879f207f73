// The opcode table says more than the grammar does. Where the grammar's names of opcodes and operands give a class away,
// the table must agree, so that a newer grammar cannot add a member unseen.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Effect, effectsOfOp, isOp, OpClass } from "../packages/ir/src/index.js";
import { Restriction, Role, restrictionOf, rolesOf } from "../packages/ir/src/opcodes/operands.js";
import { PREFIX } from "./support/tools.js";

const { instructions } = JSON.parse(
  readFileSync(join(PREFIX, "include", "spirv", "unified1", "spirv.core.grammar.json"), "utf8"),
);
const namesWhere = (test) => instructions.filter(test).map(({ opname }) => opname);
const idsOf = ({ operands = [] }) => operands.filter(({ kind }) => /^Id(Ref|Scope|MemorySemantics)/.test(kind));
const hasResult = ({ operands = [] }) => operands.some(({ kind }) => kind === "IdResult");

test.each([
  ["Chain", /^Op(Untyped)?(InBounds)?(Ptr)?AccessChain(KHR)?$/],
  ["Atomic", /^OpAtomic/],
  ["ReadsTexels", /^OpImage(Sparse)?(Sample(Proj)?(Dref)?..plicitLod|Fetch|(Dref)?Gather|Read)$/],
  ["Gather", /^OpImage(Sparse)?(Dref)?Gather$/],
  ["Projective", /^OpImage\w*Proj/],
  ["RayQueryGetter", /^OpRayQuery(Get|Is)/],
  ["IntegerComparison", /^Op(I(Not)?Equal|[US](Greater|Less)Than(Equal)?)$/],
  ["FloatComparison", /^OpF(Ord|Unord)/],
])("the class %s has the opcodes that are named so", (name, pattern) => {
  const members = namesWhere(({ opcode }) => isOp(opcode, OpClass[name]));
  expect(members).toEqual(namesWhere(({ opname }) => pattern.test(opname)));
});

test("every type is one, and every declaration stands outside functions", () => {
  expect(namesWhere(({ opcode }) => isOp(opcode, OpClass.Type))).toEqual(
    namesWhere((inst) => inst.opname.startsWith("OpType") && hasResult(inst)),
  );
  const isDeclaration = ({ opname }) => /^Op(Type|Constant|SpecConstant)/.test(opname);
  expect(namesWhere((inst) => isDeclaration(inst) && !isOp(inst.opcode, OpClass.MayBeGlobal))).toEqual([]);
});

test.each([
  ["reads its neighbours", /ImplicitLod$|^OpImageQueryLod|^OpDPd|^OpFwidth/, Effect.Derivative],
  ["depends on who arrives", /Group|Subgroup|Cooperative|CoopMat|Barrier|Interlock|Reorder/, Effect.Subgroup],
  ["reads state that changes", /^OpRayQuery|^OpHitObject|HelperInvocation|ReadClock|AttachmentRead/, Effect.Reads],
])("whatever %s is known to", (_, pattern, effect) => {
  expect(namesWhere(({ opname, opcode }) => pattern.test(opname) && !(effectsOfOp(opcode) & effect))).toEqual([]);
});

test("each operand that the grammar names as a type or a function may be one, and no other", () => {
  const SHAPE_MODULES = /Debug|Annotation|Mode-Setting/;
  // These are values, whatever they are called.
  const MISNAMED = /^Op(UntypedPrefetchKHR|VmeImageINTEL|SubgroupAvc)/;
  const roleByName = (name = "") =>
    /^(Function|Func|CombineFunc|Invoke)$/.test(name) ? Role.Function : /Type$/.test(name) ? Role.Type : Role.Value;
  const wrong = [];
  for (const inst of instructions) {
    if (SHAPE_MODULES.test(inst.class) || MISNAMED.test(inst.opname) || isOp(inst.opcode, OpClass.TakesAnyId)) continue;
    idsOf(inst).forEach(({ name }, index) => {
      const role = rolesOf(inst.opcode)?.[index] ?? Role.Value;
      const wanted = inst.opname === "OpUntypedArrayLengthKHR" && index === 0 ? Role.Type : roleByName(name);
      if (role !== Role.Any && role !== wanted) wrong.push(`${inst.opname} ${name}`);
    });
  }
  expect(wrong).toEqual([]);
});

test("every scope and every semantics is restricted once constant", () => {
  const KINDS = { IdScope: Restriction.Scope, IdMemorySemantics: Restriction.Semantics };
  const restricted = instructions.flatMap((inst) =>
    idsOf(inst).flatMap(({ kind }, index) => (kind in KINDS ? [{ inst, index, kind }] : [])),
  );
  expect(restricted.length).toBeGreaterThan(100);
  for (const { inst, index, kind } of restricted) {
    expect([isOp(inst.opcode, OpClass.Restricted), restrictionOf(inst.opcode, index)], inst.opname).toEqual([
      true,
      KINDS[kind],
    ]);
  }
});
