// Core opcodes are the binary's own. Above them come the extended instructions, and above those an opaque twin of each.
import type { Op } from "./generated/enums.js";

export const FIRST_EXTENDED_OP: number = 0x10000;
export const FIRST_OPAQUE_OP: number = 0x20000;

/** An opcode that is written as `op` is, but of whose meaning the verifier and the passes know nothing. */
export function opaqueTwin(op: Op): Op {
  return op | FIRST_OPAQUE_OP;
}

/** The opcode that an opaque twin is written as. Any other is its own. */
export function writtenOp(op: Op): Op {
  return op & ~FIRST_OPAQUE_OP;
}
