// What the fields of inputs and of options may hold.
import { InputError } from "../values/error.js";

export type Test = readonly [test: (value: unknown) => boolean, expected: string];

export function isRecord(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

export const isCount = (value: unknown, least: number = 0): boolean =>
  Number.isSafeInteger(value) && (value as number) >= least;
export const text: Test = [(value) => typeof value === "string", "a string"];

function validateField(name: string, value: unknown, [test, expected]: Test): void {
  if (value === undefined || test(value)) return;
  const found = typeof value === "string" ? JSON.stringify(value) : typeof value === "number" && String(value);
  throw new InputError(`${name} must be ${expected}${found ? `, not ${found}` : ""}`);
}

export function validateFields(
  object: Record<string, unknown>,
  path: string,
  tests: Readonly<Record<string, Test>>,
): void {
  for (const [field, value] of Object.entries(object)) {
    if (!Object.hasOwn(tests, field)) {
      throw new InputError(
        `unknown field ${JSON.stringify(path + field)}; the fields are ${Object.keys(tests).join(", ")}`,
      );
    }
    validateField(`"${path}${field}"`, value, tests[field] as Test);
  }
}

export const flag: Test = [(value) => typeof value === "boolean", "true or false"];
export const record: Test = [isRecord, "an object"];
export const records: Test = [
  (value) => isRecord(value) && Object.values(value).every(isRecord),
  "an object of objects",
];
const callback: Test = [(value) => typeof value === "function", "a function"];

export const oneOf = (...choices: string[]): Test => [
  (value) => choices.includes(value as string),
  `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`,
];
export const atLeast = (least: number): Test => [
  (value) => isCount(value, least),
  `a whole number of at least ${least}`,
];

const OPTIONS: Readonly<Record<string, Test>> = {
  float: oneOf("exact", "finite", "fast"),
  entry: text,
  seed: atLeast(0),
  runs: atLeast(1),
  steps: atLeast(1),
  keepSpecConstants: flag,
  minCoverage: [(value) => typeof value === "number" && value >= 0 && value <= 1, "a share from 0 to 1"],
  onWarning: callback,
  read: [(value) => Array.isArray(value) && value.every(text[0]), "a list of names"],
  expect: record,
  tolerance: [(value) => typeof value === "number" && value >= 0, "a number that is not negative"],
  mostEvents: atLeast(0),
  trace: [
    (value) => isCount(value) || (Array.isArray(value) && value.length <= 3 && value.every((id) => isCount(id))),
    "an invocation's number or its coordinates",
  ],
};

/** Checks the options of `run` and `check`. Others are let through, so that one object can serve the optimizer too. */
export function validateOptions(options: object): void {
  for (const [name, test] of Object.entries(OPTIONS)) validateField(name, Reflect.get(options, name), test);
}
