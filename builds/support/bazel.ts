import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "../../conformance/support/programs.js";

/** Bazel would download rules for the host's platform and for Java and C++, none of which these builds need. */
const OFFLINE: string = `common --noenable_bzlmod --experimental_repository_disable_download --color=no --curses=no
build --host_platform=//offline:platform --platforms=//offline:platform
`;

/** conda-forge's Bazel has its Java beside it, and would take the system's, which may be too old. */
function ownJava(): string[] {
  const java = join(run("sh", "-c", "command -v bazel").trim(), "..", "..", "lib", "jvm");
  return existsSync(join(java, "bin", "java")) ? [`--server_javabase=${java}`] : [];
}

/** A Bazel workspace that uses the package in `spirvana`, and needs no network. */
export class Workspace {
  private readonly outputBase: string = mkdtempSync(join(tmpdir(), "bazel-"));

  constructor(
    readonly folder: string,
    spirvana: string,
  ) {
    mkdirSync(join(folder, "offline"), { recursive: true });
    writeFileSync(join(folder, ".bazelrc"), OFFLINE);
    writeFileSync(
      join(folder, "offline", "BUILD"),
      'platform(name = "platform", visibility = ["//visibility:public"])\n',
    );
    writeFileSync(
      join(folder, "WORKSPACE"),
      `local_repository(name = "spirvana", path = ${JSON.stringify(spirvana)})
load("@spirvana//bazel:node.bzl", "node_on_path")
node_on_path(name = "spirvana_node")
`,
    );
  }

  /** The command line that runs Bazel for this workspace, from its folder. */
  command(...args: string[]): [string, ...string[]] {
    return ["bazel", `--output_base=${this.outputBase}`, "--nohome_rc", "--max_idle_secs=300", ...ownJava(), ...args];
  }

  bazel(...args: string[]): { status: number | null; stdout: string; stderr: string } {
    return spawnSync("nice", this.command(...args), { cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 30 });
  }

  /** Stops the server and its workers, and removes their files. */
  close(): void {
    this.bazel("clean", "--expunge");
  }
}
