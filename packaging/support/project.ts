import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { ROOT } from "../../conformance/support/programs.js";
import { manifestOf, PACKAGES, SOLVER } from "./workspace.js";

/** Where the setup packed a package. */
export function tarballOf(name: string): string {
  return join(tmpdir(), `spirvana-${name}-${manifestOf(name).version}.tgz`);
}

/** One of the repository's own development tools. */
export function tool(name: string, owner: string = "."): string {
  return join(ROOT, owner, "node_modules", ".bin", name);
}

let complete: Project | undefined;

/** A user's new project, in an empty folder outside the checkout. */
export class Project {
  readonly folder: string;

  /** A project `within` another sees the packages and commands of that one. */
  constructor(private readonly within?: Project) {
    this.folder = mkdtempSync(join(within?.folder ?? tmpdir(), "project-"));
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
  }

  /** A project with a copy of examples/, in which every package and the prover's solver can be imported. */
  static withExamples(): Project {
    if (!complete) {
      complete = new Project();
      complete.install(...PACKAGES.map(tarballOf), SOLVER);
    }
    const project = new Project(complete);
    cpSync(join(ROOT, "examples"), project.path("examples"), { recursive: true });
    return project;
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, contents: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), contents);
  }

  install(...specifiers: string[]): void {
    this.run("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...specifiers);
  }

  /** Runs a program there, with the project's commands on PATH, and gives its output. It throws unless it succeeds. */
  run(program: string, ...args: string[]): string {
    const PATH = `${(this.within ?? this).path("node_modules/.bin")}${delimiter}${process.env.PATH}`;
    // The test runner's NODE_PATH leads into the checkout, where an undeclared dependency would be found.
    const env = { ...process.env, PATH, NODE_PATH: "" };
    const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: this.folder, env, encoding: "utf8" });
    if (status !== 0) throw new Error(`${program} ${args.join(" ")}\n${error ?? stdout + stderr}`);
    return stdout;
  }

  /** Type-checks files strictly, and leaves their JavaScript beside them. */
  compile(include: readonly string[], options: object): void {
    const typeRoots = [join(ROOT, "node_modules", "@types")];
    const compilerOptions = {
      strict: true,
      isolatedModules: true,
      target: "es2023",
      module: "nodenext",
      typeRoots,
      ...options,
    };
    this.write("tsconfig.json", JSON.stringify({ compilerOptions, include }));
    this.run(tool("tsc"));
  }
}
