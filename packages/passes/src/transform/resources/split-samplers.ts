import {
  builderBefore,
  Decoration,
  decorate,
  type Func,
  hasDecoration,
  type Instruction,
  instructionsOf,
  isArrayType,
  type Module,
  Op,
} from "@spirvana/ir";
import { settleGlobals } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { updateSignature } from "../../shared/functions.js";
import { nameAfter } from "../annotations.js";
import { replaceInInterfaces } from "../entry-points.js";
import { refuse } from "../refusal.js";

type Halves = readonly [image: Instruction, sampler: Instruction];

/**
 * Replaces each variable and parameter that holds combined image samplers by one for the images and one for the
 * samplers, both with its set and binding.
 *
 * Every pointer and value derived from one is split alike, and the two halves are joined by an `OpSampledImage` just
 * before each instruction that samples. A sampler is loaded even for a fetch, so that the bindings which
 * `resolveBindingConflicts` then hands out do not depend on how an image is read. One walk over each function, in which definitions precede their uses.
 */
export const splitCombinedSamplers: ModulePass = modulePass("split-combined-image-sampler", (module: Module): boolean =>
  new SamplerSplitter(module).run(),
);

class SamplerSplitter {
  private readonly module: Module;
  /** The sampled image types, with the arrays of and pointers to them. */
  private readonly combinedTypes = new Set<Instruction | null>();
  private readonly halves = new Map<Instruction, Halves>();

  constructor(module: Module) {
    this.module = module;
    for (const type of module.globals) {
      const wraps = (isArrayType(type) || type.op === Op.TypePointer) && this.combinedTypes.has(type.arg0);
      if (!type.removed && (type.op === Op.TypeSampledImage || wraps)) this.combinedTypes.add(type);
    }
  }

  run(): boolean {
    const { module, halves } = this;
    for (const variable of module.globals.filter((inst): boolean => inst.op === Op.Variable && this.isCombined(inst))) {
      for (const half of this.declare(variable)) module.addGlobal(half);
    }
    for (const fn of module.functions) this.splitParameters(fn);
    if (halves.size === 0) return false;
    for (const fn of module.functions) {
      for (const block of fn.blocks) for (const inst of block.instructions()) this.visit(inst);
    }
    replaceInInterfaces(module, halves);
    this.removeLeftovers();
    settleGlobals(module);
    return true;
  }

  private isCombined(value: Instruction): boolean {
    return !value.removed && this.combinedTypes.has(value.type);
  }

  private splitType(type: Instruction): Halves {
    const { module } = this;
    const layers: Instruction[] = [];
    let inner = type;
    for (; inner.op !== Op.TypeSampledImage; inner = inner.arg0) layers.unshift(inner);
    const wrap = (held: Instruction, layer: Instruction): Instruction =>
      module.intern(layer.op, null, [held, ...layer.args().slice(1)], layer.literals);
    return [layers.reduce(wrap, inner.arg0), layers.reduce(wrap, module.intern(Op.TypeSampler, null, [], []))];
  }

  /** Makes the two halves of an instruction, in no block yet. */
  private declare(inst: Instruction): Halves {
    const types = this.splitType(inst.valueType);
    const make = (side: 0 | 1, suffix: string): Instruction => {
      const args = inst.args().map((arg: Instruction): Instruction => this.halves.get(arg)?.[side] ?? arg);
      const half = this.module.copy(inst, args);
      half.type = types[side];
      nameAfter(half, inst, suffix);
      return half;
    };
    const halves: Halves = [make(0, "_image"), make(1, "_sampler")];
    this.halves.set(inst, halves);
    return halves;
  }

  private splitParameters(fn: Func): void {
    const { parameters } = fn;
    if (!parameters.some((parameter: Instruction): boolean => this.isCombined(parameter))) return;
    fn.parameters = parameters.flatMap((parameter: Instruction): readonly Instruction[] =>
      this.isCombined(parameter) ? this.declare(parameter) : [parameter],
    );
    updateSignature(fn);
  }

  private visit(inst: Instruction): void {
    if (inst.op === Op.FunctionCall) {
      const args = inst.args().slice(1);
      inst.setArgs([inst.arg0, ...args.flatMap((arg: Instruction): readonly Instruction[] => this.passed(arg))]);
      return;
    }
    const isLocal = inst.op === Op.Variable && this.isCombined(inst);
    if (!isLocal && !inst.someArg((value): boolean => this.halves.has(value))) return;
    switch (inst.op) {
      case Op.Variable:
      case Op.Load:
      case Op.AccessChain:
      case Op.InBoundsAccessChain:
      case Op.CopyObject:
      case Op.CompositeExtract:
        for (const half of this.declare(inst)) inst.block?.insert(half, inst);
        break;
      case Op.Store:
        if (this.halves.has(inst.arg0)) this.splitStore(inst);
        else this.join(inst);
        break;
      case Op.Image:
        if (hasDecoration(inst, Decoration.NonUniform)) decorate(this.passed(inst.arg0)[0], Decoration.NonUniform);
        inst.replaceWith(this.passed(inst.arg0)[0]);
        break;
      default:
        this.join(inst);
    }
  }

  /** What stands for a value that is handed to a function or stored. */
  private passed(value: Instruction): readonly [Instruction, ...Instruction[]] {
    if (!this.isCombined(value)) return [value];
    if (value.op === Op.SampledImage) return [value.arg0, value.arg1];
    return this.halves.get(value) ?? refuse(value, "is a combined image sampler that comes from no variable");
  }

  private splitStore(store: Instruction): void {
    const values = this.passed(store.arg1);
    this.passed(store.arg0).forEach((pointer: Instruction, side: number): void => {
      builderBefore(store).emit(Op.Store, [pointer, values[side] as Instruction], store.literals);
    });
    store.remove();
  }

  private join(user: Instruction): void {
    for (const use of user.operands()) {
      const { value } = use;
      const halves = this.halves.get(value);
      if (!halves) continue;
      if (value.valueType.op !== Op.TypeSampledImage || user.op === Op.Phi) {
        refuse(user, "uses a combined image sampler in a way that cannot be split");
      }
      const joined = builderBefore(user).emitAs(value.valueType, Op.SampledImage, halves);
      joined.decorations = value.decorations;
      use.set(joined);
    }
  }

  private removeLeftovers(): void {
    for (const [whole, halves] of [...this.halves].reverse()) {
      // Only a phi, on an edge from a later block, can have been passed over.
      if (whole.firstUser) refuse(whole.firstUser, "uses a combined image sampler in a way that cannot be split");
      // Debug information goes on with the image.
      whole.replacement = halves[0];
      whole.remove();
    }
    // A translator that lacks combined samplers may refuse their pointer types too.
    const resultTypes = new Set(instructionsOf(this.module).map((inst: Instruction): Instruction | null => inst.type));
    for (const type of [...this.module.globals].reverse()) {
      const isCandidate = this.combinedTypes.has(type) || type.op === Op.TypeFunction;
      if (isCandidate && !type.isUsed && !resultTypes.has(type)) type.remove();
    }
  }
}
