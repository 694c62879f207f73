import { dotted, environmentNamed } from "@spirvana/validate/environments";
import { type Glslang, Module } from "@webgpu/glslang/dist/web-devel/glslang.js";
import wasmAddress from "@webgpu/glslang/dist/web-devel/glslang.wasm?url";
import type { Stage, Work } from "../../work/work.js";
import type { Diagnostic } from "./diagnostic.js";

export interface Compiled {
  readonly binary?: Uint8Array;
  readonly diagnostics: readonly Diagnostic[];
}

const STAGE_OF_SUFFIX: Readonly<Record<string, Stage>> = { vert: "vertex", frag: "fragment", comp: "compute" };
const SUFFIX = /\.(vert|frag|comp|tesc|tese|geom|mesh|task|rgen|rint|rahit|rchit|rmiss|rcall)(\.glsl)?$/i;
/** Lines that only say that there were errors. */
const NOISE = /compilation terminated|compilation errors?\./;

let compiler: Glslang["compileGLSL"] | undefined;
const printed: string[] = [];

/** Compiles GLSL for Vulkan, with a source line for each instruction. */
export async function compileGlsl(work: Work, target: string): Promise<Compiled> {
  const stage = work.stage ?? stageOf(work);
  if (!stage) return refusal("only vertex, fragment and compute shaders are compiled here: open this one's binary");
  compiler ??= await load();
  if (!compiler) return refusal("the GLSL compiler could not be fetched");
  // This glslang stops at SPIR-V 1.5. With no API in view, 1.3 is the oldest that has subgroups.
  const { api, version } = environmentNamed(target);
  const spirvVersion = dotted(Math.min(version, api === "vulkan" ? 0x10500 : 0x10300));
  printed.length = 0;
  try {
    const words = compiler(work.text, stage, true, spirvVersion);
    return { binary: new Uint8Array(words.buffer), diagnostics: printed.flatMap(diagnosticOf) };
  } catch (error) {
    const diagnostics = printed.flatMap(diagnosticOf);
    if (diagnostics.some(({ severity }): boolean => severity === "error")) return { diagnostics };
    // It crashed, and its memory is not to be trusted.
    compiler = undefined;
    return refusal(`the GLSL compiler failed: ${printed.at(-1) || error}`);
  }
}

function refusal(message: string): Compiled {
  return { diagnostics: [{ severity: "error", message }] };
}

function stageOf({ name, text }: Work): Stage | undefined {
  const suffix = SUFFIX.exec(name)?.[1];
  if (suffix) return STAGE_OF_SUFFIX[suffix.toLowerCase()];
  if (/\b(local_size_[xyz]|gl_(Global|Local)Invocation)/.test(text)) return "compute";
  return /\bgl_Position\b/.test(text) ? "vertex" : "fragment";
}

async function load(): Promise<Glslang["compileGLSL"] | undefined> {
  const response = await fetch(wasmAddress).catch((): undefined => undefined);
  if (!response?.ok) return undefined;
  const wasmBinary = await response.arrayBuffer();
  const print = (line: string): void => void printed.push(line);
  return new Promise((resolve, reject): void => {
    Module({
      wasmBinary,
      print,
      printErr: print,
      onAbort: reject,
      onRuntimeInitialized(): void {
        resolve(this.compileGLSL);
      },
    });
  });
}

function diagnosticOf(output: string): Diagnostic | [] {
  const [, severity, line, message] = /^(ERROR|WARNING): (?:\d+:(\d+): )?(?:'' : )?(.*\S)/.exec(output) ?? [];
  if (!message || NOISE.test(message)) return [];
  return { severity: severity === "ERROR" ? "error" : "warning", message, line: Number(line) || undefined };
}
