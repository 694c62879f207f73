import { Op } from "../../grammar/generated/enums.js";
import { OpClass } from "../../opcodes/classes.js";
import { Role } from "../../opcodes/operands.js";
import { isOp } from "../../opcodes/table.js";
import type { Instruction } from "../instruction.js";
import { fail } from "./failure.js";
import type { Signature } from "./signature.js";

/** Checks that an instruction has a result type if it should, and as many operands as it should. */
export function checkCounts(inst: Instruction, signature: Signature): void {
  const { type, argCount } = inst;
  if (type === null) {
    if (signature.hasType) fail(inst, "has no result type");
  } else if (type.op === Op.TypeFunction || !signature.hasType) fail(inst, `cannot have the result type %${type.id}`);
  if (
    argCount < signature.fewestArgs ||
    argCount > signature.mostArgs ||
    inst.literals.length < signature.fewestLiterals
  ) {
    fail(inst, "has the wrong number of operands");
  }
}

/** Checks that the operand at `index` is a value, a type or a function, as the signature says. */
export function checkRole(inst: Instruction, index: number, { roles, fewestArgs }: Signature): void {
  const operand = inst.arg(index);
  switch (roles === null ? Role.Value : roles.length === 0 ? Role.Any : (roles[index] ?? Role.Value)) {
    case Role.Value:
      if (operand.type !== null && operand.op !== Op.Function) return;
      if (index < fewestArgs || !isAliasScopes(inst, operand)) fail(inst, `needs %${operand.id} to be a value`);
      return;
    case Role.Type:
      if (!isOp(operand.op, OpClass.Type)) fail(inst, `needs %${operand.id} to be a type`);
      return;
    case Role.Function:
      if (operand.op !== Op.Function) fail(inst, `needs %${operand.id} to be a function`);
      return;
    case Role.Any:
  }
}

/** The parameter of a mask may be a list of alias scopes. */
function isAliasScopes({ op }: Instruction, operand: Instruction): boolean {
  return operand.op === Op.AliasScopeListDeclINTEL && isOp(op, OpClass.HasAccessMask);
}
