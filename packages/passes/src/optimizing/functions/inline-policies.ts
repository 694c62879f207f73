import { type Func, FunctionControl, type Instruction, isConstant, Op, pointeeOf } from "@spirvana/ir";
import { callsOf, containsType, isExported, isHandleType } from "@spirvana/ir/internal";

/** In instructions, an export that is cheap to have twice. */
const SMALL_EXPORT: number = 32;

/** An export stays however often it is copied, so a large one would double the module to save a call. */
export function paysForSpeed(fn: Func): boolean {
  const { definition } = fn;
  return !isExported(definition) || (definition.literal(0) & FunctionControl.Inline) !== 0 || fn.size <= SMALL_EXPORT;
}

/** Mobile drivers crash on calls that pass images or samplers, so those are inlined whatever they cost. */
export function paysForSize(fn: Func): boolean {
  return passesOpaqueValues(fn) || savesBytes(fn);
}

/**
 * Whether the copies take fewer words than the function and its calls. A copy of straight arithmetic on constants folds
 * away, and so is free.
 */
function savesBytes(fn: Func): boolean {
  const calls = callsOf(fn);
  const folds = fn.blocks.length === 1 && fn.parameters.length !== 0 && isArithmetic(fn);
  const copies = folds ? calls.filter((call): boolean => !call.args().slice(1).every(isConstant)) : calls;
  const parameters = fn.parameters.length;
  // The function's own instruction and its end, and its type, which it probably shares with no other.
  const declaration = 5 + 3 * parameters + 1 + (3 + parameters);
  // The first label and the return are not copied.
  const body = wordsIn(fn) - 4;
  const ifInlined = copies.length * body + (isExported(fn.definition) ? declaration + body : 0);
  return ifInlined <= declaration + body + 4 + calls.length * (4 + parameters);
}

function isArithmetic({ entry }: Func): boolean {
  return entry
    .instructions()
    .every(({ op }: Instruction): boolean => op !== Op.Load && op !== Op.Store && op !== Op.FunctionCall);
}

function wordsIn(fn: Func): number {
  let words = 0;
  for (const block of fn.blocks) {
    words += 2 + block.targets.length + (block.merge !== null ? 3 : 0);
    for (let inst = block.first; inst !== null; inst = inst.next) {
      const operands = inst.op === Op.Phi ? 2 * inst.argCount : inst.argCount + inst.literals.length;
      words += 1 + (inst.type !== null ? 2 : 0) + (inst.op >= Op.GlslRound ? 2 : 0) + operands;
    }
  }
  return words;
}

/** Whether a function takes or returns an image or a sampler, or something that holds or points at one. */
export function passesOpaqueValues({ definition, parameters }: Func): boolean {
  return [definition, ...parameters].some(({ valueType }): boolean =>
    containsType(pointeeOf(valueType) ?? valueType, isHandleType),
  );
}
