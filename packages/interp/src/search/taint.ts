// Follows one invocation, to learn which inputs each of its tests depends on, and which tests decide each branch.
import { type Block, type Instruction, isOp, isPointerType, Op, OpClass } from "@spirvana/ir";
import type { Random } from "@spirvana/numeric/internal";
import { Shadows, type Tag } from "../debug/shadows.js";
import type { Invocation } from "../machine/invocation.js";
import type { Site } from "../machine/site.js";
import { argumentKey } from "../program/keys.js";
import type { Read } from "../stimulus/stimulus.js";
import { type Datum, type Leaf, lanesOf } from "../values/datum.js";
import { laneTypeOf } from "../values/scalar-type.js";
import { laneAt, Order, type Test, type Tests } from "./tests.js";

/** A scalar of the inputs, or the seed of what textures and rays give. */
export type Input = Omit<Read, "value"> | "world";

/** One time that the invocation made a test, and the orders that it should have instead. */
export interface Turn {
  readonly test: Test;
  /** How often it had made that test before. */
  readonly occurrence: number;
  readonly wanted: number;
  readonly inputs: readonly Input[];
}

/** What a tag stands for. */
interface Cause {
  /** The nearest come first. */
  readonly inputs: readonly Input[];
  /** Of a boolean: together they would invert it. */
  readonly turns: readonly Turn[];
}

/** Hears what would make the invocation go another way. */
export interface Listener {
  tested(turn: Omit<Turn, "wanted">): void;
  branched(from: Block, to: Block, turns: readonly Turn[]): void;
}

const MOST_INPUTS: number = 12;
const MOST_TURNS: number = 6;
const WORLD: number = 0;

/** Whether an invocation is the one with this number among those of its workgroup that run. */
export function isChosen(invocation: Invocation, choice: number): boolean {
  const { invocations } = invocation.workgroup;
  return invocation === invocations[choice % invocations.length];
}

export class Taint extends Shadows {
  private readonly tests: Tests;
  private readonly random: Random;
  private readonly listener: Listener;
  private choice: number = 0;
  private causes: Cause[] = [];
  private readonly occurrences = new Map<Instruction, number>();
  private lastRead: Read | undefined;

  constructor(tests: Tests, random: Random, listener: Listener) {
    super();
    this.tests = tests;
    this.random = random;
    this.listener = listener;
  }

  /** Prepares for a run. */
  choose(choice: number): void {
    this.choice = choice;
    this.causes = [{ inputs: ["world"], turns: [] }];
    this.occurrences.clear();
  }

  protected follows(invocation: Invocation): boolean {
    return isChosen(invocation, this.choice);
  }

  protected tagOfInput(_: unknown, value: Leaf): Tag {
    const read = this.execution.stimulus.reads.at(-1);
    const isNew = read !== undefined && read !== this.lastRead && read.value === value;
    this.lastRead = read;
    return isNew && this.tagOf([read]);
  }

  protected tagOfGiven(operand: Instruction): Tag {
    if (operand.op !== Op.FunctionParameter || isPointerType(operand.valueType)) return false;
    const [index, type] = [this.execution.program.root.parameters.indexOf(operand), laneTypeOf(operand.valueType)];
    return type !== null && this.tagOf([{ key: argumentKey(index), offset: 0, type }]);
  }

  protected tagOfLane({ op }: Instruction, lane: Leaf, given: readonly number[]): Tag {
    const sources = isOp(op, OpClass.ReadsTexels | OpClass.RayQueryGetter) ? [WORLD, ...given] : given;
    const [first] = sources;
    if (first === undefined) return false;
    if (sources.every((tag: number): boolean => tag === first)) return first;
    // A select passes on what would invert its value or, failing that, its condition.
    if (typeof lane === "boolean") return sources.find((tag): boolean => this.causeOf(tag).turns.length !== 0) ?? first;
    return this.tagOf(this.inputsOf(sources));
  }

  protected override tagOfResult(
    site: Site,
    invocation: Invocation,
    lane: number,
    tag: Tag,
    shadows: readonly Datum[],
  ): Tag {
    const { op, inst } = site;
    const result = laneAt(invocation.registers[site.out], lane);
    if (tag === false || typeof result !== "boolean") return tag;
    const test = this.tests.of(inst)[lane];
    if (test) {
      const turn = { ...this.turnOf(test, shadows), wanted: result ? Order.Any & ~test.holdsFor : test.holdsFor };
      return this.tagOf(turn.inputs, [turn]);
    }
    const isAll = op === Op.LogicalAnd || op === Op.All;
    if (!isAll && op !== Op.LogicalOr && op !== Op.Any) return tag;
    const lanesIn = (values: readonly Datum[]): readonly unknown[] =>
      values.length === 1 ? lanesOf(values[0]) : values.map((value: Datum) => laneAt(value, lane));
    const values = lanesIn(site.values(invocation.registers));
    const deciding = lanesIn(shadows).filter(
      (own, i): own is number => typeof own === "number" && values[i] === result,
    );
    if (deciding.length === 0) return tag;
    // One false operand makes a conjunction false, but all must change to make it true.
    const chosen = result === isAll ? [this.random.pick(deciding)] : deciding;
    return this.tagOf(this.inputsOf(chosen), chosen.flatMap((own) => this.causeOf(own).turns).slice(0, MOST_TURNS));
  }

  protected override reached(site: Site, { registers }: Invocation, shadows: readonly Datum[]): void {
    const { inst } = site;
    const tests = this.tests.of(inst);
    if (tests.length !== 0) this.occurrences.set(inst, (this.occurrences.get(inst) ?? -1) + 1);
    const [from, condition] = [inst.block as Block, shadows[0]];
    for (const [index, test] of tests.entries()) {
      const turn = this.turnOf(test, shadows);
      if (turn.inputs.length === 0) continue;
      if (inst.op !== Op.Switch) this.listener.tested(turn);
      else {
        this.listener.branched(from, from.targets[index + 1] as Block, [{ ...turn, wanted: Order.Equal }]);
        if (index === 0) this.listener.branched(from, from.targets[0] as Block, [{ ...turn, wanted: Order.Less }]);
      }
    }
    if (inst.op === Op.BranchConditional && typeof condition === "number") {
      this.listener.branched(
        from,
        from.targets[registers[site.arg(0)] ? 1 : 0] as Block,
        this.causeOf(condition).turns,
      );
    }
  }

  private turnOf(test: Test, shadows: readonly Datum[]): Omit<Turn, "wanted"> {
    const tags = test.operands
      .map((index) => laneAt(shadows[index], test.lane))
      .filter((tag) => typeof tag === "number");
    return { test, occurrence: this.occurrences.get(test.inst) ?? 0, inputs: this.inputsOf(tags) };
  }

  /** Takes from each in turn, so that none crowds out the others. */
  private inputsOf(tags: readonly number[]): Input[] {
    const lists = tags.map((tag: number): readonly Input[] => this.causeOf(tag).inputs);
    const inputs: Input[] = [];
    for (let rank = 0; inputs.length < MOST_INPUTS && lists.some(({ length }): boolean => length > rank); rank++) {
      for (const list of lists) {
        const input = list[rank];
        if (input && !inputs.includes(input)) inputs.push(input);
      }
    }
    return inputs;
  }

  private causeOf(tag: number): Cause {
    return this.causes[tag] as Cause;
  }

  private tagOf(inputs: readonly Input[], turns: readonly Turn[] = []): number {
    return this.causes.push({ inputs, turns }) - 1;
  }
}
