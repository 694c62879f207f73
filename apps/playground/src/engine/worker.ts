import { check } from "@spirvana/interp";
import { type Place, SpirvError } from "@spirvana/ir";
import { expose } from "comlink";
import { difference } from "./difference.js";
import { drawFlow } from "./drawing.js";
import { run } from "./run.js";
import { readSource } from "./source.js";

/** Everything that takes time. None keeps any state, so the page may stop a worker whenever it likes. */
const TASKS = { readSource, run, difference, drawFlow, check } as const;

export type Tasks = typeof TASKS;

/** A failure as plain data: an exception's own fields would not survive the trip to the page. */
export interface Problem {
  readonly message: string;
  readonly place?: Place | undefined;
}

export type Answer<T> = { readonly value: T } | { readonly problem: Problem };

function perform(name: keyof Tasks, args: unknown[]): Answer<unknown> {
  try {
    return { value: Reflect.apply(TASKS[name], undefined, args) };
  } catch (error) {
    if (error instanceof SpirvError) return { problem: { message: error.message, place: error.place } };
    return { problem: { message: `internal error: ${error instanceof Error ? error.message : error}` } };
  }
}

export type Perform = typeof perform;

expose(perform);
