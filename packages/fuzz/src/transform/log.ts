import { KINDS, type Kind } from "./kinds.js";
import type { Step } from "./step.js";

const VERSION: number = 1;

/** A log that cannot be read, or that does not fit the module it is replayed on. */
export class LogError extends Error {
  override readonly name: string = "LogError";
}

/** Steps as versioned JSON, one to a line. */
export function formatLog(steps: readonly Step[]): string {
  const lines = steps.map((step: Step): string => `\n    ${JSON.stringify(step)}`);
  return `{\n  "version": ${VERSION},\n  "steps": [${lines.join(",")}\n  ]\n}\n`;
}

/** Reads what `formatLog` wrote. It throws a `LogError` on anything else. */
export function parseLog(text: string): Step[] {
  let log: { version?: unknown; steps?: unknown } | null;
  try {
    log = JSON.parse(text);
  } catch (error) {
    throw new LogError(`not JSON: ${(error as Error).message}`);
  }
  if (log?.version === undefined || !Array.isArray(log.steps))
    throw new LogError('not a log: it needs "version" and "steps"');
  if (log.version !== VERSION)
    throw new LogError(`the log has version ${JSON.stringify(log.version)}, and only ${VERSION} is known`);
  return log.steps.map(checkStep);
}

function checkStep(step: Record<string, unknown> | null, index: number): Step {
  const fault = (reason: string): LogError => new LogError(`step ${index + 1}: ${reason}`);
  const { kind, ...numbers } = step ?? {};
  if (!KINDS.includes(kind as Kind)) throw fault(`unknown kind ${JSON.stringify(kind)}`);
  for (const name of new Set(["id", "fresh", ...Object.keys(numbers)])) {
    if (!["id", "offset", "fresh", "seed"].includes(name)) throw fault(`unknown field ${JSON.stringify(name)}`);
    const number = numbers[name];
    if (!Number.isSafeInteger(number) || (number as number) < 0) throw fault(`"${name}" must be a whole number`);
  }
  return step as unknown as Step;
}
