import {
  addPhi,
  type Block,
  bodyOf,
  builderBefore,
  type Func,
  type Instruction,
  type Module,
  Op,
  partType,
  pointeeOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { emitChain, indexConstants } from "../../shared/memory/accesses.js";
import { forwardValue } from "../../shared/values/forward.js";
import { inheritNonUniform } from "../annotations.js";
import { holdsFixedHandle } from "../resources/handles.js";

/**
 * Takes each part of a struct or array that holds resources from where it came: the operand that it was built from,
 * the descriptor that it was loaded from, or a phi of parts. The aggregates are then unused.
 */
export const resolveAggregates: FunctionPass = functionPass("resolve-aggregates", (fn: Func): boolean =>
  new PartFinder(fn.module, bodyOf(fn)).run(),
);

function isAggregate({ valueType }: Instruction): boolean {
  return valueType.op === Op.TypeStruct || valueType.op === Op.TypeArray;
}

class PartFinder {
  private readonly module: Module;
  private readonly pending: Instruction[];
  /** By the id of a phi or select and a path, so that a loop comes back to the one that was made for it. */
  private readonly mergedParts = new Map<string, Instruction>();

  constructor(module: Module, body: readonly Instruction[]) {
    this.module = module;
    this.pending = body.filter(({ op }: Instruction): boolean => op === Op.CompositeExtract);
  }

  run(): boolean {
    let changed = false;
    for (const extract of this.pending) {
      const part = holdsFixedHandle(this.module, extract.arg0.valueType) ? this.find(extract) : null;
      if (!part) continue;
      if (isAggregate(part) && part.type !== extract.type) extract.rewrite(Op.CopyLogical, [part]);
      else forwardValue(this.module, extract, part);
      changed = true;
    }
    return changed;
  }

  private find(extract: Instruction): Instruction | null {
    let whole = extract.arg0;
    let path = extract.literals;
    while (path.length !== 0) {
      if (whole.op === Op.CompositeConstruct && isAggregate(whole)) {
        [whole, path] = [whole.arg(path[0] as number), path.slice(1)];
      } else if (whole.op === Op.CompositeExtract) [whole, path] = [whole.arg0, [...whole.literals, ...path]];
      else if (whole.op === Op.CopyObject || whole.op === Op.CopyLogical) {
        inheritNonUniform(extract, [whole]);
        whole = whole.arg0;
      } else break;
    }
    if (path.length === 0) return whole;
    const type = path.reduce(partType, whole.valueType);
    if (whole.op === Op.Undef) return this.module.constants.undef(type);
    if (
      whole.op === Op.Load &&
      pointeeOf(whole.arg0.valueType) &&
      storageOf(whole.arg0) === StorageClass.UniformConstant
    ) {
      const pointer = emitChain(extract, whole.arg0, indexConstants(this.module, path));
      return builderBefore(extract).load(pointer);
    }
    const isMerge = whole.op === Op.Phi || whole.op === Op.Select;
    if (isMerge && holdsFixedHandle(this.module, whole.valueType)) return this.mergedPart(whole, path, type);
    return whole === extract.arg0 ? null : builderBefore(extract).extract(whole, path);
  }

  private mergedPart(merge: Instruction, path: readonly number[], type: Instruction): Instruction {
    const key = `${merge.id} ${path}`;
    const known = this.mergedParts.get(key);
    if (known) return known;
    const block = merge.block as Block;
    const partOf = (whole: Instruction, anchor: Instruction): Instruction => {
      this.pending.push(builderBefore(anchor).extract(whole, path));
      return anchor.previous as Instruction;
    };
    const part =
      merge.op === Op.Phi
        ? addPhi(block, type, (from: Block) => partOf(merge.arg(block.indexOfPredecessor(from)), from.terminator))
        : builderBefore(merge).select(merge.arg0, partOf(merge.arg1, merge), partOf(merge.arg(2), merge));
    inheritNonUniform(part, [merge]);
    this.mergedParts.set(key, part);
    return part;
  }
}
