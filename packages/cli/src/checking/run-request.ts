// What the flags of `run` ask of the interpreter.
import type { Inputs, InputValue, RunOptions, Sampling } from "@spirvana/interp";
import type { Arguments } from "../arguments/parse.js";
import type { Host } from "../host/host.js";
import { FileError, UsageError } from "../outcome.js";
import { isObject, loadData, readInputs, readJson, withData } from "./input-files.js";

/** The output that `-o` stands for. */
const FIRST_OUTPUT: string = "location 0";

const SAMPLER_WORDS: Readonly<Record<string, Sampling>> = {
  linear: { filter: "linear" },
  nearest: { filter: "nearest" },
  "mipmap-linear": { mipmap: "linear" },
  "mipmap-nearest": { mipmap: "nearest" },
  "mipmap-none": { mipmap: "none" },
  repeat: { wrap: "repeat" },
  mirror: { wrap: "mirror" },
  clamp: { wrap: "clamp" },
  border: { wrap: "border" },
  srgb: { srgb: true },
};

function split(flag: string, given: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(given) ?? [];
  if (!name || !value) throw new UsageError(`${flag} takes a name, = and a value, not '${given}'`);
  return [name, value];
}

function pairsOf(args: Arguments, flag: string): [name: string, value: string][] {
  return args.all(flag).map((given: string): [string, string] => split(flag, given));
}

/** Up to `most` whole numbers, as in `8,4` or `640x480`. */
function numbersOf(args: Arguments, flag: string, least: number, most: number): number[] | undefined {
  const text = args.value(flag);
  const numbers = text?.split(/[,x]/);
  if (!numbers || (numbers.length >= least && numbers.length <= most && numbers.every((part) => /^\d+$/.test(part)))) {
    return numbers?.map(Number);
  }
  throw new UsageError(
    `${flag} takes ${least === most ? most : `${least} to ${most}`} whole numbers, as in 64,32, not '${text}'`,
  );
}

function samplingOf(words: string): Sampling {
  const settings = words.split(",").map((word: string): Sampling => {
    if (Object.hasOwn(SAMPLER_WORDS, word)) return SAMPLER_WORDS[word] as Sampling;
    throw new UsageError(`--sampler does not know '${word}': it takes ${Object.keys(SAMPLER_WORDS).join(", ")}`);
  });
  return Object.assign({}, ...settings);
}

/** Flags add to the file's inputs, and take the place of those of the same name. */
async function inputsOf(args: Arguments, host: Host): Promise<Inputs> {
  const path = args.value("--input");
  const inputs = path === undefined ? ({ version: 1 } as const) : await readInputs(host, path);
  if (!isObject(inputs)) return inputs;
  const values: Record<string, InputValue> = {};
  for (const [name, file] of pairsOf(args, "--bind")) values[name] = await loadData(host, file);
  const sampling = Object.fromEntries(pairsOf(args, "--sampler").map(([name, words]) => [name, samplingOf(words)]));
  const [x, y = 1, z = 1] = numbersOf(args, "--workgroups", 1, 3) ?? [];
  const [width, height] = numbersOf(args, "--draw", 2, 2) ?? [];
  return {
    ...inputs,
    ...(args.has("--bind") && { values: { ...inputs.values, ...values } }),
    ...(args.has("--sampler") && { sampling: { ...inputs.sampling, ...sampling } }),
    ...(x !== undefined && { dispatch: { ...inputs.dispatch, workgroups: [x, y, z] } }),
    ...(width !== undefined && height !== undefined && { draw: { ...inputs.draw, width, height } }),
  };
}

export function expectedFilesOf(args: Arguments): string[] {
  return args.all("--expect").map((given: string): string => given.replace(/^[^=]+=/, ""));
}

/** A JSON file has values by name, or is what an earlier run printed. A picture without a name is that of `-o`. */
async function expectationsOf(args: Arguments, host: Host): Promise<Pick<RunOptions, "expect" | "expectsAll">> {
  const expected: Record<string, InputValue> = {};
  let expectsAll = false;
  for (const given of args.all("--expect")) {
    if (given.includes("=") || /\.png$/i.test(given)) {
      const [name, file] = given.includes("=") ? split("--expect", given) : [FIRST_OUTPUT, given];
      expected[name] = await loadData(host, file);
      continue;
    }
    if (/\.(npy|bin)$/i.test(given))
      throw new UsageError(`say which buffer is expected to hold that: --expect NAME=${given}`);
    const json = readJson(host, given);
    const stored = isObject(json) && json.version === 1 ? json : undefined;
    const values = stored ? (stored.outputs ?? stored.values) : json;
    if (!isObject(values)) throw new FileError(given, "read", new Error("it must be an object of values by name"));
    expectsAll ||= values === stored?.outputs;
    Object.assign(expected, await withData(host, given, values));
  }
  return args.has("--expect") ? { expect: expected, expectsAll } : {};
}

function toleranceOf(args: Arguments): number | undefined {
  const text = args.value("--tolerance");
  if (text === undefined) return undefined;
  if (text.trim() === "" || !(Number(text) >= 0))
    throw new UsageError(`--tolerance takes a number such as 1e-5, not '${text}'`);
  return Number(text);
}

export interface RunRequest {
  readonly options: RunOptions;
  /** The results to write, each with its file. */
  readonly saves: readonly (readonly [name: string, path: string])[];
}

export async function runRequestOf(args: Arguments, host: Host): Promise<RunRequest> {
  const picture = args.value("-o");
  const saves = [...pairsOf(args, "--save"), ...(picture === undefined ? [] : [[FIRST_OUTPUT, picture] as const])];
  const traced = numbersOf(args, "--trace", 1, 3);
  const options: RunOptions = {
    entry: args.value("--entry"),
    seed: args.integer("--seed", 0),
    steps: args.integer("--steps", 1),
    tolerance: toleranceOf(args),
    trace: traced?.length === 1 ? traced[0] : traced,
    read: saves.map(([name]): string => name),
    inputs: await inputsOf(args, host),
    ...(await expectationsOf(args, host)),
  };
  if (picture !== undefined && !options.inputs?.draw)
    throw new UsageError("-o takes the picture of --draw; --save writes a buffer");
  return { options, saves };
}
