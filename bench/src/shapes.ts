import { statSync } from "node:fs";
import { compile, scratchFile } from "../../conformance/support/programs.js";

/** GLSL for the `n`th piece of a shader: a statement of `main`, and any function that it calls. */
type Piece = (n: number) => { readonly statement: string; readonly helper?: string };

/** Ways in which a shader can be large. Each piece depends on the one before, so none can be dropped. */
export const SHAPES = {
  arithmetic: (n) => ({ statement: `color = color.yzwx * ${n}.5 + sin(color) * weight; weight += color.x;` }),
  branches: (n) => ({
    statement: `if (weight > ${n}.0) color += cells[${n % 64}]; else { weight *= color.y; cells[64] = color; }`,
  }),
  loops: (n) => ({
    statement: `for (int i = 0; i < count; i++) { if (weight < ${n}.0) continue; color += cells[i] * weight; }`,
  }),
  memory: (n) => ({ statement: `cells[${n}] += color; color = cells[count + ${n % 7}] * cells[${n >> 1}];` }),
  materials: (n) => ({
    statement: `color = material${n}(Surface(color, weight), cells[${n % 64}]); weight = color.w;`,
    helper: `vec4 material${n}(Surface surface, vec4 light) {
      if (surface.gloss < 0.${n}) return surface.albedo;
      vec4 sum = vec4(0.0);
      for (int i = 0; i < count; i++) sum += pow(max(dot(cells[i].xyz, light.xyz), 0.0), surface.gloss);
      return surface.albedo * ${n}.25 + sum;
    }`,
  }),
} satisfies Record<string, Piece>;

/** Compiles a compute shader of this many pieces, and gives the binary's path. */
function generate(piece: Piece, count: number, glslangFlags: readonly string[] = []): string {
  const pieces = Array.from({ length: count }, (_, n): ReturnType<Piece> => piece(n));
  const source = `#version 460
    layout(local_size_x = 1) in;
    layout(binding = 0) buffer Data { int count; vec4 cells[]; };
    struct Surface { vec4 albedo; float gloss; };
    ${pieces.map(({ helper = "" }): string => helper).join("\n")}
    void main() {
      vec4 color = cells[0];
      float weight = cells[1].x;
      ${pieces.map(({ statement }): string => statement).join("\n")}
      cells[0] = color * weight;
    }`;
  return compile(scratchFile("generated.comp", source), "vulkan1.3", glslangFlags);
}

/** Like `generate`, with as many pieces as make about this many bytes. */
export function generateSized(piece: Piece, bytes: number, glslangFlags: readonly string[] = []): string {
  const [few, more] = [50, 100].map((count): number => statSync(generate(piece, count, glslangFlags)).size);
  const bytesPerPiece = ((more as number) - (few as number)) / 50;
  return generate(piece, Math.ceil(bytes / bytesPerPiece), glslangFlags);
}
