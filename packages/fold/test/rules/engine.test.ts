// The proof checks what the tables say. This checks what the engine makes of them: each pattern is built at random
// types, signs and constants, and must fold to a valid module that is no longer and computes the same.
import { Capability, isConstant, isSigned, laneCount, Op, opName, scalarBits, scalarOf } from "@spirvana/ir";
import { expect, test } from "vitest";
import { operationFor, POISON, signatureOf, UNDEFINED_BEHAVIOR, valueTypeOf } from "../../src/index.js";
import { sortOf, USUAL_MODE } from "../../src/language/lanes.js";
import { resolve } from "../../src/language/resolve.js";
import { subjectOf } from "../../src/language/table.js";
import { Form, floatOf, Kind, Shape } from "../../src/language/terms.js";
import { isRealIdentity } from "../../src/prove/claim.js";
import { instancesOf } from "../../src/prove/instances.js";
import { Sampler } from "../../src/prove/samples.js";
import { allTables } from "../../src/rules/index.js";
import { foldAll, newShader } from "./harness.js";

const ROUNDS = 8;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const SHARES_TYPE = new Set(["select", "udiv", "umod", "splat", "ubits", "sbits", "insertBits", "reverse"]);
const UNSIGNED = new Set(["udiv", "umod", "uconvert", "ftou", "addCarry", "subBorrow", "umulExtended"]);

/** Floats with which no step of a fast-math rule overflows, vanishes or loses more than a few bits. */
class ModerateSampler extends Sampler {
  override number(sort) {
    return floatOf(sort).fromNumber(this.pick([-1, 1]) * this.pick([0.5, 0.75, 1, 1.25, 2, 3]));
  }
}

function buildPattern(shader, rule, sampler) {
  const { module } = shader;
  const { types, constants } = module;
  const sorts = sampler.pick(instancesOf(rule)).sorts;
  const names = rule.nodes.filter(({ isMatched }) => isMatched).map(({ name }) => name);
  const mixesLanes = rule.nodes.some(({ operator }) =>
    operator?.shapes.some((shape) => shape === Shape.Vector || shape === Shape.Matrix),
  );
  const size = rule.nodes.some(({ name }) => name.startsWith("lane"))
    ? 4
    : mixesLanes
      ? 2 + sampler.below(3)
      : sampler.pick([1, 3]);
  const isPair = /Carry|Borrow|Extended/.test(rule.pattern.name);
  const maySign = module.isStructured && !names.some((name) => UNSIGNED.has(name));
  const isUniform = isPair || names.some((name) => SHARES_TYPE.has(name));
  const usualSign = maySign && sampler.below(2) === 1;

  const scalarType = ({ kind, width }) =>
    kind === Kind.Bool
      ? types.bool()
      : kind === Kind.Float
        ? types.float(width)
        : types.int(width, isUniform ? usualSign : maySign && sampler.below(2) === 1);
  const constantOf = (type, bitsAt, row = 0, column = 0) => {
    if (type.op === Op.TypeMatrix)
      return constants.composite(
        type,
        times(size, (i) => constantOf(type.arg0, bitsAt, 0, i)),
      );
    if (type.op === Op.TypeVector)
      return constants.composite(
        type,
        times(size, (i) => constantOf(type.arg0, bitsAt, i, column)),
      );
    return type.op === Op.TypeBool
      ? constants.bool(bitsAt(row, column) === 1)
      : constants.scalar(type, bitsAt(row, column));
  };
  const randomConstant = (type, sort) => {
    const draw = () => (sort.kind === Kind.Bool ? sampler.below(2) : sampler.number(sort));
    const first = draw();
    return constantOf(type, sampler.below(4) ? () => first : draw);
  };
  // Some inputs are narrowed first, so that there are facts for conditions to find.
  const input = (type, sort) => {
    const value = shader.input(type);
    if (sampler.below(2) || sort.kind === Kind.Bool || type.op === Op.TypeMatrix || !module.isStructured) return value;
    const op = sampler.pick(
      sort.kind === Kind.Int ? [Op.BitwiseAnd, Op.BitwiseOr, Op.GlslUMin] : [Op.GlslNMax, Op.GlslNMin],
    );
    return shader.emit(op, type, [value, randomConstant(type, sort)]);
  };

  const built = new Map();
  const build = (node, given) => {
    if (built.has(node)) return built.get(node);
    const { operator, args, form } = node;
    const place = (shape, inherited) =>
      shape === Shape.Scalar || shape === Shape.Vector || shape === Shape.Matrix ? shape : inherited;
    const shape = place(operator?.shapes[args.length], given);
    const sort = sorts[node.sort];
    const vector = types.vector(scalarType(sort), shape === Shape.Scalar ? 1 : size);
    const type = shape === Shape.Matrix ? module.intern(Op.TypeMatrix, null, [vector], [size]) : vector;
    let value = null;
    if (operator) {
      const operands = args.map((arg, i) => build(arg, place(operator.shapes[i], shape)));
      const result = isPair
        ? module.intern(Op.TypeStruct, null, [type, type], [])
        : node.name === "sqrt"
          ? operands[0].type
          : type;
      value = shader.emit(
        operator.op,
        result,
        node.name === "splat" ? times(size, () => operands[0]) : operands,
        operator.literals,
      );
    } else if (form === Form.Literal) value = constantOf(type, (row, column) => node.bits(sort, row, column, sort));
    else if (form === Form.Undefined) value = constants.undef(type);
    else if (names.includes("mix") && rule.pattern.args[0].args[2] === node)
      value = constantOf(type, () => floatOf(sort).fromNumber(sampler.below(3) / 2));
    else value = form === Form.Constant || sampler.below(8) === 0 ? randomConstant(type, sort) : input(type, sort);
    built.set(node, value);
    return value;
  };
  if (names.includes("transpose") || names.some((name) => /matrix/i.test(name)))
    module.capabilities.add(Capability.Matrix);
  return shader.output(build(rule.pattern, Shape.Vector));
}

/** The lanes of a value. With `isOriginal` it throws where the result is undefined, or a fast-math flag makes it poison. */
function run(value, inputs, isOriginal) {
  if (inputs.has(value)) return inputs.get(value);
  const { type } = value;
  const parts = (make) => times(type.op === Op.TypeMatrix ? type.literal(0) : laneCount(type), make);
  let result = null;
  if (value.op === Op.ConstantComposite) result = value.args().map((part) => run(part, inputs, isOriginal));
  else if (isConstant(value))
    result =
      type.op === Op.TypeVector
        ? parts(() => (sortOf(type).width > 32 ? 0n : 0))
        : type.op === Op.TypeBool
          ? value.op === Op.ConstantTrue
          : scalarBits(value);
  else
    result =
      value.op === Op.Undef
        ? POISON
        : operationFor(signatureOf(value), USUAL_MODE)(value.args().map((arg) => run(arg, inputs, isOriginal)));
  const { float } = valueTypeOf(type);
  const isLost = (lane) => lane === POISON || lane === UNDEFINED_BEHAVIOR || (float && !float.isFinite(lane));
  if (isOriginal && [result].flat(2).some(isLost)) throw POISON;
  return result;
}

function randomInputs(loads, sampler) {
  const draw = (type) => {
    if (type.op === Op.TypeVector || type.op === Op.TypeMatrix) return times(type.literal(0), () => draw(type.arg0));
    const { float } = valueTypeOf(type);
    const bits = type.op === Op.TypeBool ? sampler.below(2) === 1 : sampler.number(sortOf(type));
    return float && !float.isFinite(bits) ? float.one : bits;
  };
  return new Map(loads.map((load) => [load, draw(load.type)]));
}

/** The opcodes that stand with integer types which a translator that goes by the types would reject or misread. */
function misread(instructions) {
  const sign = ({ type }) => isSigned(scalarOf(type.op === Op.TypeStruct ? type.arg0 : type));
  const isMisread = (inst, name) => {
    const all = [inst, ...inst.args()];
    if (/^(SMod|SMin|SMax|SClamp|SAbs|SMulExtended)$/.test(name)) return !all.every(sign);
    if (/^(UMin|UMax|UClamp)$/.test(name)) return all.some(sign);
    if (/^(SNegate|SDiv|SRem|ConvertFToS)$/.test(name)) return !sign(inst);
    if (/^(ConvertSToF|SConvert)$/.test(name)) return !sign(inst.arg0);
    if (/^(ConvertUToF|UConvert)$/.test(name)) return sign(inst.arg0);
    if (!name.startsWith("Shift")) return false;
    return sign(inst) !== sign(inst.arg0) || (name.includes("Right") && sign(inst) !== name.endsWith("Arithmetic"));
  };
  return instructions.flatMap((inst) => {
    const name = opName(inst.op).replace(/^Op/, "");
    return isMisread(inst, name) ? [name.replace("SMulExtended", "ShiftRightArithmetic")] : [];
  });
}

test.each(allTables())("$title", ({ subjects, rules }) => {
  expect(rules().filter(({ pattern }) => !(subjectOf(pattern.operator) & subjects))).toEqual([]);
  const [anyValues, moderateValues] = [new Sampler(), new ModerateSampler()];
  let [fired, compared] = [0, 0];
  for (const rule of rules().map(resolve)) {
    const kernel = rule.rule.name.startsWith("opencl");
    const isReal = isRealIdentity(rule);
    const sampler = isReal ? moderateValues : anyValues;
    for (let round = 0; round < ROUNDS; round++) {
      const shader = newShader({ kernel, version: sampler.pick(["1.3", "1.4"]) });
      const store = buildPattern(shader, rule, sampler);
      const work = () => shader.fn.entry.instructions().filter(({ op }) => op !== Op.Variable && op !== Op.Load);
      const loads = shader.fn.entry.instructions().filter(({ op }) => op === Op.Load);
      const { float } = valueTypeOf(store.arg1.type);
      const outcome = (inputs, isOriginal) =>
        [run(store.arg1, inputs, isOriginal)].flat(2).map((lane) => (float?.isZero(lane) ? 0 : lane));
      const trials = times(6, () => randomInputs(loads, sampler)).flatMap((inputs) => {
        try {
          return [{ inputs, expected: outcome(inputs, true) }];
        } catch (error) {
          if (error === POISON) return [];
          throw error;
        }
      });
      const before = work().length;
      const wasMisread = misread(work());
      const where = `${rule.rule.name}, round ${round}`;
      expect(
        () => (fired += foldAll(shader, { float: isReal ? "fast" : "finite" }).ruleCounts.size),
        where,
      ).not.toThrow();
      expect(work().length, where).toBeLessThanOrEqual(before);
      expect(wasMisread, where).toEqual(expect.arrayContaining(misread(work())));
      const toNumber = (lane) => (lane === 0 ? 0 : float.toNumber(lane));
      for (const { inputs, expected } of trials) {
        const result = outcome(inputs, false);
        // A fast-math rule may move roundings, and no more.
        if (isReal) expect(result.map(toNumber), where).toEqual(expected.map((e) => expect.closeTo(toNumber(e), 1)));
        else expect(result, where).toEqual(expected);
        compared++;
      }
    }
  }
  expect(fired).toBeGreaterThan(rules().length);
  expect(compared).toBeGreaterThan(rules().length);
});
