import { type Comparison, list, textOf } from "./listing.js";

/** A stretch of the first text and what stands for it in the second. */
export type Span = readonly [fromA: number, toA: number, fromB: number, toB: number];

/** Two modules as text, with their differences in order, as offsets of characters. */
export interface Difference {
  readonly before: string;
  readonly after: string;
  readonly changes: readonly Span[];
}

type Pair = readonly [a: number, b: number];

export function difference(comparison: Comparison): Difference {
  const { names, functionId } = comparison;
  const before = textOf(list(comparison.before, names, functionId));
  const after = textOf(list(comparison.after, names, functionId));
  return { before, after, changes: changesBetween(before, after) };
}

/**
 * Passes keep ids, so lines are paired by the id that they define. A general diff would take quadratic time on a large
 * module, most of whose lines change.
 */
export function changesBetween(before: string, after: string): Span[] {
  const [a, b] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const [startsA, startsB] = [startsOf(a), startsOf(b)];
  const changes: Span[] = [];
  let [doneA, doneB] = [0, 0];
  for (const [atA, atB] of [...pairLines(a.map(keyOf), b.map(keyOf)), [a.length, b.length] as const]) {
    const [fromA, fromB] = [startsA[atA] as number, startsB[atB] as number];
    if (fromA > doneA || fromB > doneB) changes.push([doneA, fromA, doneB, fromB]);
    const [lineA, lineB] = [a[atA] ?? "", b[atB] ?? ""];
    [doneA, doneB] = [fromA + lineA.length, fromB + lineB.length];
    if (lineA === lineB) continue;
    const [head, tail] = sharedEnds(lineA, lineB, [0, lineA.length, 0, lineB.length]);
    changes.push([fromA + head, doneA - tail, fromB + head, doneB - tail]);
  }
  return changes;
}

function keyOf(line: string): string {
  return /^%\w+ =/.exec(line)?.[0] ?? line;
}

function startsOf(lines: readonly string[]): number[] {
  let offset = 0;
  return [0, ...lines.map((line): number => (offset += line.length))];
}

/** How many items two stretches share at their start, and how many more at their end. */
function sharedEnds(a: ArrayLike<string>, b: ArrayLike<string>, [fromA, toA, fromB, toB]: Span): Pair {
  const most = Math.min(toA - fromA, toB - fromB);
  let [head, tail] = [0, 0];
  while (head < most && a[fromA + head] === b[fromB + head]) head++;
  while (head + tail < most && a[toA - 1 - tail] === b[toB - 1 - tail]) tail++;
  return [head, tail];
}

/** Patience diff: pairs the keys that are unique on both sides, then does the same in each gap between them. */
function pairLines(a: readonly string[], b: readonly string[]): Pair[] {
  const pairs: Pair[] = [];
  const gaps: Span[] = [[0, a.length, 0, b.length]];
  for (const gap of gaps) {
    const [head, tail] = sharedEnds(a, b, gap);
    for (let at = 0; at < head; at++) pairs.push([gap[0] + at, gap[2] + at]);
    for (let at = 1; at <= tail; at++) pairs.push([gap[1] - at, gap[3] - at]);
    let [fromA, fromB] = [gap[0] + head, gap[2] + head];
    const [toA, toB] = [gap[1] - tail, gap[3] - tail];
    const inB = uniqueKeys(b, fromB, toB);
    const shared = [...uniqueKeys(a, fromA, toA)].filter(([key]): boolean => inB.has(key));
    for (const [atA, atB] of longestRising(shared.map(([key, at]): Pair => [at, inB.get(key) as number]))) {
      pairs.push([atA, atB]);
      gaps.push([fromA, atA, fromB, atB]);
      [fromA, fromB] = [atA + 1, atB + 1];
    }
    if (shared.length > 0) gaps.push([fromA, toA, fromB, toB]);
  }
  return pairs.sort(([left], [right]): number => left - right);
}

function uniqueKeys(keys: readonly string[], from: number, to: number): Map<string, number> {
  const places = new Map<string, number>();
  const repeated = new Set<string>();
  for (let at = from; at < to; at++) {
    const key = keys[at] as string;
    if (places.delete(key)) repeated.add(key);
    else if (!repeated.has(key)) places.set(key, at);
  }
  return places;
}

/** The longest subsequence that rises on the second side too. */
function longestRising(pairs: readonly Pair[]): Pair[] {
  type Chain = { readonly pair: Pair; readonly previous: Chain | undefined };
  const ends: Chain[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as Chain).pair[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { pair, previous: ends[low - 1] };
  }
  const longest: Pair[] = [];
  for (let link = ends.at(-1); link; link = link.previous) longest.push(link.pair);
  return longest.reverse();
}
