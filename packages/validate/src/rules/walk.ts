import { type Block, type Func, type Instruction, isVariable, type Op, type SourceLocation } from "@spirvana/ir";
import { isDebugOp, recordsOf } from "@spirvana/ir/internal";
import type { Check, On, Validation } from "../model/validation.js";
import { checkDebugInstruction, checkDebugLocation } from "./declarations/debug-info.js";
import { checkDecorations } from "./declarations/decorations.js";
import { defineEnvironments } from "./declarations/environments.js";
import { checkLoopControl, checkMemberNames, defineFunctions } from "./declarations/functions.js";
import { defineTypes } from "./declarations/types.js";
import { defineImageProcessing } from "./images/image-processing.js";
import { defineImageTypes } from "./images/image-types.js";
import { defineImages } from "./images/images.js";
import { defineArithmetic } from "./instructions/arithmetic.js";
import { defineCooperative } from "./instructions/cooperative.js";
import { defineKernels } from "./instructions/kernels.js";
import { defineRayTracing } from "./instructions/ray-tracing.js";
import { defineTensors } from "./instructions/tensors.js";
import { checkBuiltIns } from "./interface/built-ins.js";
import { checkComponents } from "./interface/locations.js";
import { defineStages } from "./interface/stages.js";
import { defineAccessChains } from "./memory/access-chains.js";
import { defineAtomics } from "./memory/atomics.js";
import { defineExplicitLayout } from "./memory/explicit-layout.js";
import { defineMemory } from "./memory/memory.js";
import { definePointers } from "./memory/pointers.js";
import { defineScopes } from "./memory/scopes.js";
import { defineVariables } from "./memory/variables.js";

const SUBJECTS: readonly ((on: On) => void)[] = [
  ...[defineEnvironments, defineTypes, defineVariables, defineExplicitLayout, defineFunctions, defineStages],
  ...[defineMemory, defineAccessChains, definePointers, defineAtomics, defineScopes, defineArithmetic],
  ...[defineImageTypes, defineImages, defineImageProcessing],
  ...[defineKernels, defineRayTracing, defineCooperative, defineTensors],
];

let checks: Map<Op, Check[]> | undefined;

function allChecks(): Map<Op, Check[]> {
  const table = new Map<Op, Check[]>();
  const on: On = (ops, check): void => {
    for (const op of ops) table.set(op, [...(table.get(op) ?? []), check]);
  };
  for (const define of SUBJECTS) define(on);
  return table;
}

/** Gives each instruction to the checks of its opcode, and to those of what hangs on it. */
export class Walk {
  private readonly v: Validation;
  private readonly checks: ReadonlyMap<Op, readonly Check[]>;
  private location: SourceLocation | null = null;

  constructor(v: Validation) {
    checks ??= allChecks();
    this.v = v;
    this.checks = checks;
  }

  globals(): void {
    const { v } = this;
    const { imports, modes, sources, globals } = v.module;
    for (const section of [imports, modes, sources]) for (const inst of section) this.visit(inst);
    for (let i = 0; i < globals.length; i++) {
      const inst = globals[i] as Instruction;
      this.visit(inst);
      if (isDebugOp(inst.op)) checkDebugInstruction(inst, null, v);
      else if (v.isVulkan && inst.type !== null && (inst.decorations.length !== 0 || isVariable(inst)))
        checkBuiltIns(inst, v);
    }
  }

  function({ definition, parameters, blocks }: Func): void {
    this.visit(definition);
    for (let i = 0; i < parameters.length; i++) this.visit(parameters[i] as Instruction);
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i] as Block;
      this.visit(block.label);
      if (block.continueTarget !== null) checkLoopControl(block, this.v);
      for (let inst = block.first; inst !== null; inst = inst.next) this.visit(inst);
    }
  }

  private visit(inst: Instruction): void {
    const { v } = this;
    const own = this.checks.get(inst.op);
    if (own !== undefined) for (let i = 0; i < own.length; i++) (own[i] as Check)(inst, v);
    if (inst.decorations.length !== 0) {
      checkDecorations(inst, v);
      if (v.isVulkan) checkComponents(inst, v);
      if (v.isVulkan && inst.block !== null && isVariable(inst)) checkBuiltIns(inst, v);
    }
    if (inst.names !== null) checkMemberNames(inst, v);
    if (inst.records !== null) for (const record of recordsOf(inst)) checkDebugInstruction(record, inst, v);
    if (inst.location !== this.location) {
      this.location = inst.location;
      if (inst.location !== null) checkDebugLocation(inst.location, v);
    }
  }
}
