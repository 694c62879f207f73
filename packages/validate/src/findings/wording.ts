import type { Instruction } from "@spirvana/ir";
import { RULES } from "./rules.js";

/** The name of a rule. */
export type Rule = keyof typeof RULES;

/** An instruction stands for its id, and a list for a choice. */
type Fact = string | number | Instruction | readonly (string | number)[];
type Holes<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Holes<Rest> : never;

/** The facts that a rule's wording asks for, as an argument list that is empty if there are none. */
export type FactsOf<R extends Rule> = [Holes<(typeof RULES)[R]>] extends [never]
  ? [facts?: undefined]
  : [facts: Record<Holes<(typeof RULES)[R]>, Fact>];

/** A broken rule, before it is put into words. */
export interface Fault {
  readonly at: Instruction | number | null;
  readonly rule: Rule;
  readonly facts: Readonly<Record<string, Fact>>;
}

export type PlainFacts = Record<string, string | number | readonly (string | number)[]>;

export function listed(items: readonly (string | number)[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} or ${items.at(-1)}`;
}

/** Fills in a rule's wording. The text goes on from the name of the instruction at fault. */
export function worded({ rule, facts: given }: Fault): { text: string; vuid: string | undefined; facts: PlainFacts } {
  const all: PlainFacts = {};
  for (const [name, fact] of Object.entries(given)) {
    all[name] = typeof fact === "object" && "id" in fact ? `%${fact.id}` : fact;
  }
  const filled = RULES[rule].replace(/\{(\w+)\}/g, (_, name: string): string => listed([all[name] ?? ""].flat()));
  const [, tag = "", text = ""] = /^(?:\[(.*?)\] )?(.*)/s.exec(filled) as string[];
  const vuid = tag === "" ? undefined : `VUID-${tag.split("-").length === 2 ? "StandaloneSpirv-" : ""}${tag}`;
  const { vuid: _, ...facts } = all;
  return { text, vuid, facts };
}
