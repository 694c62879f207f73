import { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo, isTerminator } from "../grammar/instructions.js";
import { OpcodeCache } from "../grammar/opcode-cache.js";
import { Form, type OperandSpec } from "../grammar/operand-kinds.js";
import type { Instruction } from "../module/instruction.js";
import { anything } from "./demands.js";
import { fail } from "./failure.js";
import { defineArithmetic } from "./rules/arithmetic.js";
import { defineComposites } from "./rules/composites.js";
import { defineConstants } from "./rules/constants.js";
import { checkCall, defineControl } from "./rules/control.js";
import { defineGlsl, defineOpenCl } from "./rules/extended.js";
import { defineGroups } from "./rules/groups.js";
import { defineImages } from "./rules/images.js";
import { checkUntypedChain, checkVariable, defineMemory } from "./rules/memory.js";
import type { Check, Demand, Signature } from "./signature.js";

/** All that the verifier needs to know of one opcode, so that an instruction costs it one look-up. */
export interface OpcodeRule {
  readonly signature: Signature;
  /** False where an operand may be a type, a function or a string. */
  readonly takesOnlyValues: boolean;
  readonly hasType: boolean;
  readonly fewestArgs: number;
  readonly mostArgs: number;
  readonly fewestLiterals: number;
  readonly isType: boolean;
  readonly isTerminator: boolean;
  readonly mayBeGlobal: boolean;
  readonly mayBeLocal: boolean;
}

/** The core instructions, declarations aside, that may have a type, a function, a string or the like as an operand. */
const NAMES_NON_VALUES: RegExp =
  /^Op(Function|ExtInst|Untyped|Graph|EnqueueKernel|GetKernel|Asm|Alias|Abort|IsNode|TaskSeq|CooperativeMatrix[LPR])/;
/** Grammar classes that hold vendors' declarations beside their instructions. */
const MIXED_CLASSES: RegExp = /^(@exclude|Reserved|Extension|Extended|Graph)/;

let signatures: Map<Op, Signature> | undefined;
const rules: OpcodeCache<OpcodeRule | undefined> = new OpcodeCache((op: Op): OpcodeRule | undefined => {
  const info = instructionInfo(op);
  return info && makeRule(op, info);
});

export function ruleOf(inst: Instruction): OpcodeRule {
  return rules.get(inst.op) ?? fail(inst, "is not in the grammar");
}

export function isType(inst: Instruction): boolean {
  return ruleOf(inst).isType;
}

function makeRule(op: Op, info: InstructionInfo): OpcodeRule {
  signatures ??= allSignatures();
  const signature = signatures.get(op);
  const name = info.names[0] as string;
  const isType = name.startsWith("OpType") && info.hasResult;
  const isDeclaration = /^Op(Type|Constant|SpecConstant)/.test(name);
  const isEither = op === Op.Undef || op === Op.PoisonKHR || op === Op.Variable || op === Op.UntypedVariableKHR;
  // Labels are not arguments.
  const branchArgs = op === Op.Branch ? 0 : op === Op.BranchConditional || op === Op.Switch ? 1 : undefined;
  const isLiteral = ({ kind, quantifier }: OperandSpec): boolean => quantifier === "" && kind.form !== Form.Id;
  return {
    signature: signature ?? { result: anything, operands: [], check: checkWithoutSignature(op) },
    takesOnlyValues:
      signature !== undefined || (info.category !== "Extended" && !isDeclaration && !NAMES_NON_VALUES.test(name)),
    hasType: info.hasType,
    fewestArgs: branchArgs ?? info.leadingIds,
    mostArgs: branchArgs ?? (info.idsComeFirst ? info.leadingIds : 0x3fffffff),
    fewestLiterals: info.operands.filter(isLiteral).length,
    isType,
    isTerminator: isTerminator(op),
    mayBeGlobal: isDeclaration || isEither || (signature === undefined && MIXED_CLASSES.test(info.category)),
    mayBeLocal: !isDeclaration && op !== Op.Function && op !== Op.FunctionParameter && op !== Op.Label,
  };
}

function checkWithoutSignature(op: Op): Check | null {
  switch (op) {
    case Op.FunctionCall:
      return checkCall;
    case Op.Variable:
    case Op.UntypedVariableKHR:
      return checkVariable;
    case Op.UntypedAccessChainKHR:
    case Op.UntypedInBoundsAccessChainKHR:
    case Op.UntypedPtrAccessChainKHR:
    case Op.UntypedInBoundsPtrAccessChainKHR:
      return checkUntypedChain;
    default:
      return null;
  }
}

function allSignatures(): Map<Op, Signature> {
  const table = new Map<Op, Signature>();
  const define = (ops: readonly Op[], result: Demand, operands: readonly Demand[], check?: Check): void => {
    const signature = { result, operands, check: check ?? null };
    for (const op of ops) table.set(op, signature);
  };
  defineArithmetic(define);
  defineComposites(define);
  defineConstants(define);
  defineControl(define);
  defineGlsl(define);
  defineGroups(define);
  defineImages(define);
  defineMemory(define);
  defineOpenCl(define);
  return table;
}
