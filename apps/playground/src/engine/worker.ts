import { SpirvError } from "@spirvana/ir";
import { expose } from "comlink";
import { difference } from "./difference.js";
import { drawFlow } from "./graph/drawing.js";
import { readSource } from "./input/read.js";
import { origins } from "./origins.js";
import { drawPictures } from "./pictures.js";
import { optimizeWork } from "./run.js";
import { checkRun } from "./verdict.js";

/** Everything that takes time. None needs an earlier one, so the page may stop a worker whenever it likes. */
const TASKS = { readSource, optimizeWork, difference, drawFlow, origins, checkRun, drawPictures } as const;

export type Tasks = typeof TASKS;

export type Answer<T> = { readonly value: T } | { readonly problem: string };

async function perform(name: keyof Tasks, args: unknown[]): Promise<Answer<unknown>> {
  try {
    return { value: await Reflect.apply(TASKS[name], undefined, args) };
  } catch (error) {
    if (error instanceof SpirvError) return { problem: error.message };
    return { problem: `internal error: ${error instanceof Error ? error.message : error}` };
  }
}

export type Perform = typeof perform;

expose(perform);
