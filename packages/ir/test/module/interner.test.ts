import { expect, test } from "vitest";
import { Op } from "../../src/index.js";
import { shader } from "../shader.js";

test("a decorated scalar type is still the only one, and a decorated struct is one of its own", () => {
  const { module, find } = shader({
    decorations: 'OpDecorateString %bool UserSemantic "flag"\nOpDecorate %block Block',
    globals: "%block = OpTypeStruct %int",
  });
  expect(module.types.bool()).toBe(find("bool"));
  expect(module.intern(Op.TypeStruct, null, [find("int")], [])).not.toBe(find("block"));
});
