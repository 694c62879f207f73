// Inputs and expectations as JSON, in which a string may name a file of data.
import { dirname, isAbsolute } from "node:path";
import type { Inputs, InputValue } from "@spirvana/interp";
import { under } from "../files/find.js";
import { readFile } from "../files/input.js";
import { locate, type Whereabouts } from "../host/host.js";
import { FileError } from "../outcome.js";

const DATA_FILE: RegExp = /\.(npy|png|bin)$/i;

export function isObject(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

export function readJson(from: Whereabouts, path: string): unknown {
  const text = new TextDecoder().decode(readFile(from, path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new FileError(path, "read", new Error(`it is not JSON in UTF-8: ${(error as Error).message}`));
  }
}

/** The file that each buffer or picture was read from, so that inputs can be saved again. */
export const DATA_PATHS: WeakMap<object, string> = new WeakMap();

export async function loadData(from: Whereabouts, path: string): Promise<InputValue> {
  const data = (await import("../files/data-formats.js")).readData(from, path);
  DATA_PATHS.set(data as object, locate(from, path));
  return data;
}

/** Reads the files that values name, which lie relative to the JSON file. */
export async function withData(from: Whereabouts, jsonPath: string, json: unknown): Promise<InputValue> {
  if (typeof json === "string" && DATA_FILE.test(json)) {
    return loadData(from, isAbsolute(json) ? json : under(dirname(jsonPath), json));
  }
  if (typeof json !== "object" || json === null) return json as InputValue;
  for (const [field, part] of Object.entries(json)) {
    if (typeof part !== "number") Reflect.set(json, field, await withData(from, jsonPath, part));
  }
  return json as InputValue;
}

/** The interpreter checks their form. */
export async function readInputs(from: Whereabouts, path: string): Promise<Inputs> {
  const json = readJson(from, path);
  if (isObject(json) && isObject(json.values)) await withData(from, path, json.values);
  return json as Inputs;
}

export function readEachInputs(from: Whereabouts, paths: readonly string[]): Promise<Inputs[]> {
  return Promise.all(paths.map((path: string): Promise<Inputs> => readInputs(from, path)));
}
