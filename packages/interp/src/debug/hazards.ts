// What a run does that a GPU would not report: each kind once for each pair of source lines.
import { type Instruction, isPointerType, nameOf, rootOf } from "@spirvana/ir";
import type { Execution, Observer } from "../machine/execution.js";
import { type Access, type Race, RaceDetector } from "../machine/races.js";
import { Beyond, type Memory } from "../memory/memory.js";
import { imageOfKey } from "../memory/texels.js";
import { pathTo } from "../report/paths.js";
import type { Leaf } from "../values/datum.js";
import { whereIs } from "../values/fault.js";
import type { ScalarType } from "../values/scalar-type.js";

/** Something that has no defined result on a GPU, and that the run went on from. */
export interface Hazard {
  readonly kind: "race" | "out-of-range" | "uninitialized" | "divided-quad";
  /** It tells of the first time. */
  readonly message: string;
  /**
   * Source lines, or words of the binary: of both accesses of a race, and otherwise of the instruction and of where its
   * address was computed or its variable declared.
   */
  readonly places: readonly string[];
  /** How often it happened. */
  readonly count: number;
}

const placeOf = (inst: Instruction): string => whereIs(inst) ?? `%${inst.id}`;

/** What the source calls the memory that an instruction accesses. */
function nameAt(inst: Instruction, memory: Memory | undefined): string {
  const root = inst.argCount !== 0 && inst.arg0.type && isPointerType(inst.arg0.type) ? rootOf(inst.arg0) : null;
  return memory?.name || (root && nameOf(root)) || memory?.key || (root ? `%${root.id}` : "memory");
}

export class Hazards implements Observer {
  /** The keys of the memories that were written out of range. */
  readonly overrun = new Set<string>();
  private readonly execution: Execution;
  private readonly races: RaceDetector | null;
  private readonly byPlaces = new Map<string, Hazard & { count: number }>();
  /** The same by instructions, which are quicker to look up. */
  private readonly known = new Map<Instruction, Map<Instruction | string, { count: number }>>();

  constructor(execution: Execution) {
    this.execution = execution;
    this.races = execution.program.sharesMemory ? new RaceDetector(execution, (race) => this.raced(race)) : null;
  }

  get found(): Hazard[] {
    return [...this.byPlaces.values()];
  }

  read(memory: Memory, offset: number, type: ScalarType, value: Leaf): Leaf {
    if (memory instanceof Beyond) this.missed("reads", memory.buffer, offset);
    else if (memory.isOutside(offset, type)) this.missed("reads", memory, offset);
    else this.races?.read(memory, offset, type, value);
    return value;
  }

  write(memory: Memory, offset: number, type: ScalarType, value: Leaf): void {
    if (memory instanceof Beyond) this.missed("writes", memory.buffer, offset);
    else if (memory.isOutside(offset, type)) this.missed("writes", memory, offset);
    else this.races?.write(memory, offset, type, value);
  }

  fenced(): void {
    this.races?.fenced();
  }

  slipped(kind: "uninitialized" | "divided-quad" | "out-of-range", memory?: Memory): void {
    this.noteOwn(kind, (inst: Instruction): [string, Instruction?] => {
      if (kind === "divided-quad") return ["needs its whole quad, part of which is elsewhere"];
      const name = nameAt(inst, memory);
      if (kind === "out-of-range") return [`fetches a texel outside ${name}`, inst.arg1];
      return [`reads ${name} before anything is written there`, rootOf(inst.arg0)];
    });
  }

  private missed(verb: "reads" | "writes", memory: Memory, offset: number): void {
    if (verb === "writes") this.overrun.add(memory.key);
    this.noteOwn("out-of-range", (inst: Instruction): [string, Instruction] => {
      const name = nameAt(inst, memory);
      if (imageOfKey(memory.key) !== undefined) return [`${verb} a texel outside ${name}`, inst.arg1];
      const index = inst.arg0.block && inst.arg0.argCount > 1 ? inst.arg0.arg(inst.arg0.argCount - 1) : inst.arg0;
      return [`${verb} ${name}${pathTo(memory, offset)}, which is out of range`, index.block ? index : inst.arg0];
    });
  }

  /** `describe` gives what the running instruction does, and the other instruction that has a part in it. */
  private noteOwn(kind: Hazard["kind"], describe: (inst: Instruction) => [string, Instruction?]): void {
    const { instruction, index } = this.execution.active;
    this.note(kind, instruction, kind, (): Pick<Hazard, "message" | "places"> => {
      const [deed, other] = describe(instruction);
      const places = [...new Set([placeOf(instruction), ...(other?.location ? [placeOf(other)] : [])])];
      const origin = places[1]
        ? ` (${kind === "uninitialized" ? "declared at" : "the index is from"} ${places[1]})`
        : "";
      return { message: `at ${places[0]}, invocation ${index} ${deed}${origin}`, places };
    });
  }

  private raced({ memory, offset, write, other, kind }: Race): void {
    this.note("race", write.instruction, other.instruction, (): Pick<Hazard, "message" | "places"> => {
      const who = ({ instruction, invocation }: Access): string =>
        `at ${placeOf(instruction)}, invocation ${invocation}`;
      const deed = { read: "reads it", write: "writes it too", "same write": "writes the same value" }[kind];
      const name = nameAt(write.instruction, memory) + pathTo(memory, offset);
      return {
        message: `${who(write)} writes ${name}; ${who(other)} ${deed}, and nothing orders the two`,
        places: [placeOf(write.instruction), placeOf(other.instruction)],
      };
    });
  }

  private note(
    kind: Hazard["kind"],
    inst: Instruction,
    partner: Instruction | string,
    describe: () => Pick<Hazard, "message" | "places">,
  ): void {
    let hazard = this.known.get(inst)?.get(partner);
    if (!hazard) {
      const { message, places } = describe();
      const key = `${kind} ${places.toSorted()}`;
      const entry = this.byPlaces.get(key) ?? { kind, message, places, count: 0 };
      this.byPlaces.set(key, entry);
      this.known.set(inst, (this.known.get(inst) ?? new Map()).set(partner, entry));
      hazard = entry;
    }
    hazard.count++;
  }
}
