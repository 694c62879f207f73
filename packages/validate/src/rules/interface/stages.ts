import { Capability, ExecutionMode, type Instruction, isVariable, Op, opName, StorageClass } from "@spirvana/ir";
import { span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { Stage, stageNames } from "../../model/stages.js";
import { type On, signature, type Validation } from "../../model/validation.js";

const DERIVATIVES: readonly Op[] = [
  ...span(Op.DPdx, Op.FwidthCoarse),
  ...[Op.ImageSampleImplicitLod, Op.ImageSampleDrefImplicitLod, Op.ImageQueryLod],
  ...[Op.ImageSampleProjImplicitLod, Op.ImageSampleProjDrefImplicitLod],
  ...[Op.ImageSparseSampleImplicitLod, Op.ImageSparseSampleDrefImplicitLod],
];
const INTERLOCKS: readonly Op[] = [Op.BeginInvocationInterlockEXT, Op.EndInvocationInterlockEXT];
const INTERPOLATIONS: readonly Op[] = span(Op.GlslInterpolateAtCentroid, Op.GlslInterpolateAtOffset);

/** The instructions that only some stages have. */
const STAGES: readonly (readonly [Stage, readonly Op[]])[] = [
  [Stage.Fragment, [Op.Kill, Op.TerminateInvocation, Op.DemoteToHelperInvocation, Op.IsHelperInvocationEXT]],
  [Stage.Fragment, [...INTERLOCKS, ...INTERPOLATIONS, ...span(Op.ColorAttachmentReadEXT, Op.StencilAttachmentReadEXT)]],
  [Stage.Fragment | Stage.Workgroups, DERIVATIVES],
  [Stage.Geometry, span(Op.EmitVertex, Op.EndStreamPrimitive)],
  [Stage.Task, [Op.EmitMeshTasksEXT]],
  [Stage.Mesh, [Op.SetMeshOutputsEXT]],
  [Stage.Tracers, [Op.TraceRayKHR, Op.TraceRayMotionNV]],
  [Stage.Tracers | Stage.Callable, [Op.ExecuteCallableKHR]],
  [Stage.Intersection, [Op.ReportIntersectionKHR]],
  [Stage.AnyHit, [Op.IgnoreIntersectionKHR, Op.TerminateRayKHR]],
  [Stage.RayGeneration, [Op.ReorderThreadWithHintNV, Op.ReorderThreadWithHitObjectNV]],
  [Stage.RayGeneration, [Op.ReorderThreadWithHintEXT, Op.ReorderThreadWithHitObjectEXT]],
];

/** Which instructions each stage allows, and those of the geometry, fragment and mesh stages. */
export function defineStages(on: On): void {
  const { anything, u32 } = is;
  for (const [allowed, ops] of STAGES) {
    on(ops, (inst, v): void => {
      const others = v.stagesOf(inst) & Stage.All & ~allowed;
      if (others) v.report(inst, "instruction-stage", { found: stageNames(others), allowed: stageNames(allowed) });
    });
  }
  on(DERIVATIVES, (inst, v): void => {
    if (v.stagesOf(inst) & Stage.WithoutDerivatives) v.report(inst, "derivative-group");
  });
  on(INTERLOCKS, (inst, v): void => {
    if (v.stagesOf(inst) & Stage.WithoutInterlock) v.report(inst, "interlock-mode");
  });
  on(span(Op.DPdx, Op.FwidthCoarse), signature(is.lanes(is.f32), []));
  on(INTERPOLATIONS, checkInterpolation);
  on([Op.EmitStreamVertex, Op.EndStreamPrimitive], signature(anything, [is.constant(is.int)]));
  on([Op.SetMeshOutputsEXT], signature(anything, [u32, u32], checkMeshCounts));
  const payload = is.pointer(anything, StorageClass.TaskPayloadWorkgroupEXT);
  on([Op.EmitMeshTasksEXT], signature(anything, [u32, u32, u32, payload], expectVariableAt(3)));
}

/** A check that an operand, if it is there, is a variable itself and not a pointer into one. */
export function expectVariableAt(index: number): (inst: Instruction, v: Validation) => void {
  return (inst, v): void => {
    const operand = inst.optionalArg(index);
    if (operand !== undefined && !isVariable(operand)) v.report(inst, "not-a-variable", { operand });
  };
}

function checkInterpolation(inst: Instruction, v: Validation): void {
  v.need(inst, opName(inst.op), Capability.InterpolationFunction);
  const floats = v.module.extensions.has("SPV_AMD_gpu_shader_half_float") ? is.either(is.f16, is.f32) : is.f32;
  v.expect(inst, inst, is.lanes(floats));
  if (inst.op === Op.GlslInterpolateAtOffset) v.expect(inst, inst.arg1, is.vector(floats, 2));
  if (!v.options.beforeHlslLegalization) v.expect(inst, inst.arg0, is.pointer(is.anything, StorageClass.Input));
}

function checkMeshCounts(inst: Instruction, v: Validation): void {
  // With several entry points, the modes may be another one's.
  const [entry, other] = v.entries;
  if (entry === undefined || other !== undefined || !v.stagesOf(inst)) return;
  v.expectWithin(inst, inst.arg0, 0, entry.modes.get(ExecutionMode.OutputVertices)?.literals[1] ?? Infinity);
  v.expectWithin(inst, inst.arg1, 0, entry.modes.get(ExecutionMode.OutputPrimitivesEXT)?.literals[1] ?? Infinity);
}
