import type { Capability } from "@spirvana/ir";
import { REQUIREMENT_ROWS } from "./generated/tables.js";

/** What a module needs if it is to use an opcode or an enumerant. */
export interface Requirement {
  /** The first and last versions whose core has it. `since` is `NEVER` for what only an extension brings. */
  readonly since: number;
  readonly until: number;
  /** Any one of these. For a capability, those that it declares implicitly. */
  readonly capabilities: readonly Capability[];
  /** Any one of these stands in for the version. */
  readonly extensions: readonly string[];
}

export const NEVER: number = 0xffffff;

const NOTHING: Requirement = { since: 0, until: NEVER, capabilities: [], extensions: [] };
const parsed = new Map<string, Requirement>();

/** `kind` is an operand kind of the grammar, or `Op`. */
export function requirementOf(kind: string, value: number): Requirement {
  const row = REQUIREMENT_ROWS[kind]?.[value];
  if (row === undefined) return NOTHING;
  let requirement = parsed.get(row);
  if (requirement === undefined) {
    const [since = "", until = "", capabilities = "", extensions = ""] = row.split(" ");
    const version = (minor: string): number => (minor === "" ? NEVER : 0x10000 | (Number(minor) << 8));
    const items = (list: string): string[] => (list === "" ? [] : list.split(","));
    requirement = {
      since: version(since),
      until: version(until),
      capabilities: items(capabilities).map(Number),
      extensions: items(extensions),
    };
    parsed.set(row, requirement);
  }
  return requirement;
}
