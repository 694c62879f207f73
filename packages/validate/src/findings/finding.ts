import { opName, type SpirvError } from "@spirvana/ir";
import { Listing, type SourceLine } from "./listing.js";
import { type Fault, type PlainFacts, worded } from "./wording.js";

/** One way in which a module is invalid. It is plain data, fit for JSON. */
export interface Finding {
  /** The rule's name. What `decode` and `verify` refuse has their kind of error, such as `malformed`. */
  readonly rule: string;
  readonly message: string;
  /** What was found and what was expected, by name. An id is spelled `%12`. */
  readonly facts: Readonly<PlainFacts>;
  /** The rule's identifier in the Vulkan specification. */
  readonly vuid?: string | undefined;
  /** Where the instruction at fault begins. A fault of the whole module has none. */
  readonly wordOffset?: number | undefined;
  /** That instruction, as assembly. */
  readonly instruction?: string | undefined;
  readonly source?: SourceLine | undefined;
}

export function findingOfError({ kind, reason, place }: SpirvError): Finding {
  return {
    rule: kind,
    message: reason,
    facts: {},
    wordOffset: place && "wordOffset" in place ? place.wordOffset : undefined,
  };
}

export function findingOfFault(fault: Fault, isVulkan: boolean): Finding {
  const { at, rule } = fault;
  const { text, vuid, facts } = worded(fault);
  const isInstruction = at !== null && typeof at === "object";
  const subject = isInstruction ? `${opName(at.op)}${at.id === 0 ? "" : ` %${at.id}`}` : "the module";
  const wordOffset = isInstruction ? at.wordOffset : (at ?? undefined);
  return { rule, message: `${subject} ${text}`, facts, vuid: isVulkan ? vuid : undefined, wordOffset };
}

/** Puts findings in the order of the binary, drops repeats, and gives each its instruction, line and names. */
export function located(findings: readonly Finding[], bytes: Uint8Array, rawIds: boolean): Finding[] {
  if (findings.length === 0) return [];
  const distinct = new Map(findings.map((one): [string, Finding] => [`${one.wordOffset} ${one.message}`, one]));
  const sorted = [...distinct.values()].sort((a, b): number => (a.wordOffset ?? 0) - (b.wordOffset ?? 0));
  const listing = new Listing(bytes, new Set(sorted.map(({ wordOffset }): number => wordOffset ?? 0)), rawIds);
  return sorted.map(
    (finding): Finding => ({
      ...finding,
      message: listing.withNames(finding.message),
      ...listing.at(finding.wordOffset ?? 0),
    }),
  );
}
