// The export that build/glslang.ts adds.
declare module "@webgpu/glslang/dist/web-devel/glslang.js" {
  export interface Glslang {
    /** Throws if the shader has errors, which it has printed by then. */
    compileGLSL(text: string, stage: string, withLines: boolean, spirvVersion: string): Uint32Array;
  }

  export function Module(options: {
    wasmBinary: ArrayBuffer;
    print(line: string): void;
    printErr(line: string): void;
    onAbort(reason: unknown): void;
    onRuntimeInitialized(this: Glslang): void;
  }): unknown;
}
