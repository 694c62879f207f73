import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, bodyOf, builderBefore, decode, encode, type Func, Op } from "@spirvana/ir";
import { expect, test, vi } from "vitest";
import { functionPass, optimize, runPasses } from "../src/index.js";
import { deadParts } from "../src/optimizing/dead/dead-parts.js";
import { inRounds } from "../src/runner/repeat.js";
import { Worklist } from "../src/runner/worklist.js";
import { fragment, loop } from "./fragment.js";

const shader = () => decode(fragment({ body: `${loop("%n", "%square = OpFMul %float %x %x")}\nOpStore %out %x` }));
const squareOf = (fn: Func) => bodyOf(fn).find(({ op }) => op === Op.FMul);

/** What a watching pass is given in each round, as a number of blocks and whether the loop is among them. */
function watched(edit: (fn: Func, round: number) => boolean) {
  const seen: [number, boolean][] = [];
  const watcher = functionPass("watcher", (fn, { worklist }) => {
    const header = fn.blocks.find(({ continueTarget }) => continueTarget !== null);
    seen.push([fn.blocks.filter((block) => worklist.has(block)).length, worklist.hasConstruct(header)]);
    return false;
  });
  const editor = functionPass("editor", (fn) => edit(fn, seen.length));
  runPasses(shader(), [inRounds("rounds", 5, [{ pass: watcher }, { pass: editor }])]);
  return seen;
}

test("the first round gets every block, and a later one those that were edited since", () => {
  const addBefore = (anchor, fn) => Boolean(builderBefore(anchor).add(squareOf(fn).arg0, 1));
  expect(watched((fn) => addBefore(squareOf(fn), fn))).toEqual([
    [5, true],
    [1, true],
  ]);
  expect(watched((fn) => addBefore(fn.entry.terminator, fn))).toEqual([
    [5, true],
    [1, false],
  ]);
  expect(watched(() => false)).toEqual([[5, true]]);
});

test("a pass that runs another gives it every block, and keeps its own worklist", () => {
  const seen: boolean[] = [];
  const inner = functionPass("inner", (_, { worklist }) => !seen.push(worklist.isWhole));
  const outer = functionPass(
    "outer",
    (fn, context) => context.runOn(fn, inner) || !seen.push(context.worklist.isWhole),
  );
  runPasses(shader(), [inRounds("rounds", 2, [{ pass: outer }, { pass: functionPass("changes", () => true) }])]);
  expect(seen).toEqual([true, true, true, false]);
});

test.each([
  ["no longer read", 1, 0],
  ["still read", 0, 1],
])("a later dead-parts follows an edit to an insert two blocks away whose lane is %s", (_, lane, inserts) => {
  const module = decode(
    fragment({
      body: `%whole = OpCompositeConstruct %vec2 %x %x
        %inserted = OpCompositeInsert %vec2 %f1 %whole 0
        OpBranch %middle
        %middle = OpLabel
        %negated = OpFNegate %vec2 %inserted
        %doubled = OpFAdd %vec2 %negated %negated
        OpBranch %last
        %last = OpLabel
        %read = OpDot %float %doubled %doubled
        OpStore %out %read`,
    }),
  );
  const [main] = module.functions;
  const narrow = functionPass("narrow", () => {
    const dot = bodyOf(main).find(({ op }) => op === Op.Dot);
    dot?.rewrite(Op.CompositeExtract, [dot.arg0], [lane]);
    return dot !== undefined;
  });
  runPasses(module, [inRounds("rounds", 2, [{ pass: deadParts }, { pass: narrow }])]);
  expect(bodyOf(main).filter(({ op }) => op === Op.CompositeInsert)).toHaveLength(inserts);
});

test("no case comes out otherwise when every pass looks at every block, and functions keep count of their size", () => {
  const folder = join(import.meta.dirname, "cases");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".spvasm"));
  const inputs = files.map((file) => encode(decode(assemble(readFileSync(join(folder, file), "utf8")))));
  const afterPass = (name, { functions }) => {
    if (functions.some((fn) => fn.size !== bodyOf(fn).length)) expect.unreachable(`${name} lost count`);
  };
  const results = inputs.map((input) => Buffer.from(optimize(input, { afterPass }).binary));
  const has = vi.spyOn(Worklist.prototype, "has").mockReturnValue(true);
  const differing = files.filter((_, at) => !results[at].equals(optimize(inputs[at]).binary));
  expect(has).toHaveBeenCalled();
  has.mockRestore();
  expect(differing).toEqual([]);
});
