// Carries a tag beside each lane of a run's values: through instructions, calls and memory.
import { type Instruction, isOp, Op, OpClass } from "@spirvana/ir";
import { prepareInstruction } from "../instructions/table.js";
import type { Execution, Observer } from "../machine/execution.js";
import type { Invocation, Step } from "../machine/invocation.js";
import { type Probe, Site } from "../machine/site.js";
import type { Memory } from "../memory/memory.js";
import { type Datum, isParts, type Leaf, mapLanes } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";

/** A number that a subclass gives a meaning, or none. */
export type Tag = number | false;

/** It has the shape of its value, and tags for lanes. */
type Shadow = Datum;

function tagsIn(shadow: Shadow | undefined, tags: Tag[] = []): Tag[] {
  if (isParts(shadow)) for (const part of shadow) tagsIn(part, tags);
  else tags.push(typeof shadow === "number" && shadow);
  return tags;
}

const isTag = (tag: Tag | undefined): tag is number => typeof tag === "number";

/** Whether an instruction puts lanes in places that its literals give, so that it can move their tags the same way. */
function onlyMoves(op: Op): boolean {
  return isOp(op, OpClass.Move) && op !== Op.VectorExtractDynamic && op !== Op.VectorInsertDynamic;
}

/** The program must show its locals. */
export abstract class Shadows implements Probe, Observer {
  protected execution!: Execution;
  /** No function calls itself, so an invocation has one value for each instruction. */
  private readonly byInvocation = new WeakMap<Invocation, Map<Instruction, Shadow>>();
  private readonly stored = new WeakMap<Memory, Map<number, Tag>>();
  /** Of the scalars that the running instruction has read from memory, or is about to store, in order. */
  private inTransit: Tag[] = [];
  private operands: Shadow[] = [];
  private passed: number = 0;

  observe(execution: Execution): this {
    this.execution = execution;
    // Initializers are stored before any instruction runs, and must not get the tags that the last run ended on.
    this.inTransit = [];
    this.operands = [];
    return this;
  }

  read(memory: Memory, offset: number, type: ScalarType, value: Leaf): Leaf {
    if (this.follows(this.execution.active))
      this.inTransit.push(this.tagAt(memory, offset) ?? this.tagOfInput(type, value));
    return value;
  }

  write(memory: Memory, offset: number, _type: ScalarType, value: Leaf): void {
    const { active } = this.execution;
    const { op } = active.instruction;
    let tag: Tag = false;
    if (this.follows(active)) {
      const sources =
        op === Op.Store || op === Op.CopyMemory
          ? [this.inTransit[this.passed++]]
          : [...this.inTransit, ...tagsIn(this.operands)];
      tag = this.tagOfLane(active.instruction, value, sources.filter(isTag));
    }
    this.stored.set(memory, (this.stored.get(memory) ?? new Map<number, Tag>()).set(offset, tag));
  }

  before(site: Site): Step {
    const { inst, program, operands } = site;
    const parameters = inst.op === Op.FunctionCall ? program.module.functionOf(inst.arg0).parameters : [];
    return (_, invocation) => {
      if (!this.follows(invocation)) return;
      const shadows = this.shadowsOf(invocation);
      this.operands = this.operandsOf(site, operands, invocation);
      this.inTransit = inst.op === Op.Store ? tagsIn(this.operands[1]) : [];
      this.passed = 0;
      for (let i = 0; i < parameters.length; i++) shadows.set(parameters[i] as Instruction, this.operands[i] as Shadow);
      if (inst.op === Op.ReturnValue && inst.block) shadows.set(inst.block.fn.definition, this.operands[0] as Shadow);
      this.reached(site, invocation, this.operands);
    };
  }

  after(site: Site): Step | undefined {
    const { inst, out, args, operands } = site;
    if (!inst.type || inst.type.op === Op.TypeVoid) return undefined;
    const move =
      onlyMoves(inst.op) && (prepareInstruction(new Site(site.program, inst, [...args.keys()], args.length)) as Step);
    return (registers, invocation) => {
      if (!this.follows(invocation)) return;
      const own = this.operandsOf(site, operands, invocation);
      const result = registers[out] as Datum;
      if (move) move(own, invocation);
      const sources = move ? own.slice(-1) : this.sourcesOf(site, invocation, own);
      const isLanewise = Boolean(move) || sources !== own || isOp(inst.op, OpClass.Lanewise);
      const lanes = sources.map((source: Shadow): Tag[] => tagsIn(source));
      const all = isLanewise ? [] : lanes.flat().filter(isTag);
      let index = -1;
      const shadow = mapLanes(result, (lane): Tag => {
        index++;
        const loaded = this.inTransit[index];
        if (isTag(loaded) && inst.op !== Op.Phi && inst.op !== Op.FunctionCall) return loaded;
        const tags = isLanewise ? lanes.map((tags, i) => tags[isParts(sources[i]) ? index : 0]).filter(isTag) : all;
        return this.tagOfResult(site, invocation, index, this.tagOfLane(inst, lane, tags), own);
      });
      this.shadowsOf(invocation).set(inst, shadow);
    };
  }

  /** `undefined` where the run has written nothing. */
  protected tagAt(memory: Memory, offset: number): Tag | undefined {
    return this.stored.get(memory)?.get(offset);
  }

  /** The tags of the operands of the latest instruction. */
  protected get operandTags(): number[] {
    return tagsIn(this.operands).filter(isTag);
  }

  protected abstract follows(invocation: Invocation): boolean;
  /** Of a scalar that has just been read from memory that the run has not written. */
  protected abstract tagOfInput(type: ScalarType, value: Leaf): Tag;
  /** Of a lane of an operand that no instruction computes: a constant, a global or an entry point's parameter. */
  protected abstract tagOfGiven(operand: Instruction, lane: Leaf, user: Instruction): Tag;
  /** Of a lane that an instruction makes from lanes with these tags. */
  protected abstract tagOfLane(inst: Instruction, lane: Leaf, sources: readonly number[]): Tag;

  /** A last word on the tag of a lane of a result. */
  protected tagOfResult(
    _site: Site,
    _invocation: Invocation,
    _index: number,
    tag: Tag,
    _operands: readonly Datum[],
  ): Tag {
    return tag;
  }

  /** Hears of each instruction before it runs, with the shadows of its operands. */
  protected reached(_site: Site, _invocation: Invocation, _operands: readonly Datum[]): void {}

  /** The operands that a result comes from. */
  private sourcesOf({ inst, args, out }: Site, invocation: Invocation, operands: Shadow[]): Shadow[] {
    const { registers } = invocation;
    if (inst.op === Op.FunctionCall) return [this.shadowsOf(invocation).get(inst.arg0) ?? false];
    if (inst.op === Op.Phi) return operands.filter((_, i): boolean => registers[args[i] as number] === registers[out]);
    const condition = inst.op === Op.Select && registers[args[0] as number];
    return inst.op === Op.Select && typeof condition === "boolean"
      ? [operands[condition ? 1 : 2] as Shadow, operands[0] as Shadow]
      : operands;
  }

  private operandsOf({ inst, args }: Site, operands: readonly Instruction[], invocation: Invocation): Shadow[] {
    const shadows = this.shadowsOf(invocation);
    return operands.map(
      (operand: Instruction, i: number): Shadow =>
        shadows.get(operand) ??
        mapLanes(invocation.registers[args[i] as number] as Datum, (lane) => this.tagOfGiven(operand, lane, inst)),
    );
  }

  private shadowsOf(invocation: Invocation): Map<Instruction, Shadow> {
    let shadows = this.byInvocation.get(invocation);
    if (!shadows) {
      shadows = new Map();
      this.byInvocation.set(invocation, shadows);
    }
    return shadows;
  }
}
