import type { Case } from "./cases.js";

const hex = (word: number): string => `0x${(word >>> 0).toString(16)}`;

/** The buffer as a case with a known answer finds it. */
export function wordsBefore({ expect, input }: Case): number[] {
  return expect.map((_, index): number => Number(input[index] ?? 0) >>> 0);
}

export function specializationOf({ spec }: Case): Map<number, number> {
  return new Map(spec.map((pair): [number, number] => pair.split("=").map(Number) as [number, number]));
}

/** The words that a case's header expects, in one spelling. */
export function answerOf({ expect }: Case): string[] {
  return expect.map((word): string => (word === "_" || word === "nan" ? word : hex(Number(word))));
}

/** Words in the spelling of `answerOf`, with those that the header leaves open blanked. */
export function spelled(words: readonly unknown[], { expect }: Case): unknown[] {
  return words.map((word, index): unknown => {
    if (expect[index] === "_") return "_";
    if (typeof word !== "number") return word;
    const isNaN32 = (word & 0x7fffffff) > 0x7f800000;
    return expect[index] === "nan" && isNaN32 ? "nan" : hex(word);
  });
}
