import { instructionInfo } from "./instructions.js";
import { Form, type OperandKind, type OperandSpec } from "./operand-kinds.js";

/** Something that takes an instruction's operands one at a time, in the order of their words. */
export interface OperandStream {
  hasId(): boolean;
  hasLiteral(): boolean;
  takeId(): void;
  takeLiteral(): number;
}

/**
 * Tells a stream which of its operands are ids and which literals. The reader and the writer share this.
 *
 * It stops at a value that the grammar lacks, after which the layout of the rest cannot be known, and names it.
 */
export function walkOperands(specs: readonly OperandSpec[], stream: OperandStream): string | undefined {
  let unknown: string | undefined;
  for (let i = 0; i < specs.length && unknown === undefined; i++) {
    const { kind, quantifier } = specs[i] as OperandSpec;
    if (quantifier === "*")
      while (unknown === undefined && isPresent(kind, stream)) unknown = walkOperand(kind, stream);
    else if (quantifier === "" || isPresent(kind, stream)) unknown = walkOperand(kind, stream);
  }
  return unknown;
}

function isPresent(kind: OperandKind, stream: OperandStream): boolean {
  return kind.form === Form.Id || kind.form === Form.Pair ? stream.hasId() : stream.hasLiteral();
}

function walkOperand(kind: OperandKind, stream: OperandStream): string | undefined {
  switch (kind.form) {
    case Form.Id:
      stream.takeId();
      return undefined;
    case Form.Word:
      stream.takeLiteral();
      return undefined;
    case Form.String:
      while (stream.takeLiteral() >>> 24 !== 0);
      return undefined;
    case Form.TypedNumber:
      do stream.takeLiteral();
      while (stream.hasLiteral());
      return undefined;
    case Form.Value:
      return walkParameters(kind, stream.takeLiteral(), stream);
    case Form.Mask: {
      let unknown: string | undefined;
      for (let mask = stream.takeLiteral(); mask !== 0 && unknown === undefined; mask &= mask - 1) {
        unknown = walkParameters(kind, (mask & -mask) >>> 0, stream);
      }
      return unknown;
    }
    case Form.Opcode: {
      const op = stream.takeLiteral();
      const info = op <= 0xffff ? instructionInfo(op) : undefined;
      if (info === undefined || info.operands[0]?.kind.form === Form.Opcode) return `specialization opcode ${op}`;
      return walkOperands(info.operands, stream);
    }
    case Form.Pair:
      return walkOperands(kind.parts, stream);
  }
}

function walkParameters(kind: OperandKind, value: number, stream: OperandStream): string | undefined {
  const enumerant = kind.enumerants.get(value);
  return enumerant === undefined ? `${kind.name} ${value}` : walkOperands(enumerant.parameters, stream);
}
