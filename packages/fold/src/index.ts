export type { RuleEvent, RuleOutcome } from "./engine/explain.js";
export {
  canDeclareConstant,
  type Evaluable,
  type EvaluationMode,
  evaluate,
  isEvaluable,
  type Lane,
  type Operation,
  operationFor,
  POISON,
  type Scalar,
  type ScalarOperation,
  type Signature,
  scalarOperationFor,
  signatureOf,
  UNDEFINED_BEHAVIOR,
  type Value,
  type ValueType,
  valueTypeOf,
  valueTypes,
} from "./evaluate/index.js";
export { Folder, type FolderOptions } from "./folder.js";
export { type FloatMode, Liberty } from "./language/liberty.js";
export type { Rule } from "./language/rule.js";
export { Liberties } from "./liberties/liberties.js";
export { findSpecialTesters } from "./liberties/special-tests.js";
export { ruleNames } from "./rules/index.js";
