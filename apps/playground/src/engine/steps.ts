import { decode, decodeFlat, encode, type Module, nameOf, Op } from "@spirvana/ir";
import { FriendlyNames, SourceLines, sameWords } from "@spirvana/ir/internal";
import { type OptimizeOptions, optimize } from "@spirvana/passes";
import type { Input } from "./input/input.js";
import { isMarker, type Names } from "./listing.js";

export interface FunctionChange {
  readonly id: number;
  readonly change: "changed" | "added" | "removed";
}

/** What one pass did or, in a long run, several. */
export interface Step {
  readonly passes: readonly string[];
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  readonly functions: readonly FunctionChange[];
}

/** The way from an input to its result. An id, and its name, mean the same all along it. */
export interface History {
  /** The first is the whole way, and has no passes. The others are its parts, in order. */
  readonly steps: readonly [Step, ...Step[]];
  readonly names: Names;
  /** The name of every function that had a body at any time, by id, entry points first. */
  readonly functions: ReadonlyMap<number, string>;
}

/** Every step is a whole module, so a large one gets fewer. */
const BYTES_FOR_STEPS: number = 16 << 20;
const MOST_STEPS: number = 500;

/** The steps leave this out, so that ids stay as they are. */
const RENUMBERING: string = "compact-ids";

/**
 * Optimizes again to keep modules along the way, now that the passes that make `changes` are known. A module that was
 * copied unchanged has no list of them.
 */
export function replay(input: Input, options: OptimizeOptions, changes: readonly string[] | undefined): History {
  const recorder = new Recorder(input, changes && decode(input.binary));
  if (!changes) return recorder.finish();
  const kept = placesToKeep(
    changes.filter((name): boolean => name !== RENUMBERING),
    Math.min(MOST_STEPS, Math.ceil(BYTES_FOR_STEPS / input.binary.length)),
  );
  const passes = new Set<string>();
  let at = 0;
  const afterPass = (name: string, module: Module): void => {
    passes.add(name);
    if (!kept.has(at++)) return;
    recorder.record([...passes], module);
    passes.clear();
  };
  optimize(input.binary, { ...options, afterPass, disabledPasses: [RENUMBERING] });
  return recorder.finish();
}

function placesToKeep(changes: readonly string[], most: number): Set<number> {
  // A pass that changes one function after another makes one step.
  const ends = changes.flatMap((name, at): number[] => (name === changes[at + 1] ? [] : [at]));
  const stride = Math.ceil(ends.length / most);
  return new Set(ends.filter((_, index): boolean => (ends.length - 1 - index) % stride === 0));
}

interface State {
  readonly binary: Uint8Array;
  /** The words of each function, by its id. */
  readonly code: ReadonlyMap<number, readonly number[]>;
}

class Recorder {
  private readonly names = new FriendlyNames();
  private readonly functions = new Map<number, string>();
  private readonly steps: Step[] = [];
  private readonly first: State;
  private last: State;

  constructor({ binary, names }: Input, module: Module | undefined) {
    for (const [id, name] of names ?? []) if (name !== `%${id}`) this.names.give(id, name.slice(1));
    this.names.read(decodeFlat(binary).instructions);
    if (module) this.nameFunctions(module);
    // Writing a module puts names and decorations in an order of its own, which is no pass's doing.
    this.first = this.stateOf(module ? encode(module) : binary);
    this.last = this.first;
  }

  record(passes: readonly string[], module: Module): void {
    const binary = encode(module);
    // A pass that is made of others ends with nothing new.
    if (sameBytes(binary, this.last.binary)) return;
    const state = this.stateOf(binary);
    this.nameFunctions(module);
    this.steps.push(stepBetween(this.last, state, passes));
    this.last = state;
  }

  finish(): History {
    const whole = stepBetween(this.first, this.last, []);
    return { steps: [whole, ...this.steps], names: this.names.byId, functions: this.functions };
  }

  private nameFunctions({ entryPoints, functions }: Module): void {
    const name = (id: number, wanted: string | undefined): void => {
      // glslang follows a name with the types of the parameters.
      if (!this.functions.has(id)) this.functions.set(id, wanted?.replace(/\(.*/s, "") || `%${this.names.of(id)}`);
    };
    for (const entry of entryPoints) name(entry.function.id, nameOf(entry.function) || entry.name);
    for (const { definition, hasBody } of functions) if (hasBody) name(definition.id, nameOf(definition));
  }

  private stateOf(binary: Uint8Array): State {
    const { instructions } = decodeFlat(binary);
    const lines = new SourceLines();
    const code = new Map<number, number[]>();
    let words: number[] | undefined;
    for (const instruction of instructions) {
      const { opcode, operands } = instruction;
      if (isMarker(lines.follow(instruction))) continue;
      if (opcode === Op.Function) {
        words = [];
        code.set(operands[1] as number, words);
      }
      if (!words) this.names.read([instruction]);
      else if (opcode === Op.FunctionEnd) words = undefined;
      // An import that a pass calls for gets a new id each time that the module is written.
      else if (opcode === Op.ExtInst) words.push(opcode, ...operands.with(2, 0));
      else words.push(opcode, ...operands);
    }
    return { binary, code };
  }
}

function stepBetween(before: State, after: State, passes: readonly string[]): Step {
  const ids = [...new Set([...after.code.keys(), ...before.code.keys()])];
  const functions = ids.flatMap((id): FunctionChange | [] => {
    const [old, now] = [before.code.get(id), after.code.get(id)];
    if (old && now) return sameWords(old, now) ? [] : { id, change: "changed" };
    return { id, change: now ? "added" : "removed" };
  });
  return { passes, before: before.binary, after: after.binary, functions };
}

function sameBytes(left: Uint8Array, right: Uint8Array): boolean {
  return left.length === right.length && left.every((byte, at): boolean => byte === right[at]);
}
