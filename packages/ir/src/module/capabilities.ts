import type { Capability } from "../grammar/generated/enums.js";
import { IMPLIED_CAPABILITY_ROWS } from "../grammar/generated/tables.js";
import { rowOf } from "../grammar/rows.js";

/** The capabilities that a module declares. */
export class Capabilities extends Set<Capability> {
  private enabled: ReadonlySet<Capability> | null = null;

  /** Whether it is declared, or one that implies it is, as `Geometry` implies `Shader`. */
  enables(capability: Capability): boolean {
    if (this.has(capability)) return true;
    this.enabled ??= withImplied(this);
    return this.enabled.has(capability);
  }

  override add(capability: Capability): this {
    this.enabled = null;
    return super.add(capability);
  }

  override delete(capability: Capability): boolean {
    this.enabled = null;
    return super.delete(capability);
  }

  override clear(): void {
    this.enabled = null;
    super.clear();
  }
}

function withImplied(declared: Iterable<Capability>): Set<Capability> {
  const enabled = new Set(declared);
  for (const capability of enabled) {
    for (const implied of impliedBy(capability)) enabled.add(implied);
  }
  return enabled;
}

const implications: Map<Capability, readonly Capability[]> = new Map();

function impliedBy(capability: Capability): readonly Capability[] {
  const implied =
    implications.get(capability) ?? rowOf(IMPLIED_CAPABILITY_ROWS, capability)?.split(" ").map(Number) ?? [];
  implications.set(capability, implied);
  return implied;
}
