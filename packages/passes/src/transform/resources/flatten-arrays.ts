import {
  builderBefore,
  constantIndex,
  Decoration,
  decorate,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isArrayType,
  type Module,
  Op,
  partCount,
  storageOf,
} from "@spirvana/ir";
import { innermostElement, settleGlobals } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { refuse } from "../refusal.js";
import { resourcesOf } from "./descriptors.js";

/** Turns each array of arrays of descriptors, which Vulkan forbids, into one array in row-major order. */
export const flattenDescriptorArrays: ModulePass = modulePass("legalize-multidim-array", (module: Module): boolean => {
  const nested = resourcesOf(module).filter(({ op, valueType }: Instruction): boolean => {
    return op === Op.Variable && isArrayType(valueType.arg0) && isArrayType(valueType.arg0.arg0);
  });
  for (const variable of nested) flatten(module, variable);
  if (nested.length !== 0) settleGlobals(module);
  return nested.length !== 0;
});

function flatten(module: Module, variable: Instruction): void {
  const outer = variable.valueType.arg0;
  const lengths: number[] = [];
  for (let row = outer.arg0; isArrayType(row); row = row.arg0) {
    lengths.push(partCount(row) ?? refuse(variable, "has an inner array whose length is not fixed"));
  }
  const uint = module.types.int(32, false);
  const shape = [innermostElement(outer)];
  if (outer.op === Op.TypeArray) {
    const rows = partCount(outer) ?? refuse(variable, "is an array of arrays whose length is not fixed");
    shape.push(
      module.constants.scalar(
        uint,
        lengths.reduce((a: number, b: number): number => a * b, rows),
      ),
    );
  }

  const pending = new Set(variable.users());
  for (const chain of pending) {
    if (!isAccessChain(chain) && chain.op !== Op.CopyObject)
      refuse(chain, "uses an array of descriptors whole, so it cannot be flattened");
    const [, first, ...rest] = chain.args();
    if (first && rest.length >= lengths.length) {
      const step = (sum: Instruction, length: number, at: number): Instruction =>
        multiplyAdd(module, chain, sum, length, rest[at] as Instruction);
      chain.setArgs([variable, lengths.reduce(step, first), ...rest.slice(lengths.length)]);
      continue;
    }
    // A pointer to a row has no counterpart, so those who go on from it start from the variable.
    for (const user of chain.users()) {
      if (user.op === Op.CopyObject) user.rewrite(chain.op, chain.args());
      else if (isAccessChain(user)) user.setArgs([...chain.args(), ...user.args().slice(1)]);
      if (hasDecoration(chain, Decoration.NonUniform)) decorate(user, Decoration.NonUniform);
      pending.add(user);
    }
    chain.remove();
  }
  variable.type = module.types.pointer(storageOf(variable), module.intern(outer.op, null, shape, []));
}

/** `row * length + column`, computed before `anchor` unless it is constant. */
function multiplyAdd(
  module: Module,
  anchor: Instruction,
  row: Instruction,
  length: number,
  column: Instruction,
): Instruction {
  const type = module.types.int(32, false);
  const [fixedRow, fixedColumn] = [constantIndex(row), constantIndex(column)];
  if (fixedRow !== undefined && fixedColumn !== undefined) {
    return module.constants.scalar(type, fixedRow * length + fixedColumn);
  }
  const b = builderBefore(anchor);
  const resize = (index: Instruction): Instruction =>
    index.valueType.literal(0) === 32 ? index : b.emitAs(type, Op.UConvert, [index]);
  const start = b.mul(resize(row), length);
  return b.add(start, resize(column));
}
