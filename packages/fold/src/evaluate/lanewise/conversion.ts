import { Decoration, FPRoundingMode, Op } from "@spirvana/ir";
import { bfloat16, Denormals, f16, f32, Rounding } from "@spirvana/numeric";
import { type Builder, modifierOf, operandType, type Site, type Table } from "../site.js";
import { type ScalarOperation, UNDEFINED_BEHAVIOR } from "../values.js";
import { float, integerTo, onBits } from "./builders.js";

function decoratedRounding(site: Site): Rounding | undefined {
  switch (modifierOf(site, Decoration.FPRoundingMode)?.literals[0]) {
    case FPRoundingMode.RTE:
      return Rounding.NearestEven;
    case FPRoundingMode.RTZ:
      return Rounding.TowardZero;
    case FPRoundingMode.RTP:
      return Rounding.TowardPositive;
    case FPRoundingMode.RTN:
      return Rounding.TowardNegative;
    default:
      return undefined;
  }
}

/** Execution modes bind only the IEEE formats. */
function roundingToFloat(site: Site): Rounding {
  return decoratedRounding(site) ?? (site.type.float ? site.rounding : Rounding.NearestEven);
}

const saturates = (site: Site): boolean => modifierOf(site, Decoration.SaturatedConversion) !== undefined;
const saturatesFloat8 = (site: Site): boolean =>
  modifierOf(site, Decoration.SaturatedToLargestFloat8NormalConversionEXT) !== undefined;

function integerToInteger(signed: boolean): Builder<ScalarOperation> {
  return integerTo((from, to, site) =>
    saturates(site) ? (a) => to.saturate(from.toBigInt(a, signed), signed) : (a) => to.convert(from, a, signed),
  );
}

function floatToInteger(signed: boolean): Builder<ScalarOperation> {
  return (site: Site): ScalarOperation | null => {
    const { format: from, float: ieee } = operandType(site, 0);
    const to = site.type.integer;
    if (!from || !to) return null;
    const rounding = decoratedRounding(site) ?? Rounding.TowardZero;
    const denormals = ieee ? site.denormals : Denormals.Keep;
    if (saturates(site)) return onBits((a) => from.toIntegerSaturating(to, from.flush(a, denormals), signed, rounding));
    return onBits((a) => from.toInteger(to, from.flush(a, denormals), signed, rounding) ?? UNDEFINED_BEHAVIOR);
  };
}

function integerToFloat(signed: boolean): Builder<ScalarOperation> {
  return (site: Site): ScalarOperation | null => {
    const from = operandType(site, 0).integer;
    const to = site.type.format;
    if (!from || !to) return null;
    const rounding = roundingToFloat(site);
    if (!saturatesFloat8(site)) return onBits((a) => to.fromInteger(from, a, signed, rounding));
    // An f32 is exact for every integer that does not saturate.
    return onBits((a) => to.convertSaturating(f32, f32.fromInteger(from, a, signed), rounding));
  };
}

function floatToFloat(site: Site): ScalarOperation | null {
  const from = operandType(site, 0).format;
  const to = site.type.format;
  if (!from || !to) return null;
  const rounding = roundingToFloat(site);
  if (saturatesFloat8(site)) return onBits((a) => to.convertSaturating(from, a, rounding));
  // The mode is the result's. The operand's width may have to keep its subnormals, and never has to flush them.
  const denormals = site.type.float ? site.denormals : Denormals.Keep;
  return onBits((a) => to.flush(to.convert(from, a, rounding), denormals));
}

/** The conversions of the core that keep lanes apart. */
export function conversionOperations(): Table<ScalarOperation> {
  return [
    [Op.UConvert, integerToInteger(false)],
    [Op.SConvert, integerToInteger(true)],
    [Op.SatConvertSToU, integerTo((from, to) => (a) => to.saturate(from.toBigInt(a, true), false))],
    [Op.SatConvertUToS, integerTo((from, to) => (a) => to.saturate(from.toBigInt(a, false), true))],
    [Op.ConvertFToU, floatToInteger(false)],
    [Op.ConvertFToS, floatToInteger(true)],
    [Op.ConvertUToF, integerToFloat(false)],
    [Op.ConvertSToF, integerToFloat(true)],
    [Op.FConvert, floatToFloat],
    [Op.QuantizeToF16, float((f) => (a) => f.convert(f16, f16.flush(f16.convert(f, a))))],
    [Op.ConvertFToBF16INTEL, float((f) => (a) => bfloat16.convert(f, a))],
    [Op.ConvertBF16ToFINTEL, () => onBits((a) => f32.convert(bfloat16, Number(a)))],
  ];
}
