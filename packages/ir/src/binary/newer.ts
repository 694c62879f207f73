// Tells a module that is newer than the grammar from one that is damaged. Only the first may be copied.
import { SpirvError } from "../errors.js";
import { allExtensions, availableCapabilities, isKnownExtension } from "../grammar/extensions.js";
import { Op } from "../grammar/generated/enums.js";
import { enumerantName, isEnumerant } from "../grammar/operand-kinds.js";
import { stringToWords, wordsToString } from "../strings.js";
import { checkWellFormed } from "./well-formed.js";
import { HEADER_WORDS, instructionEnd } from "./words.js";

const ADVICE: string = "--grammar FOLDER reads a newer one";

/** A module's capabilities and extensions, each with its offset. */
interface Declarations {
  readonly capabilities: Map<number, number>;
  readonly extensions: Map<string, number>;
}

/**
 * Throws the error for a word that does not follow the grammar. Its kind is `unknown` only if the module declares a
 * capability or an extension that could explain the word, and all that can be checked without knowing it is right.
 */
export function failOnUnknown(words: Uint32Array, wordOffset: number, reason: string): never {
  const newer = newerDeclarations(words);
  if (newer.length === 0) {
    const doubt = `, and the module declares no extension newer than the grammar: it is damaged, or ${ADVICE}`;
    throw new SpirvError("malformed", reason.startsWith("unknown") ? reason + doubt : reason, { wordOffset });
  }
  const why = `the module declares what is newer than the grammar (${newer.join(", ")}); ${ADVICE}`;
  return failOnUnsupported(words, wordOffset, `${reason}: ${why}`);
}

/** Throws the error for what a module may well hold, but the module layer cannot. Damage anywhere comes first. */
export function failOnUnsupported(words: Uint32Array, wordOffset: number, reason: string): never {
  checkWellFormed(words);
  throw new SpirvError("unknown", reason, { wordOffset });
}

/** Throws if an extension's name is one that no one would have given it. */
export function checkExtensionName(name: string, wordOffset: number): void {
  if (isKnownExtension(name)) return;
  const spelled = stringToWords(name);
  // A family is numbered by its last character.
  const stem = name.replace(/\d$/, "");
  const original = allExtensions().find(
    (known: string): boolean => known.replace(/\d$/, "") !== stem && differInOneBit(stringToWords(known), spelled),
  );
  if (original === undefined && /^[ -~]*$/.test(name)) return;
  const why = original === undefined ? "it is not plain text" : `it is one bit away from ${original}`;
  throw new SpirvError("malformed", `the extension ${JSON.stringify(name)} is damaged: ${why}`, { wordOffset });
}

function newerDeclarations(words: Uint32Array): string[] {
  const { capabilities, extensions } = declarationsOf(words);
  for (const [name, offset] of extensions) checkExtensionName(name, offset);
  const newExtensions = [...extensions.keys()].filter((name: string): boolean => !isKnownExtension(name));
  const newCapabilities = [...capabilities.keys()].filter((value): boolean => !isEnumerant("Capability", value));
  // A new capability nearly always comes with a new extension. Without one it may be an old one, damaged.
  if (newExtensions.length === 0 && newCapabilities.length !== 0) {
    const available = availableCapabilities(words[1] as number, [...extensions.keys()]);
    for (const value of newCapabilities) {
      const original = available.find((known): boolean => !capabilities.has(known) && differInOneBit([known], [value]));
      if (original === undefined) continue;
      const why = `it is one bit away from ${enumerantName("Capability", original)}, and no new extension explains it`;
      const place = { wordOffset: capabilities.get(value) as number };
      throw new SpirvError("malformed", `the capability ${value} is damaged: ${why}`, place);
    }
  }
  return [...newExtensions, ...newCapabilities.map((value: number): string => `capability ${value}`)];
}

/** Reads as far as the memory model, since what follows that declares nothing. */
function declarationsOf(words: Uint32Array): Declarations {
  const found: Declarations = { capabilities: new Map(), extensions: new Map() };
  for (let at = HEADER_WORDS; at < words.length; ) {
    const op = (words[at] as number) & 0xffff;
    if (op === Op.MemoryModel) break;
    const end = instructionEnd(words, at);
    if (op === Op.Capability && end === at + 2) found.capabilities.set(words[at + 1] as number, at);
    else if (op === Op.Extension) found.extensions.set(wordsToString(words.subarray(at + 1, end)), at);
    at = end;
  }
  return found;
}

function differInOneBit(left: readonly number[], right: readonly number[]): boolean {
  if (left.length !== right.length) return false;
  const changes = left.map((word, index): number => word ^ (right[index] as number)).filter(Boolean);
  const [change = 0] = changes;
  return changes.length === 1 && (change & (change - 1)) === 0;
}
