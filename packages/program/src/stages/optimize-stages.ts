import { Capability, Decoration, ExecutionModel, StorageClass, withGrammar } from "@spirvana/ir";
import { isPlainData } from "@spirvana/ir/internal";
import type { OptimizeOptions, Specialization } from "@spirvana/passes";
import { type NamedBinary, ProgramError } from "../inputs.js";
import { phasesOf } from "../phases.js";
import { keysOf, partition } from "../spec-constants.js";
import { passOnConstants, writtenLanes } from "./constant-outputs.js";
import { outputHistories, passOnDuplicates } from "./duplicate-outputs.js";
import { mismatches } from "./match.js";
import { type Boundary, boundariesOf, Stage } from "./stage.js";
import { removeUnreadOutputs } from "./unread-outputs.js";
import { isMarked, type Slot, type Varying } from "./varyings.js";

/** A stage that is valid only beside the others that it was optimized with. */
export interface OptimizedStage extends NamedBinary {
  readonly warnings: string[];
}

/**
 * Optimizes the stages of one graphics pipeline together, and gives them back in the order given. Constant and
 * duplicate outputs are passed on from the front, then outputs that nothing reads are removed from the back. No
 * location moves.
 *
 * It throws a `ProgramError` if the modules are not the stages of a pipeline, or if an input has no output that fits.
 */
export function optimizeStages(inputs: readonly NamedBinary[], options: OptimizeOptions = {}): OptimizedStage[] {
  return withGrammar(options.grammar, (): OptimizedStage[] => {
    const { first, again, last } = phasesOf(options.flags);
    const later = { ...options, specialize: undefined, flags: again };
    const stages = inputs.map((input): Stage => new Stage(input, options));
    const boundaries = boundariesOf(stages);
    const isChecked = boundaries.map((boundary): boolean => requireMatch(boundary));
    const shares = sharesOf(options.specialize, stages);
    for (const [index, stage] of stages.entries()) stage.run({ ...options, flags: first, specialize: shares?.[index] });
    // Specializing may have given an array its length.
    const open = boundaries.filter((boundary, index): boolean => isChecked[index] || requireMatch(boundary));
    for (const [producer, consumer] of boundaries.filter((boundary): boolean => !open.includes(boundary))) {
      producer.warnings.add(`its outputs all stay, as it is not known how they meet the inputs of ${consumer.name}`);
    }
    for (const boundary of open) if (passOn(boundary, options)) boundary[1].runOnEdits(later);
    for (const boundary of open.toReversed()) removeUnread(boundary, later);
    if (last.length !== 0) for (const stage of stages) stage.run({ ...later, flags: last });
    return stages.map(({ name, binary, warnings }): OptimizedStage => ({ name, binary, warnings: [...warnings] }));
  });
}

/** Each stage gets the values of its own constants. One that no stage has goes to the first, which warns of it. */
function sharesOf(values: Specialization | undefined, stages: readonly Stage[]): Specialization[] | undefined {
  if (values === undefined) return undefined;
  const keys = stages.map(({ module }): string[] => keysOf(module));
  const [, unknown] = partition(values, keys.flat());
  return keys.map((own, index): Specialization => ({ ...partition(values, own)[0], ...(index === 0 && unknown) }));
}

type Sides = readonly [outputs: Varying[], inputs: Varying[]];

/** Undefined where a length is not fixed, or where inputs pass through a geometry stage unseen. */
function sidesOf([producer, consumer]: Boundary): Sides | undefined {
  const passesThrough = ({ module }: Stage): boolean => module.capabilities.has(Capability.GeometryShaderPassthroughNV);
  if (passesThrough(producer) || passesThrough(consumer)) return undefined;
  const outputs = producer.varyings(StorageClass.Output);
  const inputs = consumer.varyings(StorageClass.Input);
  return outputs && inputs && [outputs, inputs];
}

/** Throws if the two sides do not match, and says whether that could be told. */
function requireMatch(boundary: Boundary): boolean {
  const sides = sidesOf(boundary);
  const problems = sides ? mismatches(boundary, ...sides) : [];
  if (problems.length !== 0) throw new ProgramError(problems);
  return sides !== undefined;
}

/** It repeats, as the code that goes may be all that read another output back. */
function removeUnread(boundary: Boundary, options: OptimizeOptions): void {
  const [producer] = boundary;
  const keepsDeclarations = options.preserveInterface === true;
  while (removeUnreadOutputs(producer, ...(sidesOf(boundary) as Sides), keepsDeclarations))
    producer.runOnEdits(options);
}

function passOn(boundary: Boundary, { float }: OptimizeOptions): boolean {
  const [producer, { module, entry }] = boundary;
  // An invariant output must be computed alike in every pipeline that has this stage, whatever comes before it.
  if (entry.interface.some((variable): boolean => isMarked(variable, Decoration.Invariant))) return false;
  const [outputs, inputs] = sidesOf(boundary) as Sides;
  const mayPass = ({ decorations, type }: Slot, isFiniteNumber: boolean): boolean => {
    // Reading a per-sample input is what makes the stage run for each sample.
    if (decorations.has(Decoration.Sample) || !isPlainData(module, type)) return false;
    const isInterpolated =
      entry.model === ExecutionModel.Fragment && !UNINTERPOLATED.some((kind): boolean => decorations.has(kind));
    // Interpolation may round a constant, and may turn an infinity into NaN.
    return !isInterpolated || (isFiniteNumber && float !== "exact");
  };
  const written = writtenLanes(producer.module, outputs);
  const hadConstants = inputs.filter((input): boolean => passOnConstants(module, input, written, mayPass)).length !== 0;
  return passOnDuplicates(inputs, outputHistories(producer.module, outputs)) || hadConstants;
}

const UNINTERPOLATED: readonly Decoration[] = [Decoration.Flat, Decoration.PerVertexKHR, Decoration.PerPrimitiveEXT];
