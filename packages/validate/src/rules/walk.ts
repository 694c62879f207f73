import {
  type Block,
  type Func,
  type Instruction,
  isDebugOp,
  type Op,
  recordsOf,
  type SourceLocation,
} from "@spirvana/ir";
import type { Check, On, Validation } from "../model/validation.js";
import { defineAccessChains } from "./access-chains.js";
import { defineArithmetic } from "./arithmetic.js";
import { defineAtomics } from "./atomics.js";
import { checkBuiltIns } from "./built-ins.js";
import { defineCooperative } from "./cooperative.js";
import { checkDebugInstruction, checkDebugLocation } from "./debug-info.js";
import { checkDecorations } from "./decorations.js";
import { defineEnvironments } from "./environments.js";
import { defineExplicitLayout } from "./explicit-layout.js";
import { checkLoopControl, checkMemberNames, defineFunctions } from "./functions.js";
import { defineImageProcessing } from "./image-processing.js";
import { defineImageTypes } from "./image-types.js";
import { defineImages } from "./images.js";
import { defineKernels } from "./kernels.js";
import { checkComponents } from "./locations.js";
import { defineMemory } from "./memory.js";
import { definePointers } from "./pointers.js";
import { defineRayTracing } from "./ray-tracing.js";
import { defineScopes } from "./scopes.js";
import { defineStages } from "./stages.js";
import { defineTensors } from "./tensors.js";
import { defineTypes } from "./types.js";
import { defineVariables } from "./variables.js";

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
      else if (v.isVulkan && inst.type !== null) checkBuiltIns(inst, v);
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
    }
    if (inst.names !== null) checkMemberNames(inst, v);
    if (inst.records !== null) for (const record of recordsOf(inst)) checkDebugInstruction(record, inst, v);
    if (inst.location !== this.location) {
      this.location = inst.location;
      if (inst.location !== null) checkDebugLocation(inst.location, v);
    }
  }
}
