import { Capability, Module, Op, opName, partCount, partType } from "@spirvana/ir";
import { Denormals, Rounding } from "@spirvana/numeric";
import { expect } from "vitest";
import { evaluate, valueTypeOf } from "../../src/evaluate/index.js";

export const FINITE = { rounding: Rounding.NearestEven, denormals: Denormals.Keep, inexact: true };
export const exact = { mode: { ...FINITE, inexact: false } };
export const towardZero = { mode: { ...FINITE, rounding: Rounding.TowardZero } };
export const flushing = { mode: { ...FINITE, denormals: Denormals.Flush } };
export const UNDEF = "undef";
export const NULL = "null";

export function newModule(capabilities = [Capability.Int8, Capability.Int16, Capability.Float16]) {
  const module = new Module();
  for (const capability of [Capability.Shader, ...capabilities]) module.capabilities.add(capability);
  return module;
}

export const module = newModule();
export const bool = module.types.bool();
export const [u8, u16, u32, u64] = [8, 16, 32, 64].map((width) => module.types.int(width, false));
export const [s8, s16, s32, s64] = [8, 16, 32, 64].map((width) => module.types.int(width, true));
export const [half, float, double] = [16, 32, 64].map((width) => module.types.float(width));
export const vec = (type, lanes) => module.types.vector(type, lanes);
export const mat = (columns, rows) => module.intern(Op.TypeMatrix, null, [vec(float, rows)], [columns]);
export const struct = (...members) => module.intern(Op.TypeStruct, null, members, []);
export const array = (type, length) => module.intern(Op.TypeArray, null, [type, constant(u32, length)], []);

/** A constant from numbers, booleans and arrays of them. */
export function constant(type, value) {
  if (value === UNDEF) return module.constants.undef(type);
  if (value === NULL) return module.constants.zero(type);
  if (partCount(type) !== undefined) {
    return module.constants.composite(
      type,
      value.map((part, i) => constant(partType(type, i), part)),
    );
  }
  if (typeof value === "boolean") return module.constants.bool(value);
  const { format, integer } = valueTypeOf(type);
  return module.constants.scalar(type, format ? format.fromNumber(value) : integer.fromBigInt(BigInt(value)));
}

const spell = (inst) =>
  inst &&
  (inst.argCount
    ? inst.args().map(spell)
    : `${inst.op} of type ${inst.type.id}: ${inst.literals.map((word) => word.toString(16))}`);

/** Checks what an instruction folds to, where null means that it must stay. Operands are pairs of type and value. */
export function folds(op, type, operands, expected, { mode = FINITE, ...rest } = {}) {
  const actual = evaluate(
    module,
    { op, type, ...rest },
    operands.map(([of, value]) => constant(of, value)),
    mode,
  );
  expect(spell(actual), `${opName(op)} ${operands.map(([, value]) => value).join("; ")}`).toEqual(
    expected === null ? null : spell(constant(type, expected)),
  );
}

/** The same for an instruction whose operands all have its result type. */
export function foldsAlike(op, type, values, expected, options = {}) {
  folds(
    op,
    type,
    values.map((value) => [type, value]),
    expected,
    options,
  );
}

export const decorated = (kind, ...literals) => ({ decorations: [{ kind, literals }] });
