import {
  type Annotation,
  Decoration,
  type Instruction,
  isArrayType,
  laneCount,
  type Module,
  nameOf,
  Op,
  partCount,
  SpirvError,
  scalarOf,
  WHOLE,
} from "@spirvana/ir";
import { OptionError } from "../../runner/options.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { refuse } from "../refusal.js";
import {
  type Extent,
  matrixExtent,
  PACKING_RULES,
  type PackingRule,
  repeated,
  roundUp,
  vectorExtent,
} from "./rules.js";

/**
 * Lays out the struct of a given name by a rule, given as `NAME:RULE`.
 *
 * Offsets alone would overlap or break the rule, so the strides and structs inside it are laid out too. Types change in
 * place, and the module is refused if that would move anything outside the struct.
 */
export function packStruct(value: string): ModulePass {
  const [, name, ruleName = ""] = /^(.+):(.*)$/s.exec(value) ?? [];
  const rule = PACKING_RULES.get(ruleName);
  if (name === undefined || rule === undefined) {
    const rules = [...PACKING_RULES.keys()].join(", ");
    throw new OptionError(`expected a struct and a rule as NAME:RULE, but found ${value}; the rules are ${rules}`);
  }
  return modulePass("struct-packing", (module: Module, context: PassContext): boolean => {
    const named = module.globals.filter((inst) => inst.op === Op.TypeStruct && !inst.removed && nameOf(inst) === name);
    if (named.length === 0) throw new SpirvError("invalid", `no struct is named ${JSON.stringify(name)}`);
    // A front end declares a struct once more, without offsets, for its local variables.
    const roots = named.filter(isLaidOut);
    if (roots.length === 0) context.warn(`the struct ${JSON.stringify(name)} has no offsets, so it is left as it is`);
    return new Packer(module, rule, roots).run();
  });
}

function isLaidOut({ decorations }: Instruction): boolean {
  return decorations.some(({ kind }): boolean => kind === Decoration.Offset || kind === Decoration.ArrayStride);
}

function isAggregate(type: Instruction): boolean {
  return type.op === Op.TypeStruct || isArrayType(type);
}

class Packer {
  private readonly module: Module;
  private readonly rule: PackingRule;
  private readonly roots: readonly Instruction[];
  /** The named structs, and the arrays and structs that they hold. */
  private readonly inside: Set<Instruction>;
  private readonly structs = new Map<Instruction, Extent>();
  private readonly strides = new Map<Instruction, number>();
  /** The types whose layout changed, and whether something in each moved up. */
  private readonly changes = new Map<Instruction, boolean>();

  constructor(module: Module, rule: PackingRule, roots: readonly Instruction[]) {
    this.module = module;
    this.rule = rule;
    this.roots = roots;
    this.inside = new Set(roots);
    for (const type of this.inside) for (const part of type.args().filter(isAggregate)) this.inside.add(part);
  }

  run(): boolean {
    // Each type is declared after those that it holds.
    const types = this.module.globals.filter((type: Instruction): boolean => this.inside.has(type));
    for (const type of types) if (type.op === Op.TypeStruct) this.layOut(type);
    for (const type of types) this.checkHolders(type);
    return this.changes.size !== 0;
  }

  private layOut(struct: Instruction): void {
    const { rule } = this;
    const offsets = new Map<number, number>();
    const matrixStrides = new Map<number, number>();
    let alignment = rule.aggregateAlignment;
    let end = 0;
    for (let member = 0; member < struct.argCount; member++) {
      const extent = this.memberExtent(struct, member, matrixStrides);
      const offset = roundUp(end, extent.alignment);
      offsets.set(member, offset);
      alignment = Math.max(alignment, extent.alignment);
      end = offset + extent.size;
    }
    this.assign(struct, Decoration.Offset, offsets);
    this.assign(struct, Decoration.MatrixStride, matrixStrides);
    this.structs.set(struct, { alignment, size: rule.alignsWholes ? roundUp(end, alignment) : end });
  }

  private memberExtent(struct: Instruction, member: number, matrixStrides: Map<number, number>): Extent {
    const { rule } = this;
    const arrays: Instruction[] = [];
    let type = struct.arg(member);
    for (; isArrayType(type); type = type.arg0) arrays.push(type);
    let extent = this.structs.get(type);
    if (type.op === Op.TypeMatrix) {
      const matrix = matrixExtent(rule, type, struct, member);
      matrixStrides.set(member, matrix.stride);
      extent = matrix;
    }
    extent ??= vectorExtent(rule, scalarOf(type), laneCount(type));
    for (const array of arrays.reverse()) {
      const whole = repeated(rule, extent, partCount(array) ?? Infinity);
      if ((this.strides.get(array) ?? whole.stride) !== whole.stride) refuse(array, "would need two strides");
      this.strides.set(array, whole.stride);
      this.assign(array, Decoration.ArrayStride, new Map([[WHOLE, whole.stride]]));
      extent = whole;
    }
    return extent;
  }

  /** Gives new values, by member, to the decorations of one kind that a type has. */
  private assign(type: Instruction, kind: Decoration, values: ReadonlyMap<number, number>): void {
    type.decorations = type.decorations.map((old: Annotation): Annotation => {
      const value = old.kind === kind ? values.get(old.member) : undefined;
      if (value === undefined || value === old.literals[0]) return old;
      if (!(value <= 0xffffffff)) refuse(type, "cannot be packed: an array in it is too long or has no fixed length");
      this.changes.set(type, this.changes.get(type) === true || value > (old.literals[0] as number));
      return { ...old, literals: [value] };
    });
  }

  /** A named struct may shrink within what holds it. Nothing else may change where it is held from outside. */
  private checkHolders(type: Instruction): void {
    const changed = [type, ...type.args()].filter((part: Instruction): boolean => this.changes.has(part));
    if (changed.length === 0) return;
    const hasGrown = changed.some((part: Instruction): boolean => this.changes.get(part) === true);
    this.changes.set(type, hasGrown);
    if (this.roots.includes(type) && !hasGrown) return;
    const holder = type.users().find((user): boolean => isAggregate(user) && isLaidOut(user) && !this.inside.has(user));
    if (holder !== undefined) refuse(holder, `also holds %${type.id}, so packing that would break its layout`);
  }
}
