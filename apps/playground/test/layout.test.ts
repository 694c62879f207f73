import { assemble, flowGraphs } from "@spirvana/ir";
import { expect, test } from "vitest";
import { binaryOf, NESTED } from "../../../packages/ir/test/shader.js";
import { overlap } from "../src/engine/graph/geometry.js";
import { layOut } from "../src/engine/graph/layout.js";
import { example } from "./support/shaders.js";

const SWITCH = `OpSelectionMerge %done None
  OpSwitch %n %done 1 %first 2 %second 3 %third
  %first = OpLabel
  OpBranch %second
  %second = OpLabel
  OpBranch %done
  %third = OpLabel
  OpReturn
  %lost = OpLabel
  OpReturn
  %done = OpLabel
  OpReturn`;

/** A loop with two ways in. */
const KERNEL = `OpCapability Addresses
  OpCapability Kernel
  OpMemoryModel Physical32 OpenCL
  OpEntryPoint Kernel %main "main"
  %void = OpTypeVoid
  %bool = OpTypeBool
  %c = OpUndef %bool
  %action = OpTypeFunction %void
  %main = OpFunction %void None %action
  %entry = OpLabel
  OpBranchConditional %c %a %b
  %a = OpLabel
  OpBranchConditional %c %b %done
  %b = OpLabel
  OpBranchConditional %c %a %b
  %done = OpLabel
  OpReturn
  OpFunctionEnd`;

test.each([
  ["a loop with a break", binaryOf({ body: NESTED })],
  ["a switch that falls through", binaryOf({ body: SWITCH })],
  ["a kernel without structure", assemble(KERNEL)],
  ["lighting", example("lighting.spv")],
  ["histogram", example("histogram.spv")],
])("%s: blocks are apart, and each edge joins its two without crossing any", (_, binary) => {
  for (const graph of flowGraphs(binary)) {
    const { boxes, routes } = layOut(graph, ({ id }) => ({
      width: 60 + ((id * 37) % 200),
      height: 30 + ((id * 11) % 70),
    }));
    expect(boxes.size).toBe(graph.nodes.length);
    const touched = (box) => [...boxes.values()].filter((other) => overlap(box, other));
    for (const box of boxes.values()) expect(touched(box)).toEqual([box]);
    for (const { from, to, points } of routes) {
      expect(points[0].y).toBe(boxes.get(from).y + boxes.get(from).height);
      expect(points.at(-1).y).toBe(boxes.get(to).y);
      for (const [at, b] of points.slice(1).entries()) {
        const a = points[at];
        const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
        expect(width * height).toBe(0);
        expect(touched({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width, height })).toEqual([]);
      }
    }
  }
});
