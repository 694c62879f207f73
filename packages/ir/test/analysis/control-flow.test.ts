import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Block, CallGraph, Capability, findLoops, Module, nameOf, Op } from "../../src/index.js";
import { NESTED, shader } from "../shader.js";

const names = (blocks: Iterable<Block>) => Array.from(blocks, ({ label }) => nameOf(label));

describe("dominators", () => {
  function reachableWithout(entry: Block, removed: Block | null): Set<Block> {
    const reached = new Set(entry === removed ? [] : [entry]);
    for (const block of reached) for (const next of block.successors) if (next !== removed) reached.add(next);
    return reached;
  }

  test("agree with the definition on any graph, irreducible ones included", () => {
    const graphs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 2, maxLength: 12, size: "max" });
    const property = fc.property(graphs, (edges) => {
      const module = new Module();
      module.capabilities.add(Capability.Kernel);
      const fn = module.addFunction(module.create(Op.Function, module.types.void()));
      const blocks = edges.map(() => fn.addBlock());
      const target = (choice: number) => blocks[1 + (choice % (blocks.length - 1))] as Block;
      for (const [at, choices] of edges.entries()) blocks[at]?.setTargets(choices.map(target));
      const reachable = reachableWithout(fn.entry, null);
      return blocks.every((outer) => {
        const rest = reachableWithout(fn.entry, outer);
        return blocks.every(
          (inner) => fn.dominators.dominates(outer, inner) === (reachable.has(inner) && !rest.has(inner)),
        );
      });
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("follow a change of edges", () => {
    const { main, find } = shader({ body: NESTED });
    const [leave, join, done] = ["leave", "join", "done"].map((name) => find(name).block) as [Block, Block, Block];
    expect(main.dominators.parent(done)).toBe(leave);
    leave.setTargets([join]);
    expect(main.dominators.isReachable(done)).toBe(false);
  });
});

describe("loops", () => {
  test("have their header and the blocks that branch back to it", () => {
    const loops = findLoops(shader({ body: NESTED }).main);
    expect(loops.map(({ header, latches }) => names([header, ...latches]))).toEqual([["loop", "latch"]]);
  });

  test("leave out a construct whose back edge cannot be reached", () => {
    expect(findLoops(shader({ body: NESTED.replace("OpBranch %latch", "OpBranch %done") }).main)).toEqual([]);
  });
});

describe("constructs", () => {
  const { main, find } = shader({ body: NESTED });
  const block = (name: string) => find(name).block as Block;

  test.each([
    ["loop", undefined, 0, false],
    ["test", "loop", 1, false],
    ["leave", "test", 2, false],
    ["join", "loop", 1, false],
    ["latch", "loop", 1, true],
    ["done", undefined, 0, false],
  ])("%s lies in %s", (name, expected, ...rest) => {
    const { header, depth, inContinue } = main.constructs.around(block(name));
    expect([header ? nameOf(header.label) : undefined, depth, inContinue]).toEqual([expected, ...rest]);
  });

  test("list their blocks with the continue construct last", () => {
    expect(names(main.constructs.blocksOf(block("loop")))).toEqual(["loop", "test", "leave", "join", "latch"]);
    expect(main.constructs.contains(block("test"), block("join"))).toBe(false);
  });

  test("let a break pass a selection", () => {
    expect(main.constructs.around(block("leave")).breakable).toBe(block("loop"));
  });
});

test("the call graph puts callees first, and knows what is never called", () => {
  const define = (name: string, body: string) =>
    `%${name} = OpFunction %void None %action\n%${name}_entry = OpLabel\n${body}\nOpReturn\nOpFunctionEnd\n`;
  const { module, main } = shader({
    body: "%x = OpFunctionCall %void %middle\nOpReturn",
    functions: define("middle", "%y = OpFunctionCall %void %leaf") + define("leaf", "") + define("unused", ""),
  });
  const graph = new CallGraph(module);
  expect(graph.calleesFirst.map((fn) => nameOf(fn.definition))).toEqual(["leaf", "middle", "main", "unused"]);
  expect(graph.reachableFrom([main]).size).toBe(3);
});
