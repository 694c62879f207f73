import type { FloatMode } from "@spirvana/passes";

export const STAGES = ["vertex", "fragment", "compute"] as const;
export type Stage = (typeof STAGES)[number];

/** What the editor holds, with the binary that it was read from until it is edited. */
export interface Source {
  readonly text: string;
  readonly binary?: Uint8Array | undefined;
}

/** A module, with the choices that belong to it. */
export interface Work extends Source {
  readonly name: string;
  readonly origin: "example" | "opened" | "edited";
  /** For GLSL. Without it, the name or the text decides. */
  readonly stage?: Stage | undefined;
  /** Values for specialization constants, by id. */
  readonly constants: Readonly<Record<string, string>>;
}

/** The choices that outlast a module. */
export interface Settings {
  readonly preset: "-O" | "-Os";
  readonly float: FloatMode;
  readonly strip: boolean;
  /** The environment to validate for, as `--target-env` spells it. */
  readonly target: string;
}

export const UNTITLED: Work = { name: "untitled", origin: "opened", text: "", constants: {} };

/** Assembly begins with a `;` comment, an id, an opcode or a raw word, and GLSL with none of those. */
export function isGlsl(text: string): boolean {
  return /^\s*(#|\/[/*])/.test(text) || (!/^\s*([;%!]|Op[A-Z])/.test(text) && /\bvoid\s+main\b/.test(text));
}

export function titleOfWork({ name, origin }: Work): string {
  return origin === "edited" && name !== UNTITLED.name ? `${name} (edited)` : name;
}

export function isBlank({ text, binary }: Work): boolean {
  return !binary && text.trim() === "";
}
