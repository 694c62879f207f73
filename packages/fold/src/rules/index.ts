import type { Rule } from "../language/rule.js";
import { Subject, type Table } from "../language/table.js";
import { masks, shifts } from "./bitwise.js";
import { logic } from "./boolean.js";
import { carries } from "./carry.js";
import { floatComparisons, integerComparisons, integerExtremes } from "./comparison.js";
import { conversions, signedness } from "./conversion.js";
import { floatArithmetic, floatFunctions } from "./float.js";
import { fractions, guardedFractions } from "./fract.js";
import { products, quotients, sums } from "./integer.js";
import { realAlgebra } from "./real.js";
import { selectedConstants, selections } from "./select.js";
import { matrices, singleLanes, splats, vectors } from "./vector.js";

const { Integers, Floats, Tests, Selects, Conversions, Lanes } = Subject;

const table = (title: string, subjects: number, rules: () => Rule[]): Table => ({ title, subjects, rules });

/** Where several rules match, the first wins. */
export const TABLES: readonly Table[] = [
  table("Integer sums", Integers, sums),
  table("Integer products", Integers, products),
  table("Integer division", Integers, quotients),
  table("Carries and extended products", Integers, carries),
  table("Masks", Integers, masks),
  table("Shifts and bit fields", Integers, shifts),
  table("Integer minimum and maximum", Integers, integerExtremes),
  table("Logic", Tests, logic),
  table("Integer comparisons", Tests, integerComparisons),
  table("Float comparisons", Tests, floatComparisons),
  table("Selects", Selects, selections),
  table("Conversions", Conversions, conversions),
  table("Float arithmetic", Floats, floatArithmetic),
  table("Float functions", Floats, floatFunctions),
  table("Fract", Floats, fractions),
  table("Fract under guards", Selects, guardedFractions),
  table("Splats", Integers | Floats | Tests | Selects, splats),
  table("Vectors", Floats, vectors),
  table("Single lanes", Lanes, singleLanes),
  table("Matrices", Floats, matrices),
  table("Selects of constants", Integers | Floats | Tests | Conversions, selectedConstants),
  table("Signedness", Integers | Tests | Conversions, signedness),
];

/** It comes last, and only the fast mode can use it. */
export const REAL_ALGEBRA: Table = table("Real-number algebra", Floats, realAlgebra);

export function allTables(): Table[] {
  return [...TABLES, REAL_ALGEBRA];
}

export function allRules(): Rule[] {
  return allTables().flatMap(({ rules }: Table): readonly Rule[] => rules());
}

/** The names of the built-in rules, in the order of their tables. */
export function ruleNames(): string[] {
  return [...new Set(allRules().map(({ name }: Rule): string => name))];
}
