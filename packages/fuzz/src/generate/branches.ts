// Selections, and the jumps that leave them.
import { type Block, type Instruction, Op, SelectionControl, widthOf } from "@spirvana/ir";
import { literalWords, tabulate } from "@spirvana/ir/internal";
import { condition } from "./booleans.js";
import { integerBits } from "./constants.js";
import { shortCircuit } from "./idioms.js";
import { observe } from "./memory.js";
import { exchangeAtBoundary, flagSetBySome } from "./neighbours.js";
import { simpleStatements, statements } from "./sequences.js";
import { value } from "./values.js";
import type { Writer } from "./writer.js";

export function leaveFunction(w: Writer): void {
  const type = w.fn.definition.valueType;
  if (type.op === Op.TypeVoid) w.end(Op.Return, [], []);
  else w.end(Op.ReturnValue, [value(w, type, w.random.below(3))], []);
}

/** Breaks, continues or returns, where one of them is allowed. */
export function jump(w: Writer): void {
  const target = loopExit(w);
  if (target && w.random.chance(0.8)) w.goTo(target);
  else if (w.exits.return && w.random.chance(w.fn === w.program.main ? 0.25 : 0.8)) {
    // The results are otherwise reported at the end, which this path skips.
    if (w.fn === w.program.main) observe(w, value(w, w.random.pick(w.program.types), 0));
    leaveFunction(w);
  }
}

function loopExit({ random, exits }: Writer): Block | undefined {
  return random.pick([exits.break, exits.continue].filter((exit): exit is Block => exit !== null));
}

function arm(w: Writer, block: Block, size: number, next: Block, isLast: boolean): void {
  w.enter(block);
  exchangeAtBoundary(w);
  if (w.random.chance(0.2)) assignRegister(w);
  else if (w.random.chance(0.9)) statements(w, size);
  // A merge block that nothing reaches would be a dead end, which a continue construct may not have.
  if (w.isOpen && (w.exits.return || !isLast) && w.random.chance(0.25)) jump(w);
  w.goTo(next);
}

export function ifElse(w: Writer, size: number): void {
  const { random } = w;
  const test = random.chance(0.2) ? shortCircuit(w) : condition(w);
  const merge = w.newBlock();
  const arms = tabulate(random.between(1, 2), (): Block => w.newBlock());
  const hint = random.chance(0.9)
    ? SelectionControl.None
    : random.pick([SelectionControl.Flatten, SelectionControl.DontFlatten]);
  w.block.setMerge(merge, null, [hint]);
  w.end(Op.BranchConditional, [test], random.shuffled([...arms, merge].slice(0, 2)));
  const [first, second] = arms.map(
    (block: Block) => (): void => arm(w, block, size / arms.length, merge, block === arms.at(-1)),
  ) as [() => void, (() => void)?];
  if (second && random.chance(0.4)) random.echo(first, second);
  else for (const write of [first, second]) write?.();
  w.enter(merge);
  exchangeAtBoundary(w);
}

export function guardedJump(w: Writer): void {
  const test = w.invocation && w.random.chance(0.5) ? flagSetBySome(w) : condition(w);
  const next = w.newBlock();
  const direct = w.random.chance(0.4) ? loopExit(w) : undefined;
  const taken = direct ?? w.newBlock();
  if (!direct || w.random.chance(0.3)) w.block.setMerge(next);
  w.end(Op.BranchConditional, [test], w.random.shuffled([taken, next]));
  if (!direct) {
    w.enter(taken);
    exchangeAtBoundary(w);
    simpleStatements(w, w.random.below(2));
    jump(w);
    w.goTo(next);
  }
  w.enter(next);
  exchangeAtBoundary(w);
}

export function switchCases(w: Writer, size: number): void {
  const { random } = w;
  const type = random.pick(w.program.integers);
  const any = value(w, type, random.below(2));
  const selector = random.chance(0.75) ? w.with(Op.BitwiseAnd, any, random.pick([3, 3, 7])) : any;
  const merge = w.newBlock();
  const cases = tabulate(random.between(1, 4), (): Block => w.newBlock());
  const fallback = random.chance(0.7) ? random.pick(cases) : merge;
  const labelled = [...cases, ...(random.chance(0.2) ? [merge] : [])].flatMap((block: Block): Block[] =>
    // Only a label gives a case its place in the order of fall-through.
    tabulate(
      block === fallback && cases.length === 1 ? random.below(2) : random.pick([1, 1, 1, 2]),
      (): Block => block,
    ),
  );
  const labels = new Set<bigint>();
  while (labels.size < labelled.length) {
    labels.add(
      BigInt.asUintN(widthOf(type), random.chance(0.8) ? BigInt(random.below(6)) : integerBits(w, widthOf(type))),
    );
  }
  w.block.setMerge(merge);
  w.end(
    Op.Switch,
    [selector],
    [fallback, ...labelled],
    [...labels].flatMap((label) => literalWords(type, label)),
  );
  w.within({ break: merge }, (): void => {
    for (const [at, block] of cases.entries())
      arm(w, block, size / cases.length, (random.chance(0.3) && cases[at + 1]) || merge, at === cases.length - 1);
  });
  w.enter(merge);
}

export function assignRegister(w: Writer): void {
  const { random, registers } = w;
  if (registers.length === 0) return;
  const at = random.below(registers.length);
  const old = w.offer(registers[at] as Instruction);
  const other = registers.findIndex((held, index): boolean => index !== at && held.type === old.type);
  if (other >= 0 && random.chance(0.25)) [registers[at], registers[other]] = [registers[other] as Instruction, old];
  else registers[at] = value(w, old.valueType, random.between(0, 2));
}
