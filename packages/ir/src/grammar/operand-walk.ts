import { instructionInfo } from "./instructions.js";
import { Form, type OperandKind, type OperandSpec } from "./operand-kinds.js";

/** Something that takes an instruction's operands one at a time, in the order of their words. */
export interface OperandStream {
  hasId(): boolean;
  hasLiteral(): boolean;
  takeId(): void;
  takeLiteral(): number;
  /** Called on a value that the grammar lacks, after which the layout of the rest cannot be known. */
  unknown(what: string): never;
}

/** Tells a stream which of its operands are ids and which literals. The reader and the writer share this. */
export function walkOperands(specs: readonly OperandSpec[], stream: OperandStream): void {
  for (let i = 0; i < specs.length; i++) {
    const { kind, quantifier } = specs[i] as OperandSpec;
    if (quantifier === "") walkOperand(kind, stream);
    else if (quantifier === "*") while (isPresent(kind, stream)) walkOperand(kind, stream);
    else if (isPresent(kind, stream)) walkOperand(kind, stream);
  }
}

function isPresent(kind: OperandKind, stream: OperandStream): boolean {
  return kind.form === Form.Id || kind.form === Form.Pair ? stream.hasId() : stream.hasLiteral();
}

function walkOperand(kind: OperandKind, stream: OperandStream): void {
  switch (kind.form) {
    case Form.Id:
      stream.takeId();
      break;
    case Form.Word:
      stream.takeLiteral();
      break;
    case Form.String:
      while (stream.takeLiteral() >>> 24 !== 0);
      break;
    case Form.TypedNumber:
      do stream.takeLiteral();
      while (stream.hasLiteral());
      break;
    case Form.Value:
      walkParameters(kind, stream.takeLiteral(), stream);
      break;
    case Form.Mask:
      for (let mask = stream.takeLiteral(); mask !== 0; mask &= mask - 1) {
        walkParameters(kind, (mask & -mask) >>> 0, stream);
      }
      break;
    case Form.Opcode: {
      const op = stream.takeLiteral();
      const info = op <= 0xffff ? instructionInfo(op) : undefined;
      if (info === undefined || info.operands[0]?.kind.form === Form.Opcode)
        stream.unknown(`specialization opcode ${op}`);
      walkOperands(info.operands, stream);
      break;
    }
    case Form.Pair:
      walkOperands(kind.parts, stream);
      break;
  }
}

function walkParameters(kind: OperandKind, value: number, stream: OperandStream): void {
  const enumerant = kind.enumerants.get(value) ?? stream.unknown(`${kind.name} ${value}`);
  walkOperands(enumerant.parameters, stream);
}
