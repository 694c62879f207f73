// Where poison comes from. Poison itself says nothing, so a second run carries a shadow of each poisoned value.
import { POISON } from "@spirvana/fold";
import { type Instruction, isOp, nameOf, Op, OpClass, rootOf } from "@spirvana/ir";
import { prepareInstruction } from "../instructions/table.js";
import type { Execution, Observer } from "../machine/execution.js";
import type { Invocation, Step } from "../machine/invocation.js";
import { type Probe, Site } from "../machine/site.js";
import type { Memory } from "../memory/memory.js";
import { type Datum, hasPoison, isParts, type Leaf, mapLanes } from "../values/datum.js";
import { cite } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";

const leavesOf = (value: Datum | undefined): Leaf[] => [value].flat(Number.POSITIVE_INFINITY as 1) as Leaf[];

/** A shadow has the shape of its value. A poisoned lane is the number of its cause, and any other is `false`. */
type Shadow = Datum;

export class Origins implements Probe, Observer {
  private readonly causes: string[] = [];
  private readonly numbers = new Map<string, number>();
  /** No function calls itself, so an invocation has one value for each instruction. */
  private readonly shadows = new WeakMap<Invocation, Map<Instruction, Shadow>>();
  private readonly stored = new WeakMap<Memory, Map<number, number>>();
  /** The causes of the poison that the running instruction has read from memory, in order. */
  private loaded: (number | undefined)[] = [];
  /** The same for what it has yet to write. */
  private pending: number[] = [];
  private execution!: Execution;

  observe(execution: Execution): this {
    this.execution = execution;
    return this;
  }

  /** What made the poison that a scalar in memory holds. */
  at(memory: Memory, offset: number): string {
    return this.causes[this.stored.get(memory)?.get(offset) ?? -1] ?? "it is never written";
  }

  /** What made the poison among the operands of the instruction that ended the run. */
  behind(inst: Instruction): string | undefined {
    const shadows = this.shadowsOf(this.execution.active);
    const isUndefined = ({ op }: Instruction): boolean => op === Op.Undef;
    const cause = leavesOf(inst.args().map((arg) => shadows.get(arg) ?? (isUndefined(arg) && this.madeBy(arg)))).find(
      (leaf: Leaf): boolean => leaf !== false,
    );
    return this.causes[cause as number];
  }

  read(memory: Memory, offset: number, _type: ScalarType, value: Leaf): Leaf {
    if (value === POISON) this.loaded.push(this.stored.get(memory)?.get(offset));
    return value;
  }

  write(memory: Memory, offset: number, _type: ScalarType, value: Leaf): void {
    if (value !== POISON) return;
    const cause = this.pending.shift() ?? this.loaded.shift() ?? this.madeBy(this.execution.active.instruction);
    this.stored.set(memory, (this.stored.get(memory) ?? new Map<number, number>()).set(offset, cause));
  }

  before(site: Site): Step {
    const { inst, program } = site;
    const parameters = inst.op === Op.FunctionCall ? program.module.functionOf(inst.arg0).parameters : [];
    return (_, invocation) => {
      const [operands, shadows] = [this.operandsOf(site, invocation), this.shadowsOf(invocation)];
      this.loaded = [];
      this.pending = leavesOf(operands).filter((leaf: Leaf): leaf is number => leaf !== false);
      for (const [i, parameter] of parameters.entries()) shadows.set(parameter, operands[i] as Shadow);
      if (inst.op === Op.ReturnValue && inst.block) shadows.set(inst.block.fn.definition, operands[0] as Shadow);
    };
  }

  after(site: Site): Step | undefined {
    const { inst, out, args } = site;
    if (!inst.type || inst.type.op === Op.TypeVoid) return undefined;
    // What only moves lanes moves their shadows the same way.
    const move = isOp(inst.op, OpClass.Move) && inst.op !== Op.Phi;
    const mover = move && (prepareInstruction(new Site(site.program, inst, [...args.keys()], args.length)) as Step);
    return (registers, invocation) => {
      const [result, shadows] = [registers[out] as Datum, this.shadowsOf(invocation)];
      if (!hasPoison(result)) {
        shadows.delete(inst);
        return;
      }
      const operands = this.operandsOf(site, invocation);
      if (mover) mover(operands, invocation);
      const sources = mover ? operands.slice(-1) : this.sourcesOf(site, invocation, operands);
      shadows.set(inst, this.shadowOf(inst, result, sources, Boolean(mover)));
    };
  }

  private sourcesOf({ inst, args, out }: Site, invocation: Invocation, operands: readonly Shadow[]): readonly Shadow[] {
    const { registers } = invocation;
    if (inst.op === Op.FunctionCall) return [this.shadowsOf(invocation).get(inst.arg0) ?? false];
    if (inst.op === Op.Phi) return operands.filter((_, i): boolean => registers[args[i] as number] === registers[out]);
    if (inst.op !== Op.Select || typeof registers[args[0] as number] !== "boolean") return operands;
    return [operands[registers[args[0] as number] ? 1 : 2] as Shadow];
  }

  /** A lane's poison is from memory, from that lane of a source, from any other, or else the instruction's own. */
  private shadowOf(inst: Instruction, result: Datum, sources: readonly Shadow[], isExact: boolean): Shadow {
    const lanes = sources.map(leavesOf);
    const isCause = (leaf: Leaf | undefined): leaf is number => typeof leaf === "number";
    const isLanewise = isExact || isOp(inst.op, OpClass.Lanewise);
    let index = -1;
    return mapLanes(result, (lane) => {
      index++;
      if (lane !== POISON) return false;
      const own = lanes.map((leaves, i) => leaves[isParts(sources[i]) ? index : 0]).find(isCause);
      const any = isLanewise ? undefined : lanes.flat().find(isCause);
      return this.loaded.shift() ?? own ?? any ?? this.madeBy(inst);
    });
  }

  private operandsOf(site: Site, invocation: Invocation): Shadow[] {
    const [values, shadows] = [site.values(invocation.registers), this.shadowsOf(invocation)];
    return site.operands.map(
      (arg: Instruction, i: number): Shadow =>
        shadows.get(arg) ?? mapLanes(values[i] as Datum, (lane) => lane === POISON && this.madeBy(arg, site.inst)),
    );
  }

  private shadowsOf(invocation: Invocation): Map<Instruction, Shadow> {
    const shadows = this.shadows.get(invocation) ?? new Map<Instruction, Shadow>();
    this.shadows.set(invocation, shadows);
    return shadows;
  }

  private madeBy(inst: Instruction, user?: Instruction): number {
    const name = inst.op === Op.Load && (nameOf(rootOf(inst.arg0)) || "memory");
    const detail = name ? `, which reads ${name} where nothing was written` : "";
    const cause = `made by ${cite(inst)}${user && !inst.block ? `, in ${cite(user)}` : detail}`;
    const number = this.numbers.get(cause) ?? this.causes.push(cause) - 1;
    this.numbers.set(cause, number);
    return number;
  }
}
