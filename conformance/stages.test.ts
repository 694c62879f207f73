import { describe, expect, test } from "vitest";
import { build, STAGES } from "./support/cases.js";
import { listing, optimized, wordsOf } from "./support/programs.js";

const PRIVATE_CLASSES = ["Function", "Private"];

/** The storage class of each store that the host, another stage or another invocation can see. */
function visibleStores(binary: string) {
  const text = listing(binary, "--raw-id");
  const classOf = new Map(Array.from(text.matchAll(/^(%\d+) = OpTypePointer (\w+)/gm), ([, id, name]) => [id, name]));
  const typeOf = new Map(Array.from(text.matchAll(/^(%\d+) = Op\w+ (%\d+)/gm), ([, id, type]) => [id, type]));
  const classes = Array.from(text.matchAll(/^OpStore (%\d+)/gm), ([, pointer]) => classOf.get(typeOf.get(pointer)));
  return classes.filter((name) => !PRIVATE_CLASSES.includes(name ?? "")).sort();
}

const EFFECT =
  /^Op(Atomic|.*Barrier|Emit|End\w*Primitive|Trace|Execute|Report|Ignore|Terminate|SetMesh|ImageWrite|Demote|Kill|RayQuery(?!Get))/;
const effectsOf = (binary: string) => wordsOf(binary).filter((word) => EFFECT.test(word));

// Each effect in these shaders is written once, is reachable and can be observed, so not one may go.
describe.each(STAGES)("$name", (shader) => {
  const isGlsl = !shader.name.endsWith(".spvasm");
  const builds = isGlsl ? [[], ["-g"], ["-gVS"]] : [[]];

  describe.each(builds.map((flags) => ({ flags })))("compiled with $flags", ({ flags }) => {
    test.each(["-O", "-Os"])("is valid after %s, with every effect", (preset) => {
      const before = build(shader, ...flags);
      const after = optimized(before, [preset], shader.env);
      expect(effectsOf(before)).toEqual(expect.arrayContaining([...shader.kept]));
      expect(effectsOf(after).sort()).toEqual(effectsOf(before).sort());
      expect(visibleStores(after)).toEqual(visibleStores(before));
      expect(visibleStores(after)).not.toEqual([]);
      if (preset === "-O") expect(wordsOf(after)).not.toContain("OpFunctionCall");
      if (flags[0] === "-g") expect(wordsOf(after)).toContain("OpLine");
      if (flags[0] === "-gVS") expect(wordsOf(after)).toEqual(expect.arrayContaining(["DebugLine", "DebugScope"]));
    });
  });
});
