import { expect, test } from "vitest";
import { branchTo, removeUnreachableBlocks, verify } from "../../src/index.js";
import { NESTED, shader } from "../shader.js";

test("the analyses outlast the blocks that they do not describe", () => {
  const { module, main, find } = shader({ body: NESTED });
  const choice = find("test").block;
  choice.setMerge(null);
  branchTo(choice, find("leave").block);
  const { order, dominators, constructs } = main;
  expect(removeUnreachableBlocks(main)).toBe(true);
  expect(find("join").removed).toBe(true);
  expect(main.blocks).toEqual(order);
  expect(main.order).toBe(order);
  expect(main.dominators).toBe(dominators);
  expect(main.constructs).toBe(constructs);
  verify(module);
});

test("they are made again where an unreachable merge block led to the block that goes", () => {
  const { module, main, find } = shader({
    body: `OpSelectionMerge %join None
      OpBranchConditional %c %then %else
      %then = OpLabel
      OpReturn
      %else = OpLabel
      OpReturn
      %join = OpLabel
      OpBranch %after
      %after = OpLabel
      OpReturn`,
  });
  const after = find("after").block;
  expect(main.order).toContain(after);
  expect(removeUnreachableBlocks(main)).toBe(true);
  expect(main.order).not.toContain(after);
  verify(module);
});

test("and where a block that they describe is deleted", () => {
  const { main, find } = shader({ body: NESTED });
  const { dominators } = main;
  main.removeBlocks([find("leave").block]);
  expect(main.dominators).not.toBe(dominators);
});
