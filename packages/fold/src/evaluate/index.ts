export { canDeclareConstant } from "./constants/declarable.js";
export { type Evaluable, evaluate } from "./constants/evaluate.js";
export { isEvaluable, operationFor, scalarOperationFor, signatureOf } from "./operations.js";
export type { EvaluationMode, Modifier, Signature } from "./site.js";
export { type ValueType, valueTypeOf, valueTypes } from "./value-types.js";
export {
  type Lane,
  type Operation,
  POISON,
  type Scalar,
  type ScalarOperation,
  UNDEFINED_BEHAVIOR,
  type Value,
} from "./values.js";
