import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, optimized, ROOT, wordsOf } from "./support/programs.js";

const folder = join(ROOT, "examples");
const opcodesOf = (binary: string) => wordsOf(binary).filter((word) => word.startsWith("Op"));

test.each(readdirSync(folder).filter((name) => /\.(vert|frag|comp)$/.test(name)))(
  "the binary beside %s is built from it, and shrinks",
  (name) => {
    const binary = join(folder, name.replace(/\.\w+$/, ".spv"));
    const flags = name.startsWith("signed-modulo") ? ["-gVS"] : [];
    expect(opcodesOf(binary)).toEqual(opcodesOf(compile(join(folder, name), "vulkan1.3", flags)));
    expect(statSync(optimized(binary)).size).toBeLessThan(statSync(binary).size);
  },
);
