// One invocation's values, as its source names them.
import { bodyOf, type Func, type Instruction, isPointerType, nameOf, Op, rootOf } from "@spirvana/ir";
import { commonDebugOp, recordsOf, wordsToString } from "@spirvana/ir/internal";
import { layoutAt } from "../instructions/accesses.js";
import type { Invocation, Step } from "../machine/invocation.js";
import type { Probe, Site } from "../machine/site.js";
import { Beyond } from "../memory/memory.js";
import type { Pointer } from "../memory/pointer.js";
import { valueToJson } from "../report/outputs.js";
import { pathTo } from "../report/paths.js";
import type { Datum } from "../values/datum.js";
import { whereIs } from "../values/fault.js";
import type { Json } from "../values/json.js";

/** A value that the traced invocation stored or computed. */
export interface TraceStep {
  /** A source line, or a word of the binary. */
  readonly at: string;
  /** As in the source, or `%` and an id. */
  readonly name: string;
  readonly value: Json;
}

/** The names of a function's variables and values, from `OpName` or from debug information. */
function namesIn(fn: Func): Map<Instruction, string> {
  const names = new Map<Instruction, string>();
  for (const inst of bodyOf(fn)) {
    const name = nameOf(inst);
    if (name) names.set(inst, name);
    for (const record of recordsOf(inst)) {
      const op = commonDebugOp(record.op);
      const text =
        (op === Op.DebugValue || op === Op.DebugDeclare) && record.argCount === 3 && record.arg0.optionalArg(0);
      if (text && text.op === Op.String && record.arg1.block) names.set(record.arg1, wordsToString(text.literals));
    }
  }
  return names;
}

/** Shows every store and every value with a name. In a function that names nothing, it shows every value. */
export class Tracer implements Probe {
  readonly steps: TraceStep[] = [];
  /** Whether the invocation ran at all. */
  hasBegun: boolean = false;
  private readonly chosen: number | readonly number[];
  private readonly names = new Map<Func, Map<Instruction, string>>();

  constructor(chosen: number | readonly number[]) {
    this.chosen = chosen;
  }

  before({ inst }: Site): Step | undefined {
    if (inst !== inst.block?.fn.entry.first) return undefined;
    return (_, invocation) => {
      this.hasBegun ||= this.follows(invocation);
    };
  }

  after(site: Site): Step | undefined {
    const { inst } = site;
    const fn = inst.block?.fn as Func;
    const names = this.names.get(fn) ?? namesIn(fn);
    this.names.set(fn, names);
    const at = whereIs(inst) ?? "";
    if (inst.op === Op.Store) {
      const root = rootOf(inst.arg0);
      return this.showing(site, (invocation, [target, value]): TraceStep => {
        const pointer = target as Pointer;
        const memory = pointer.memory instanceof Beyond ? pointer.memory.buffer : pointer.memory;
        const layout = layoutAt(invocation, pointer, site.argType(1));
        const name = memory.name || names.get(root) || nameOf(root) || memory.key || `%${root.id}`;
        return {
          at,
          name: name + pathTo(memory, pointer.offset, layout.type),
          value: valueToJson(layout, value as Datum),
        };
      });
    }
    const { type } = inst;
    if (!type || type.op === Op.TypeVoid || isPointerType(type) || (names.size !== 0 && !names.has(inst)))
      return undefined;
    const name = names.get(inst) ?? `%${inst.id}`;
    return this.showing(site, (invocation): TraceStep => {
      return { at, name, value: valueToJson(invocation.layoutOf(type), invocation.registers[site.out] as Datum) };
    });
  }

  private showing(site: Site, describe: (invocation: Invocation, values: Datum[]) => TraceStep): Step {
    return (registers, invocation) => {
      if (this.follows(invocation)) this.steps.push(describe(invocation, site.values(registers)));
    };
  }

  private follows(invocation: Invocation): boolean {
    const { chosen } = this;
    if (typeof chosen === "number") return invocation.index === chosen;
    return invocation.globalId.every((id: number, axis: number): boolean => id === (chosen[axis] ?? 0));
  }
}
