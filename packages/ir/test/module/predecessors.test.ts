import { expect, test } from "vitest";
import { branchTo, splitBlock } from "../../src/index.js";
import { shader } from "../shader.js";

test.each([3, 200])("each of %i predecessors is found in its place as edges come, move and go", (count) => {
  const { main } = shader({});
  const [join, elsewhere] = [main.addBlock(), main.addBlock()];
  const sources = Array.from({ length: count }, () => main.addBlock());
  const expectPlaces = () =>
    expect(sources.map((from) => join.indexOfPredecessor(from))).toEqual(
      sources.map((from) => join.predecessors.indexOf(from)),
    );
  for (const from of sources) branchTo(from, join);
  expectPlaces();
  for (const from of sources.filter((_, index) => index % 3 === 0)) sources.push(splitBlock(from.terminator));
  expectPlaces();
  for (const from of sources.filter((_, index) => index % 2 === 0)) branchTo(from, elsewhere);
  expectPlaces();
  for (const from of sources.filter((_, index) => index % 4 === 0)) branchTo(from, join);
  expectPlaces();
});
