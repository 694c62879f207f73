import {
  bodyOf,
  Effect,
  type EntryPoint,
  ExecutionMode,
  ExecutionModel,
  effectsOfOp,
  type Func,
  type Instruction,
  type Module,
  Op,
  opName,
  partCount,
  partType,
} from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { Reach } from "../entry-points.js";
import { refuse } from "../refusal.js";

/** What spirv-opt gives too, so that a capture shows where the value came from. */
const TELLTALE: bigint = 0xdeadbeef_deadbeefn;

const STAGES_WITH_BARRIERS: readonly ExecutionModel[] = [
  ExecutionModel.TessellationControl,
  ExecutionModel.GLCompute,
  ExecutionModel.Kernel,
  ExecutionModel.TaskNV,
  ExecutionModel.MeshNV,
  ExecutionModel.TaskEXT,
  ExecutionModel.MeshEXT,
];

/**
 * Takes out what a function's stage forbids: derivatives where there are no quads, and control barriers where SPIR-V
 * had none before 1.3. A result becomes a telltale constant. An HLSL front end leaves these in code that stages share.
 */
export const replaceInvalidOpcodes: ModulePass = modulePass(
  "replace-invalid-opcode",
  (module: Module, context: PassContext): boolean => {
    const reach = new Reach(module);
    const stagesOf = new Map<Func, Stage[]>();
    for (const entry of module.entryPoints) {
      const stage = stageOf(module, entry);
      for (const fn of reach.functions(entry)) if (!stagesOf.get(fn)?.push(stage)) stagesOf.set(fn, [stage]);
    }
    let changed = false;
    for (const [fn, stages] of stagesOf) {
      for (const inst of bodyOf(fn).filter(({ op }): boolean => op === Op.ControlBarrier || isDerivative(op))) {
        const allows = (stage: Stage): boolean => (isDerivative(inst.op) ? stage.hasQuads : stage.hasBarriers);
        const forbidding = stages.find((stage: Stage): boolean => !allows(stage));
        if (forbidding === undefined) continue;
        const fault = `not allowed in a ${forbidding.name} shader`;
        if (stages.some(allows)) refuse(inst, `is ${fault}, but another entry point needs it: inline first`);
        context.warn(`${opName(inst.op)} is ${fault}, so it is removed`);
        if (inst.type === null) inst.remove();
        else inst.replaceWith(telltale(module, inst.type));
        changed = true;
      }
    }
    return changed;
  },
);

interface Stage {
  readonly name: string;
  readonly hasQuads: boolean;
  readonly hasBarriers: boolean;
}

function stageOf({ modes, version }: Module, entry: EntryPoint): Stage {
  const groupsQuads = (mode: Instruction): boolean =>
    mode.op === Op.ExecutionMode &&
    mode.arg0 === entry.function &&
    [ExecutionMode.DerivativeGroupQuadsKHR, ExecutionMode.DerivativeGroupLinearKHR].includes(mode.literal(0));
  return {
    name: enumerantName("ExecutionModel", entry.model),
    hasQuads: entry.model === ExecutionModel.Fragment || modes.some(groupsQuads),
    hasBarriers: version >= 0x10300 || STAGES_WITH_BARRIERS.includes(entry.model),
  };
}

function isDerivative(op: Op): boolean {
  return (effectsOfOp(op) & Effect.Derivative) !== 0;
}

/** The results in question are numbers, vectors, and a sparse sample's pair of those. */
function telltale(module: Module, type: Instruction, depth: number = 0): Instruction {
  const { constants } = module;
  if (type.op === Op.TypeInt || type.op === Op.TypeFloat) return constants.scalar(type, TELLTALE);
  if (depth > 1 || (type.op !== Op.TypeVector && type.op !== Op.TypeStruct)) return constants.zero(type);
  const part = (_: unknown, index: number): Instruction => telltale(module, partType(type, index), depth + 1);
  return constants.composite(type, Array.from({ length: partCount(type) as number }, part));
}
