import { constantIndex, type Instruction, isSigned, nameOf, Op, opName } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";

/** Deeper types are cut short, which also ends those that point at themselves. */
const MOST_LEVELS: number = 6;
const MOST_LISTED: number = 8;

/** A type as a message shows it, such as `vec3<f32>`. */
export function spellType(type: Instruction, levels: number = MOST_LEVELS): string {
  if (levels === 0) return "...";
  const spell = (part: Instruction): string => spellType(part, levels - 1);
  const list = (parts: readonly Instruction[]): string =>
    [...parts.slice(0, MOST_LISTED).map(spell), ...(parts.length > MOST_LISTED ? ["..."] : [])].join(", ");
  switch (type.op) {
    case Op.TypeInt:
      return `${isSigned(type) ? "i" : "u"}${type.literal(0)}`;
    case Op.TypeFloat:
      return `f${type.literal(0)}`;
    case Op.TypeVector:
      return `vec${type.literal(0)}<${spell(type.arg0)}>`;
    case Op.TypeMatrix:
      return `mat${type.literal(0)}x${type.arg0.literal(0)}<${spell(type.arg0.arg0)}>`;
    case Op.TypeArray:
      return `${spell(type.arg0)}[${constantIndex(type.arg1) ?? nameOf(type.arg1) ?? "?"}]`;
    case Op.TypeRuntimeArray:
      return `${spell(type.arg0)}[]`;
    case Op.TypeStruct:
      return `{${list(type.args())}}`;
    case Op.TypePointer:
      return `ptr<${enumerantName("StorageClass", type.literal(0))}, ${spell(type.arg0)}>`;
    case Op.TypeFunction:
      return `(${list(type.args().slice(1))}) -> ${spell(type.arg0)}`;
    default:
      return opName(type.op).replace("OpType", "").toLowerCase();
  }
}
