import type { Rule } from "../language/rule.js";
import { masks, shifts } from "./bitwise.js";
import { logic } from "./boolean.js";
import { carries } from "./carry.js";
import { floatComparisons, integerComparisons, integerExtremes } from "./comparison.js";
import { conversions, signedness } from "./conversion.js";
import { floatArithmetic, floatFunctions } from "./float.js";
import { fractions } from "./fract.js";
import { products, quotients, sums } from "./integer.js";
import { realAlgebra } from "./real.js";
import { selectedConstants, selections } from "./select.js";
import { matrices, vectors } from "./vector.js";

export interface Table {
  readonly title: string;
  readonly rules: () => Rule[];
}

/** Where several rules match, the first wins. */
export const TABLES: readonly Table[] = [
  { title: "Integer sums", rules: sums },
  { title: "Integer products", rules: products },
  { title: "Integer division", rules: quotients },
  { title: "Carries and extended products", rules: carries },
  { title: "Masks", rules: masks },
  { title: "Shifts and bit fields", rules: shifts },
  { title: "Logic", rules: logic },
  { title: "Integer comparisons", rules: integerComparisons },
  { title: "Integer minimum and maximum", rules: integerExtremes },
  { title: "Float comparisons", rules: floatComparisons },
  { title: "Selects", rules: selections },
  { title: "Conversions", rules: conversions },
  { title: "Float arithmetic", rules: floatArithmetic },
  { title: "Float functions", rules: floatFunctions },
  { title: "Fract", rules: fractions },
  { title: "Vectors", rules: vectors },
  { title: "Matrices", rules: matrices },
  { title: "Selects of constants", rules: selectedConstants },
  { title: "Signedness", rules: signedness },
  { title: "Real-number algebra", rules: realAlgebra },
];

export function allRules(): Rule[] {
  return TABLES.flatMap((table: Table): Rule[] => table.rules());
}

/** The names of the built-in rules, in the order of their tables. */
export function ruleNames(): string[] {
  return [...new Set(allRules().map(({ name }: Rule): string => name))];
}
