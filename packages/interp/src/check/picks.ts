// `NonUniform` changes no value on our machine. So runs note with what care each descriptor of an array was picked.
import {
  bodyOf,
  Decoration,
  hasDecoration,
  type Instruction,
  isArrayType,
  isOp,
  isPointerType,
  type Module,
  Op,
  OpClass,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { isHandleType } from "@spirvana/ir/internal";
import type { Execution, Pick } from "../machine/execution.js";
import type { Step } from "../machine/invocation.js";
import type { Probe, Site } from "../machine/site.js";
import { Pointer } from "../memory/pointer.js";
import { contentsOf } from "../program/keys.js";
import type { Library } from "../program/program.js";
import { Handle } from "../values/datum.js";
import { cite } from "../values/fault.js";
import { spread, varying } from "./dependence.js";
import type { Finding } from "./finding.js";

const BOUND: readonly StorageClass[] = [StorageClass.UniformConstant, StorageClass.Uniform, StorageClass.StorageBuffer];
const [NO_CARE, SOME_CARE, ALL_CARE]: readonly [number, number, number] = [0, 1, 2];

const refers = ({ type }: Instruction): boolean => type !== null && (isPointerType(type) || isHandleType(type));
const isMarked = (inst: Instruction): boolean => hasDecoration(inst, Decoration.NonUniform);

/** Whether an instruction reaches into a resource, as opposed to passing it on. */
function isAccess(inst: Instruction): boolean {
  const usesResource = inst.op !== Op.FunctionCall && inst.op !== Op.ReturnValue && !refers(inst);
  return usesResource && inst.argCount !== 0 && refers(inst.arg0);
}

export class Picks implements Probe {
  /** The pointers and handles that come from any index into an array of descriptors, from a computed one, and from one that varies. */
  private readonly picked: ReadonlySet<Instruction>;
  private readonly computed: ReadonlySet<Instruction>;
  private readonly divergent: ReadonlySet<Instruction>;
  private readonly marked: ReadonlySet<Instruction>;

  private constructor(module: Module, chains: readonly Instruction[]) {
    const varies = varying(module);
    const from = (test: (index: Instruction) => boolean): Set<Instruction> =>
      spread(
        module,
        chains.filter(({ arg1 }): boolean => test(arg1)),
        refers,
      );
    this.picked = from((): boolean => true);
    this.computed = from((index): boolean => !isOp(index.op, OpClass.Constant));
    this.divergent = from((index): boolean => varies.has(index));
    this.marked = spread(module, module.functions.flatMap(bodyOf).filter(isMarked));
  }

  /** Null for a module that has no array of descriptors. */
  static of({ module, variables }: Library): Picks | null {
    const chains = variables
      .filter(
        (variable) => BOUND.includes(storageOf(variable)) && isArrayType(contentsOf(variable) ?? variable.valueType),
      )
      .flatMap((variable: Instruction): Instruction[] => variable.users())
      .filter((user: Instruction): boolean => isOp(user.op, OpClass.Chain) && user.argCount > 1);
    return chains.length === 0 ? null : new Picks(module, chains);
  }

  before(site: Site): Step | undefined {
    const { inst: access } = site;
    if (!isAccess(access) || !this.picked.has(access.arg0)) return undefined;
    const operand = access.arg0;
    const isSafe = !this.computed.has(operand) || isMarked(operand);
    const care = isSafe ? ALL_CARE : this.marked.has(operand) ? SOME_CARE : NO_CARE;
    const pick: Pick = { access, care, varies: this.divergent.has(operand) };
    return (registers, { execution: { picks } }) => {
      const value = registers[site.arg(0)];
      const keys =
        value instanceof Handle ? [value.key, value.sampler] : value instanceof Pointer ? [value.memory.key] : [];
      for (const key of keys)
        if (key.endsWith("]") && care < (picks.get(key)?.care ?? ALL_CARE + 1)) picks.set(key, pick);
    };
  }
}

/** A descriptor that the second run picked with less care than the first ever did, by an index that may vary. */
export function comparePicks(before: Execution, after: Execution): Finding | null {
  for (const [key, { access, care, varies }] of after.picks) {
    const known = before.picks.get(key);
    if (!varies || !known || known.care <= care) continue;
    return {
      what: `how ${key} is picked`,
      before: `with NonUniform or by a constant, in ${cite(known.access)}`,
      after: `by an index that may differ between invocations, with no NonUniform on the operand of ${cite(access)}`,
    };
  }
  return null;
}
