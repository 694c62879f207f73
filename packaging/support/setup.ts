import { tmpdir } from "node:os";
import { ROOT, run } from "../../conformance/support/programs.js";
import { useScratchFolder } from "../../conformance/support/scratch.js";
import { provideTools } from "../../conformance/support/tools.js";
import { manifestIn } from "./workspace.js";

/** Packs the built packages once, into the folder that holds all the tests' temporary files. */
export default function setup(): () => void {
  provideTools(["glslang", "spirv-val", "cmake", "ninja", "dot"]);
  const removeScratch = useScratchFolder();
  const pnpm = manifestIn(ROOT).packageManager as string;
  run("npx", "--yes", pnpm, "--dir", ROOT, "--filter", "./packages/*", "pack", "--pack-destination", tmpdir());
  return removeScratch;
}
