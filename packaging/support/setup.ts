import { tmpdir } from "node:os";
import { ROOT, run, spirvana } from "../../conformance/support/programs.js";
import { useScratchFolder } from "../../conformance/support/scratch.js";
import { provideTools } from "../../conformance/support/tools.js";
import { manifestIn } from "./workspace.js";

export default function setup(): () => void {
  provideTools(["glslang", "glslc", "cc", "spirv-val", "cmake", "ninja", "dot"]);
  return packInScratchFolder("./packages/*");
}

/** Packs the built packages once, into the folder that holds all the tests' temporary files. It gives the teardown. */
export function packInScratchFolder(packages: string): () => void {
  const removeScratch = useScratchFolder();
  const pnpm = manifestIn(ROOT).packageManager as string;
  run("npx", "--yes", pnpm, "--dir", ROOT, "--filter", packages, "pack", "--pack-destination", tmpdir());
  return (): void => {
    spirvana("server", "stop");
    removeScratch();
  };
}
