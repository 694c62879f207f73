import { createHash } from "node:crypto";
import { compile, scratchFile } from "../../conformance/support/programs.js";

const FLAGS: number = 32;
const MODES: number = 6;
const COUNTS: number = 2;

/** Ways in which an engine's shader depends on its switches. `flag(k)` and the like pick one for the `n`th feature. */
const FEATURES: readonly ((n: number, flag: (k: number) => string, mode: string, count: string) => string)[] = [
  (n, flag) => `if (${flag(0)}) {
      vec4 texel = cells[${n % 61}] * s.albedo;
      if (${flag(1)}) texel.rgb = pow(abs(texel.rgb), vec3(2.2));
      s.albedo = mix(s.albedo, texel, clamp(s.gloss * ${n}.5, 0.0, 1.0));
    }`,
  (n, flag) => `if (${flag(0)} && !${flag(1)}) {
      vec3 sum = vec3(0.0);
      for (int i = 0; i < count; i++) {
        vec4 light = cells[i + ${n % 7}];
        float strength = max(dot(s.normal, light.xyz), 0.0);
        if (${flag(2)}) strength *= smoothstep(0.0, ${n}.25, light.w);
        sum += light.xyz * strength;
      }
      s.albedo.rgb += sum * s.gloss;
    }`,
  (n, _, mode) => `switch (${mode}) {
      case 0: break;
      case 1: s.albedo = s.albedo / (abs(s.albedo) + ${n}.5); break;
      case 2: s.albedo = min(s.albedo * cells[${n % 53}], vec4(s.gloss)); s.gloss = fract(s.gloss * ${n}.75); break;
      default: s.normal = normalize(s.normal + cross(s.albedo.xyz, cells[${n % 47}].xyz));
    }`,
  (n, flag) => `float scale = ${flag(0)} ? cells[${n % 43}].x : 1.0;
    vec3 bent = s.normal;
    if (${flag(1)}) bent = reflect(bent, cells[${n % 41}].xyz);
    s.gloss = s.gloss * scale + dot(bent, s.albedo.xyz) * ${n}.125;`,
  (n, flag, _, count) => `if (${flag(0)}) {
      float shadow = 0.0;
      for (int i = 0; i < ${count}; i++) shadow += step(cells[i + ${n % 37}].z, s.gloss);
      if (shadow > 0.${n}) s.albedo.a *= shadow; else s.normal = s.normal.zxy;
    }`,
];

function declarations(): string[] {
  const declare = (kind: string, count: number, first: number, type: string, value: string): string[] =>
    Array.from({ length: count }, (_, i) => `layout(constant_id = ${first + i}) const ${type} ${kind}${i} = ${value};`);
  return [
    "#version 460",
    "layout(local_size_x = 1) in;",
    "layout(binding = 0) buffer Data { int count; vec4 cells[]; };",
    ...declare("FLAG", FLAGS, 0, "bool", "false"),
    ...declare("MODE", MODES, FLAGS, "int", "0"),
    ...declare("COUNT", COUNTS, FLAGS + MODES, "int", "1"),
  ];
}

/** Compiles a compute shader of about 500 KB with 40 specialization constants, and gives the binary's path. */
export function uberShader(features: number = 445): string {
  const functions = Array.from({ length: features }, (_, n): string => {
    const flag = (k: number): string => `FLAG${(n * 7 + k * (1 + (n % 11))) % FLAGS}`;
    const body = FEATURES[n % FEATURES.length]?.(n, flag, `MODE${n % MODES}`, `COUNT${n % COUNTS}`);
    return `void feature${n}(inout Surface s) { ${body} }`;
  });
  const source = [
    ...declarations(),
    "struct Surface { vec4 albedo; vec3 normal; float gloss; };",
    ...functions,
    "void main() { Surface s = Surface(cells[0], cells[1].xyz, cells[1].w);",
    ...functions.map((_, n): string => `feature${n}(s);`),
    "cells[0] = s.albedo; cells[1] = vec4(s.normal, s.gloss); }",
  ];
  return compile(scratchFile("uber.comp", source.join("\n")));
}

const STEPS: readonly ((cell: string, weight: string) => string)[] = [
  (cell, weight) => `a = a * ${weight} + ${cell};`,
  (_, weight) => `b = mix(b, a.wzyx, ${weight});`,
  (_, weight) => `a.xy += sin(b.zw * ${weight});`,
  (cell, weight) => `b = max(b, a * ${cell}.x) - ${weight};`,
];

/** The same size and constants, but each guards plain arithmetic: the least work for spirv-opt, and the most code left. */
export function denseShader(): string {
  const step = (n: number): string => STEPS[n % STEPS.length]?.(`cells[${n % 61}]`, `0.${n + 1}`) ?? "";
  const blocks = Array.from({ length: 295 }, (_, n): string => {
    const number = n % (MODES + COUNTS);
    const test = n % 5 !== 0 ? `FLAG${n % FLAGS}` : number < MODES ? `MODE${number} > 1` : `COUNT${number - MODES} > 4`;
    return `if (${test}) { ${Array.from({ length: 9 }, (_, i): string => step(9 * n + i)).join(" ")} }`;
  });
  const source = [
    ...declarations(),
    "void main() { vec4 a = cells[0], b = cells[1];",
    ...blocks,
    "cells[0] = a + b; }",
  ];
  return compile(scratchFile("dense.comp", source.join("\n")));
}

/** Values for all 40 constants, by id, that depend only on `seed`. */
export function uberValues(seed: number): Record<number, boolean | number> {
  const bytes = createHash("sha512").update(String(seed)).digest();
  const valueFor = (id: number, byte: number): boolean | number =>
    id < FLAGS ? byte < 128 : id < FLAGS + MODES ? byte % 4 : byte % 9;
  return Object.fromEntries(
    Array.from(bytes.subarray(0, FLAGS + MODES + COUNTS), (byte, id) => [id, valueFor(id, byte)]),
  );
}
