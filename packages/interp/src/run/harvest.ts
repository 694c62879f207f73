import { POISON } from "@spirvana/fold";
import type { Execution } from "../machine/execution.js";
import type { Workgroup } from "../machine/invocation.js";
import { publishOutputs } from "../machine/variables.js";
import { forEachScalar, type Layout } from "../memory/layout.js";
import type { Memory } from "../memory/memory.js";
import { byName } from "../report/outputs.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import type { Json } from "../values/json.js";
import type { ScalarType } from "../values/scalar-type.js";
import { Canvas } from "./canvas.js";

/** Something that left the shader or whose order matters: an emitted vertex, a traced ray, an atomic, a barrier. */
export interface RunEvent {
  readonly invocation: number;
  readonly event: string;
  readonly values?: Readonly<Record<string, Json>>;
}

/** What is kept of each workgroup of a run, so that a large dispatch needs little memory. */
export class Harvest {
  readonly events: RunEvent[] = [];
  /** By event, whatever byte it is on. */
  readonly eventCounts = new Map<string, number>();
  readonly canvas: Canvas | null;
  private readonly mostEvents: number;

  constructor({ raster }: Stimulus, mostEvents: number) {
    this.canvas = raster && new Canvas(raster);
    this.mostEvents = mostEvents;
  }

  collect({ invocations }: Workgroup): void {
    for (const invocation of invocations) {
      if (this.canvas) this.canvas.paint(invocation);
      else publishOutputs(invocation);
      for (const { name, values } of invocation.events) {
        const kind = name.replace(/, byte -?\d+/g, "");
        this.eventCounts.set(kind, (this.eventCounts.get(kind) ?? 0) + 1);
        if (this.events.length >= this.mostEvents) continue;
        this.events.push({
          invocation: invocation.index,
          event: name,
          ...(values.length !== 0 && { values: byName(values) }),
        });
      }
    }
  }

  /** The results that are poison: what the run stored, and what it left unset of an output with a location. */
  poisoned({ outputs, storage }: Execution): [Memory, offset: number][] {
    const found: [Memory, number][] = [];
    const look = (memory: Memory) => (offset: number, type: ScalarType) => {
      if (memory.read(offset, type) === POISON) found.push([memory, offset]);
    };
    for (const memory of [...outputs.values(), ...(this.canvas?.poisoned.values() ?? [])]) {
      if (memory.key.startsWith("location")) forEachScalar(memory.layout as Layout, 0, 0, look(memory));
      else memory.forEachWritten(look(memory));
    }
    for (const memory of storage.resources.values()) memory.forEachWritten(look(memory));
    return found;
  }
}
