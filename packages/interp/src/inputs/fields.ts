// What the fields of inputs and of options may hold.
import { InputError } from "../values/error.js";

export type Test = readonly [test: (value: unknown) => boolean, expected: string];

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

const atLeast = (least: number): Test => [(value) => isCount(value, least), `a whole number of at least ${least}`];

const OPTIONS: Readonly<Record<string, Test>> = {
  float: [(value) => value === "exact" || value === "finite" || value === "fast", "exact, finite or fast"],
  entry: text,
  seed: atLeast(0),
  runs: atLeast(1),
  steps: atLeast(1),
  keepSpecConstants: [(value) => typeof value === "boolean", "true or false"],
  onWarning: [(value) => typeof value === "function", "a function"],
};

/** Checks the options of `run` and `check`. Others are let through, so that one object can serve the optimizer too. */
export function validateOptions(options: object): void {
  for (const [name, test] of Object.entries(OPTIONS)) validateField(name, Reflect.get(options, name), test);
}
