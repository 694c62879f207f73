import type { Explanation } from "@spirvana/passes";
import { message, printable } from "../outcome.js";
import { counted } from "./figures.js";

const MOST_IDS: number = 3;

/** A count, then a line for each explanation. With source lines they have the form that editors follow. */
export function explanationLines(input: string, explanations: readonly Explanation[]): string[] {
  const placed = explanations.filter(({ ids }): boolean => ids.length !== 0);
  const fired = placed.filter(({ outcome }): boolean => outcome === "fired").length;
  const heading = `${counted(fired, "rewrite")} made, ${placed.length - fired} held back`;
  return [message(input, heading), ...explanations.map(lineOf).map(printable)];
}

function lineOf({ source, function: name, ids, pattern, reason, rule }: Explanation): string {
  if (ids.length === 0) return `${pattern} ${reason} [${rule}]`;
  const shown = ids.slice(0, MOST_IDS).map((id): string => `%${id}`);
  const more = ids.length > MOST_IDS ? ` and ${ids.length - MOST_IDS} more` : "";
  const place = source ? `${source.file}:${source.line}` : `${name}, ${shown.join(" ")}${more}`;
  return `${place}: ${pattern} ${reason} [${rule}]`;
}
