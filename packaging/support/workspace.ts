import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../conformance/support/programs.js";

/** What the checks read of a package.json. */
export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly packageManager?: string;
  readonly scripts?: Readonly<Record<string, string>>;
  readonly exports?: Readonly<Record<string, { readonly types: string }>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

export function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The published packages, by the name of their folder. */
export const PACKAGES: readonly string[] = readdirSync(join(ROOT, "packages"));
export const LIBRARIES: readonly string[] = PACKAGES.filter((name): boolean => name !== "cli");

export function manifestOf(name: string): Manifest {
  return manifestIn(join(ROOT, "packages", name));
}

/** The optional peer of `@spirvana/fold`, as npm takes it. */
export const SOLVER: string = `z3-solver@${manifestOf("fold").devDependencies?.["z3-solver"]}`;

/** A package and those of ours that it declares it needs, directly or not. */
export function withDependencies(name: string): string[] {
  const needed = new Set([name]);
  for (const each of needed) {
    const declared = Object.keys(manifestOf(each).dependencies ?? {});
    for (const other of PACKAGES) if (declared.includes(`@spirvana/${other}`)) needed.add(other);
  }
  return [...needed];
}

/** What each entry point of a library is imported as, with its declarations' path inside the package. */
export function entryPointsOf(name: string): { specifier: string; types: string }[] {
  return Object.entries(manifestOf(name).exports ?? {}).map(([path, { types }]) => ({
    specifier: `@spirvana/${name}${path.slice(1)}`,
    types,
  }));
}
