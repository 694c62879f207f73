// What depends on which invocations arrive together, put where a compiler might like to move it from.
import {
  addPhi,
  type Block,
  Capability,
  Decoration,
  decorate,
  GroupOperation,
  type Instruction,
  Op,
  Scope,
} from "@spirvana/ir";
import { condition, uniformCondition } from "./booleans.js";
import { when } from "./idioms.js";
import { observe } from "./memory.js";
import { quarters } from "./ranges.js";
import { simpleStatements } from "./sequences.js";
import { sampledImage } from "./textures.js";
import { value } from "./values.js";
import type { Exchange, Writer } from "./writer.js";

/** An operand that is already there, since one from further back can be used again in more places. */
function operandOf(w: Writer, type: Instruction): Instruction {
  return (w.random.chance(0.7) && w.recall((other): boolean => other === type)) || w.offer(value(w, type, 0));
}

/** Its results are defined wherever it runs, so later code may use them. */
function subgroupOperation(w: Writer, word?: Instruction): Exchange {
  const { random, module, program } = w;
  const bool = module.types.bool();
  const scan = [random.pick([GroupOperation.Reduce, GroupOperation.InclusiveScan, GroupOperation.ExclusiveScan])];
  const [capability, op, takes, gives, literals] = random.pick<[Capability, Op, Instruction?, Instruction?, number[]?]>(
    [
      [Capability.GroupNonUniform, Op.GroupNonUniformElect],
      [Capability.GroupNonUniformVote, random.pick([Op.GroupNonUniformAll, Op.GroupNonUniformAny]), bool],
      [Capability.GroupNonUniformVote, Op.GroupNonUniformAllEqual, w.uint],
      [Capability.GroupNonUniformBallot, Op.GroupNonUniformBallot, bool, module.types.vector(w.uint, 4)],
      [Capability.GroupNonUniformBallot, Op.GroupNonUniformBroadcastFirst, w.uint, w.uint],
      [Capability.GroupNonUniformArithmetic, Op.GroupNonUniformIAdd, w.uint, w.uint, scan],
      [Capability.GroupNonUniformArithmetic, Op.GroupNonUniformIAdd, w.uint, w.uint, scan],
      [Capability.GroupNonUniformArithmetic, Op.GroupNonUniformBitwiseXor, w.uint, w.uint, scan],
    ],
  );
  program.require(capability);
  const one = (type: Instruction): Instruction => (type === bool ? module.constants.bool(true) : w.number(type, 1));
  const operands = takes ? [takes === word?.type ? word : random.chance(0.3) ? one(takes) : operandOf(w, takes)] : [];
  const write = (): Instruction => {
    const result = w.offer(w.emit(op, gives ?? bool, [w.number(w.uint, Scope.Subgroup), ...operands], literals));
    return op === Op.GroupNonUniformBallot ? w.extract(result, 0) : result;
  };
  return { operands, write };
}

/** Its result is undefined in a divided quad, so it may be reported but must decide nothing. */
function quadOperation(w: Writer, word?: Instruction): Exchange {
  const { random, module, program } = w;
  const float = module.types.float(32);
  const operand = word ? w.offer(quarters(w, word, float)) : operandOf(w, float);
  const varying = (): Instruction => w.load(program.varying as Instruction);
  if (program.textures && random.chance(0.5)) {
    const write = (): Instruction => {
      const coordinate = w.op(Op.VectorTimesScalar, varying(), operand);
      return w.extract(
        w.emit(Op.ImageSampleImplicitLod, module.types.vector(float, 4), [sampledImage(w), coordinate]),
        0,
      );
    };
    return { operands: [operand], write };
  }
  const op = random.chance(0.6) ? random.between(Op.DPdx, Op.Fwidth) : random.between(Op.DPdxFine, Op.FwidthCoarse);
  if (op >= Op.DPdxFine) program.require(Capability.DerivativeControl);
  const isOfInput = random.chance(0.3);
  return {
    operands: isOfInput ? [] : [operand],
    write: (): Instruction => w.op(op, isOfInput ? w.extract(varying(), 0) : operand),
  };
}

/** As a rule one that was written lately and whose operands still reach here, so that the two look redundant. */
function anyExchange(w: Writer, repeats: number): Exchange {
  const reaches = (operand: Instruction): boolean => !operand.block || w.pool.includes(operand);
  const earlier = w.exchanges.findLast(({ operands }: Exchange): boolean => operands.every(reaches));
  return earlier && w.random.chance(repeats) ? earlier : newExchange(w);
}

function newExchange(w: Writer, word?: Instruction): Exchange {
  const made = (w.program.family === "fragment" ? quadOperation : subgroupOperation)(w, word);
  w.exchanges.push(made);
  return made;
}

export function exchange(w: Writer): void {
  observe(w, anyExchange(w, 0.5).write());
}

/** Now and then opens a block with an exchange, most often the one that opened the last. */
export function exchangeAtBoundary(w: Writer): void {
  if (w.program.invocations > 1 && w.isOpen && w.random.chance(0.3)) observe(w, anyExchange(w, 0.8).write());
}

/** Gives what to write both in a loop's body and after the loop: now and then one exchange of what its counter gives. */
export function exchangeOfCounter(w: Writer, counter: Instruction): () => void {
  if (!w.invocation || w.random.chance(0.7)) return (): void => exchangeAtBoundary(w);
  const { write } = newExchange(w, w.offer(w.op(Op.IAdd, w.resize(counter, w.uint), w.invocation)));
  return (): void => {
    if (w.isOpen) observe(w, write());
  };
}

/** An exchange among all, whose result only some use. */
export function exchangeForBranch(w: Writer): void {
  const result = anyExchange(w, 0.3).write();
  simpleStatements(w, w.random.below(2));
  when(w, condition(w), true, (): void => observe(w, result));
}

/** A condition that is the same for all, until some set it. Those could skip its test, but not the meeting before it. */
export function flagSetBySome(w: Writer): Instruction {
  exchangeAtBoundary(w);
  const [shared, set] = [uniformCondition(w), w.module.constants.bool(true)];
  const isOdd = w.compare(Op.INotEqual, w.with(Op.BitwiseAnd, w.invocation as Instruction, 1), w.number(w.uint, 0));
  const header = when(w, isOdd, true, (): void => observe(w, value(w, w.uint, 0)));
  return addPhi(w.block, set.valueType, (from: Block): Instruction => (from === header ? shared : set));
}

/** A value that is `Uniform` among the invocations in one arm, but not among all. */
export function uniformInArms(w: Writer): void {
  const { random, program } = w;
  const half = w.with(Op.BitwiseAnd, w.invocation as Instruction, random.between(1, 2));
  const [op, factor] = [random.pick([Op.IMul, Op.IAdd, Op.BitwiseXor]), random.between(3, 9)];
  const arms = [w.newBlock(), w.newBlock()];
  const merge = w.newBlock();
  w.block.setMerge(merge);
  w.end(Op.BranchConditional, [w.compare(Op.IEqual, half, w.number(w.uint, 0))], arms);
  const fromTable = random.chance(0.5);
  const results = arms.map((arm: Block, at: number): Instruction => {
    w.enter(arm);
    const indices = [0, at, at].map((index: number): Instruction => w.number(w.uint, index));
    const source = fromTable ? w.load(w.chain(program.table, w.uint, indices)) : w.with(Op.IAdd, half, at + 1);
    const result = w.with(op, source, factor);
    if (random.chance(0.8)) decorate(result, Decoration.Uniform);
    w.goTo(merge);
    return result;
  });
  w.enter(merge);
  observe(w, w.offer(addPhi(merge, w.uint, (from: Block): Instruction => results[arms.indexOf(from)] as Instruction)));
}

export function discard(w: Writer): void {
  const { random, program } = w;
  const op = random.pick([Op.Kill, Op.TerminateInvocation, Op.DemoteToHelperInvocation]);
  if (op !== Op.DemoteToHelperInvocation && !w.exits.return) return;
  // Two conditions, so that most pixels live on.
  when(w, w.op(Op.LogicalAnd, condition(w), condition(w)), true, (): void => {
    simpleStatements(w, random.below(2));
    if (op === Op.TerminateInvocation) w.module.extensions.add("SPV_KHR_terminate_invocation");
    if (op === Op.DemoteToHelperInvocation) w.emit(op, null, []);
    else w.end(op, [], []);
  });
  if (op !== Op.DemoteToHelperInvocation) return;
  program.require(Capability.DemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation");
  if (random.chance(0.5)) w.offer(w.emit(Op.IsHelperInvocationEXT, w.module.types.bool(), []));
}
