import { BuiltIn, constantIndex, ExecutionMode, FPFastMathMode, type Instruction, Op } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { builtInOf, isConstantInstruction, isPowerOfTwo, span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type Entry, INTERLOCK_MODES, isMode, Stage, stageNames } from "../../model/stages.js";
import type { Validation } from "../../model/validation.js";
import { checkFastMath } from "../declarations/decorations.js";

const SPACINGS: readonly ExecutionMode[] = span(ExecutionMode.SpacingEqual, ExecutionMode.SpacingFractionalOdd);
const WINDINGS: readonly ExecutionMode[] = [ExecutionMode.VertexOrderCw, ExecutionMode.VertexOrderCcw];
const ORIGINS: readonly ExecutionMode[] = [ExecutionMode.OriginUpperLeft, ExecutionMode.OriginLowerLeft];
const DEPTHS: readonly ExecutionMode[] = span(ExecutionMode.DepthGreater, ExecutionMode.DepthUnchanged);
const FRONT_STENCILS: readonly ExecutionMode[] = span(
  ExecutionMode.StencilRefUnchangedFrontAMD,
  ExecutionMode.StencilRefLessFrontAMD,
);
const BACK_STENCILS: readonly ExecutionMode[] = span(
  ExecutionMode.StencilRefUnchangedBackAMD,
  ExecutionMode.StencilRefLessBackAMD,
);
const LOCAL_SIZES: readonly ExecutionMode[] = [ExecutionMode.LocalSize, ExecutionMode.LocalSizeId];

/** The stages that each mode is for. One that is not listed is for any. */
const STAGES: ReadonlyMap<ExecutionMode, Stage> = new Map(
  (
    [
      [
        Stage.Geometry,
        [
          ExecutionMode.Invocations,
          ExecutionMode.InputPoints,
          ExecutionMode.InputLines,
          ExecutionMode.InputLinesAdjacency,
          ExecutionMode.InputTrianglesAdjacency,
        ],
      ],
      [Stage.Geometry, [ExecutionMode.OutputLineStrip, ExecutionMode.OutputTriangleStrip]],
      [
        Stage.Tessellation,
        [...SPACINGS, ...WINDINGS, ExecutionMode.PointMode, ExecutionMode.Quads, ExecutionMode.Isolines],
      ],
      [Stage.Geometry | Stage.Tessellation, [ExecutionMode.Triangles]],
      [Stage.Geometry | Stage.Tessellation | Stage.Meshes, [ExecutionMode.OutputVertices]],
      [Stage.Geometry | Stage.Meshes, [ExecutionMode.OutputPoints]],
      [
        Stage.Meshes,
        [ExecutionMode.OutputLinesEXT, ExecutionMode.OutputTrianglesEXT, ExecutionMode.OutputPrimitivesEXT],
      ],
      [Stage.Fragment, [...ORIGINS, ...DEPTHS, ...INTERLOCK_MODES, ...FRONT_STENCILS, ...BACK_STENCILS]],
      [
        Stage.Fragment,
        [
          ExecutionMode.PixelCenterInteger,
          ExecutionMode.EarlyFragmentTests,
          ExecutionMode.DepthReplacing,
          ExecutionMode.StencilRefReplacingEXT,
          ExecutionMode.EarlyAndLateFragmentTestsAMD,
        ],
      ],
      [
        Stage.Fragment,
        span(ExecutionMode.NonCoherentColorAttachmentReadEXT, ExecutionMode.NonCoherentStencilAttachmentReadEXT),
      ],
      [
        Stage.Fragment,
        [
          ExecutionMode.PostDepthCoverage,
          ExecutionMode.RequireFullQuadsKHR,
          ExecutionMode.NonCoherentTileAttachmentReadQCOM,
        ],
      ],
      [Stage.Fragment | Stage.Workgroups, [ExecutionMode.QuadDerivativesKHR]],
      [Stage.Workgroups | Stage.Kernel, LOCAL_SIZES],
      [Stage.Compute, [ExecutionMode.TileShadingRateQCOM]],
      [
        Stage.Kernel,
        [
          ExecutionMode.LocalSizeHint,
          ExecutionMode.LocalSizeHintId,
          ExecutionMode.VecTypeHint,
          ExecutionMode.ContractionOff,
        ],
      ],
    ] satisfies [Stage, readonly ExecutionMode[]][]
  ).flatMap(([stages, modes]): [ExecutionMode, Stage][] => modes.map((mode): [ExecutionMode, Stage] => [mode, stages])),
);

/** Sets of modes of which a stage has at most one, or exactly one. */
const CHOICES: readonly (readonly [Stage, isRequired: boolean, readonly ExecutionMode[]])[] = [
  [Stage.Fragment, true, ORIGINS],
  [Stage.Fragment, false, DEPTHS],
  [Stage.Fragment, false, INTERLOCK_MODES],
  [Stage.Fragment, false, FRONT_STENCILS],
  [Stage.Fragment, false, BACK_STENCILS],
  [Stage.Tessellation, false, SPACINGS],
  [Stage.Tessellation, false, WINDINGS],
  [Stage.Tessellation, false, [ExecutionMode.Triangles, ExecutionMode.Quads, ExecutionMode.Isolines]],
  [Stage.Geometry, true, span(ExecutionMode.InputPoints, ExecutionMode.InputTrianglesAdjacency)],
  [
    Stage.Geometry,
    true,
    [ExecutionMode.OutputPoints, ExecutionMode.OutputLineStrip, ExecutionMode.OutputTriangleStrip],
  ],
  [Stage.Mesh, true, [ExecutionMode.OutputPoints, ExecutionMode.OutputLinesEXT, ExecutionMode.OutputTrianglesEXT]],
  [Stage.Mesh, true, [ExecutionMode.OutputVertices]],
  [Stage.Mesh, true, [ExecutionMode.OutputPrimitivesEXT]],
  [Stage.Compute, false, [ExecutionMode.TileShadingRateQCOM, ...LOCAL_SIZES]],
  [Stage.All, false, [ExecutionMode.FPFastMathDefault, ExecutionMode.ContractionOff]],
  [Stage.All, false, [ExecutionMode.FPFastMathDefault, ExecutionMode.SignedZeroInfNanPreserve]],
];

/** These are given once for each float type or width. */
const PER_TYPE: readonly ExecutionMode[] = [
  ...span(ExecutionMode.DenormPreserve, ExecutionMode.RoundingModeRTZ),
  ExecutionMode.FPFastMathDefault,
];

const FAST_MATH_FLAGS: number =
  FPFastMathMode.NotNaN |
  FPFastMathMode.NotInf |
  FPFastMathMode.NSZ |
  FPFastMathMode.AllowRecip |
  FPFastMathMode.Fast |
  FPFastMathMode.AllowContract |
  FPFastMathMode.AllowReassoc |
  FPFastMathMode.AllowTransform;

const modeName = (mode: ExecutionMode): string => enumerantName("ExecutionMode", mode);

/** Execution modes: each by itself, and those of each entry point together. */
export function checkModes(v: Validation): void {
  const seen = new Set<string>();
  for (const inst of v.module.modes) {
    if (!isMode(inst)) continue;
    checkMode(inst, v);
    const mode = inst.literal(0);
    const isPerType = PER_TYPE.includes(mode) || modeName(mode).endsWith("INTEL");
    const key = `${inst.arg0.id} ${mode} ${isPerType ? (inst.optionalArg(1)?.id ?? inst.literals[1]) : ""}`;
    if (seen.has(key)) v.report(inst, "repeated-mode", { mode: modeName(mode) });
    seen.add(key);
  }
  const builtIn = v.module.globals.find(
    (inst): boolean => inst.decorations.length !== 0 && builtInOf(inst) === BuiltIn.WorkgroupSize,
  );
  for (const entry of v.entries) {
    checkChoices(entry, v);
    if (entry.stage & (Stage.Workgroups | Stage.Kernel)) checkWorkgroupSize(entry, builtIn, v);
  }
}

function checkMode(inst: Instruction, v: Validation): void {
  const mode = inst.literal(0);
  if (inst.argCount > 1 !== (inst.op === Op.ExecutionModeId)) v.report(inst, "mode-spelling", { mode: modeName(mode) });
  if (mode === ExecutionMode.FPFastMathDefault) checkFastMathDefault(inst, v);
  else if (mode === ExecutionMode.LocalSizeId)
    for (const size of inst.args().slice(1)) v.expect(inst, size, is.constant(is.int));
  if (!v.isVulkan) return;
  if (mode === ExecutionMode.TileShadingRateQCOM && !inst.literals.slice(1, 3).every(isPowerOfTwo))
    v.report(inst, "tile-rate");
  const vuid = {
    [ExecutionMode.OriginLowerLeft]: "OriginLowerLeft-04653",
    [ExecutionMode.PixelCenterInteger]: "PixelCenterInteger-04654",
  }[mode];
  const isEarly = mode === ExecutionMode.LocalSizeId && v.environment.release < 13 && !v.options.allowLocalSizeId;
  if (vuid !== undefined || isEarly) {
    v.report(inst, "environment-mode", { mode: modeName(mode), env: v.environment.name, vuid: vuid ?? "" });
  }
}

function checkFastMathDefault(inst: Instruction, v: Validation): void {
  v.expectType(inst, inst.arg1, is.float);
  const mask = constantIndex(inst.arg(2));

  if (mask === undefined || mask & ~FAST_MATH_FLAGS) v.report(inst, "fast-math-mask", { mask: inst.arg(2) });
  else if (mask & FPFastMathMode.Fast) v.report(inst, "fast-math-default", { what: "Fast" });
  else checkFastMath(inst, mask, v);
}

function checkChoices({ stage, modes, function: fn }: Entry, v: Validation): void {
  for (const [mode, inst] of modes) {
    const allowed = STAGES.get(mode) ?? Stage.All;
    if (stage & ~allowed) {
      v.report(inst, "stage", {
        what: modeName(mode),
        found: stageNames(stage),
        allowed: stageNames(allowed),
        vuid: "",
      });
    }
    const isCount = mode === ExecutionMode.OutputVertices || mode === ExecutionMode.OutputPrimitivesEXT;
    if (isCount && v.isVulkan && stage === Stage.Mesh && inst.literal(1) === 0) {
      v.report(inst, "empty-mesh", {
        mode: modeName(mode),
        vuid: `MeshEXT-0733${mode === ExecutionMode.OutputVertices ? 0 : 1}`,
      });
    }
  }
  for (const [stages, isRequired, choices] of CHOICES) {
    if (!(stage & stages)) continue;
    const given = choices.filter((mode): boolean => modes.has(mode));
    if (given.length > 1) v.report(fn, "conflicting-modes", { modes: given.map(modeName) });
    else if (given.length === 0 && isRequired) v.report(fn, "missing-mode", { modes: choices.map(modeName), vuid: "" });
  }
}

/** The three sizes that a mode or a constant gives. Those that are specialized are `undefined`. */
function sizesOf(inst: Instruction): (number | undefined)[] {
  if (inst.op === Op.ExecutionMode) return inst.literals.slice(1);
  return isMode(inst) || isConstantInstruction(inst) ? inst.args().slice(-3).map(constantIndex) : [];
}

function checkWorkgroupSize(
  { stage, modes, function: fn }: Entry,
  builtIn: Instruction | undefined,
  v: Validation,
): void {
  // The built-in overrides the modes.
  const source = builtIn ?? modes.get(ExecutionMode.LocalSizeId) ?? modes.get(ExecutionMode.LocalSize);
  if (source === undefined) {
    const isNeeded = v.isVulkan && stage & Stage.Workgroups && !modes.has(ExecutionMode.TileShadingRateQCOM);
    if (isNeeded) v.report(fn, "missing-mode", { modes: LOCAL_SIZES.map(modeName), vuid: "None-10685" });
    return;
  }
  const sizes = sizesOf(source);
  const [x, y, z] = sizes;
  if (sizes.includes(0)) v.report(source, "empty-workgroup");
  if (x === undefined || y === undefined || z === undefined) return;
  if (modes.has(ExecutionMode.DerivativeGroupQuadsKHR) && (x % 2 !== 0 || y % 2 !== 0)) {
    v.report(source, "derivative-quads", { x, y });
  }
  if (modes.has(ExecutionMode.DerivativeGroupLinearKHR) && (x * y * z) % 4 !== 0) {
    v.report(source, "derivative-linear", { size: x * y * z });
  }
}
