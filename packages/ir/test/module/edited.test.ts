import { expect, test } from "vitest";
import { bodyOf, branchTo, builderBefore, nameOf, Op, splitBlock } from "../../src/index.js";
import { isEditedSince, joinWithSuccessor, now } from "../../src/internal.js";
import { shader } from "../shader.js";

const setUp = () =>
  shader({
    body: `%a = OpIAdd %int %n %one
      OpSelectionMerge %join None
      OpBranchConditional %c %left %right
      %left = OpLabel
      %b = OpIAdd %int %a %one
      %lone = OpIAdd %int %n %n
      OpBranch %join
      %right = OpLabel
      %d = OpIMul %int %a %n
      OpBranch %join
      %join = OpLabel
      %e = OpISub %int %n %one
      OpBranch %last
      %last = OpLabel
      OpReturn`,
  });

test.each([
  ["nothing", () => {}, []],
  ["a new instruction", (find) => builderBefore(find("e")).add(find("n"), 2), ["join"]],
  ["another operand", (find) => find("lone").setArg(0, find("one")), ["left"]],
  ["another opcode", (find) => find("e").setOp(Op.IAdd), ["join"]],
  ["a removal", (find) => find("lone").remove(), ["left"]],
  ["a removal that leaves a value one user", (find) => find("b").remove(), ["entry", "left", "right"]],
  ["a move", (find) => find("last").block.insert(find("e"), find("last").block.first), ["join", "last"]],
  ["a new edge", (find) => branchTo(find("right").block, find("last").block), ["join", "last", "right"]],
  ["a hint", (find) => find("entry").block.setMerge(find("join").block, null, [1]), ["entry"]],
  ["a join", (find) => joinWithSuccessor(find("join").block), ["join"]],
  ["a split", (find) => splitBlock(find("lone")), ["join", "left", "new"]],
])("%s stamps the blocks that it bears on, and keeps the count of instructions", (_, edit, expected) => {
  const { main, find } = setUp();
  const moment = now(main);
  edit(find);
  const edited = main.blocks.filter((block) => isEditedSince(block, moment));
  expect(edited.map(({ label }) => nameOf(label) ?? "new").sort()).toEqual(expected);
  expect(main.size).toBe(bodyOf(main).length);
  const later = now(main);
  expect(main.blocks.some((block) => isEditedSince(block, later))).toBe(false);
});
