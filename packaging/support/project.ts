import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { ROOT } from "../../conformance/support/programs.js";
import { manifestOf, PACKAGES } from "./workspace.js";

/** Where the setup packed a package. */
export function tarballOf(name: string): string {
  return join(tmpdir(), `spirvana-${name}-${manifestOf(name).version}.tgz`);
}

/** One of the repository's own development tools. */
export function tool(name: string, owner: string = "."): string {
  return join(ROOT, owner, "node_modules", ".bin", name);
}

/** A user's new project, in an empty folder outside the checkout. */
export class Project {
  readonly folder: string = mkdtempSync(join(tmpdir(), "project-"));

  constructor() {
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
  }

  /** A project with every package, the examples, and what those need. */
  static complete(): Project {
    const project = new Project();
    project.install(...PACKAGES.map(tarballOf));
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
    const PATH = `${this.path("node_modules/.bin")}${delimiter}${process.env.PATH}`;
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
