import { provideTools } from "../../conformance/support/tools.js";
import { packInScratchFolder } from "../../packaging/support/setup.js";

/** Runs once before the tests, which inherit its environment. */
export default function setup(): () => void {
  // Debian keeps nginx there.
  process.env.PATH += ":/usr/sbin";
  provideTools([
    "glslang",
    "glslc",
    "spirv-val",
    "cmake",
    "ninja",
    "make",
    "cc",
    "bazel",
    "nginx",
    "wine",
    "x86_64-w64-mingw32-gcc",
  ]);
  return packInScratchFolder("./packages/cli");
}
