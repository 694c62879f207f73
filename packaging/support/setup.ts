import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, run, spirvana } from "../../conformance/support/programs.js";
import { useScratchFolder } from "../../conformance/support/scratch.js";
import { provideTools } from "../../conformance/support/tools.js";
import { manifestIn } from "./workspace.js";

/** Packs the built packages once, into the folder that holds all the tests' temporary files. */
export default function setup(): () => void {
  provideTools(["glslang", "spirv-val", "cmake", "ninja", "dot"]);
  const removeScratch = useScratchFolder();
  // The manual starts and stops resident processes, which must not be the developer's own.
  process.env.SPIRVANA_SERVER_FOLDER = join(tmpdir(), "servers");
  const pnpm = manifestIn(ROOT).packageManager as string;
  run("npx", "--yes", pnpm, "--dir", ROOT, "--filter", "./packages/*", "pack", "--pack-destination", tmpdir());
  return (): void => {
    spirvana("server", "stop");
    removeScratch();
  };
}
