import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Something from outside that the tests need, and the package that has it. */
interface Tool {
  /** Programs that, if all are on PATH, make installing it needless. */
  readonly programs?: readonly string[];
  /** A file that it puts under `PREFIX`, for a package that is not just programs. */
  readonly file?: string;
  readonly conda?: string;
  /** For what conda-forge lacks. */
  readonly debian?: string;
  /** Whether only other suites need it, and ask for it by name. */
  readonly onRequest?: boolean;
}

const TOOLS: readonly Tool[] = [
  { programs: ["spirv-val", "spirv-as", "spirv-dis", "spirv-opt", "spirv-link"], conda: "spirv-tools=2026.2" },
  { programs: ["glslang"], conda: "glslang=16.6" },
  { file: "include/spirv/unified1/spirv.core.grammar.json", conda: "spirv-headers=1.4.350.0" },
  { file: "lib/libvulkan_lvp.so", conda: "mesa-lavapipe=26.2" },
  { file: "lib/libvulkan.so.1", conda: "libvulkan-loader=1.4" },
  { programs: ["spirv-cross"], debian: "spirv-cross" },
  { programs: ["cmake"], conda: "cmake", onRequest: true },
  { programs: ["ninja"], conda: "ninja", onRequest: true },
  { programs: ["make"], debian: "make", onRequest: true },
  { programs: ["cc"], debian: "build-essential", onRequest: true },
  { programs: ["glslc"], debian: "glslc", onRequest: true },
  { programs: ["bazel"], conda: "bazel=7.7", onRequest: true },
  { programs: ["nginx"], debian: "nginx-light", onRequest: true },
  { programs: ["x86_64-w64-mingw32-gcc"], debian: "gcc-mingw-w64-x86-64-win32", onRequest: true },
  { programs: ["wine"], debian: "wine", onRequest: true },
  { programs: ["dot"], debian: "graphviz", onRequest: true },
  { programs: ["time"], debian: "time", onRequest: true },
  { programs: ["chromium"], debian: "chromium", onRequest: true },
];

/** Where conda-forge's packages go. */
export const PREFIX: string = join(import.meta.dirname, "..", "..", ".tools");

function isPresent({ programs = [], file }: Tool): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const isOnPath = (program: string): boolean => folders.some((folder): boolean => existsSync(join(folder, program)));
  return programs.every(isOnPath) && (file === undefined || existsSync(join(PREFIX, file)));
}

function install(program: string, ...args: string[]): void {
  try {
    execFileSync(program, args, { stdio: ["ignore", 2, 2] });
  } catch (cause) {
    throw new Error(`outside programs are missing, and this did not install them: ${program} ${args.join(" ")}`, {
      cause,
    });
  }
}

/** Puts the tools on this process's PATH, installing those that are missing. By default, this suite's. */
export function provideTools(programs?: readonly string[]): void {
  process.env.PATH = `${process.env.PATH}${delimiter}${join(PREFIX, "bin")}`;
  const isWanted = (tool: Tool): boolean =>
    programs?.some((name): boolean => !!tool.programs?.includes(name)) ?? !tool.onRequest;
  const missing = TOOLS.filter((tool): boolean => isWanted(tool) && !isPresent(tool));
  const conda = missing.flatMap((tool): string | [] => tool.conda ?? []);
  const debian = missing.flatMap((tool): string | [] => tool.debian ?? []);
  if (conda.length > 0) {
    const action = existsSync(join(PREFIX, "conda-meta")) ? "install" : "create";
    install("micromamba", action, "-y", "-q", "-p", PREFIX, "-c", "conda-forge", ...conda);
  }
  if (debian.length > 0) {
    install("apt-get", "update", "-qq");
    install("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...debian);
  }
}
