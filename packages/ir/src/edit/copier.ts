import { Op } from "../grammar/generated/enums.js";
import type { Annotation } from "../module/annotations.js";
import type { SourceLocation } from "../module/debug.js";
import type { Func } from "../module/function.js";
import { Instruction, surviving } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { Module } from "../module/module.js";

/** Copies one module's parts into another, with each id raised by the same offset. */
export class Copier {
  private readonly source: Module;
  private readonly target: Module;
  private readonly offset: number;
  private readonly defersConstants: boolean;
  /** By the original's id. One that is needed before it is copied is blank until then. */
  private readonly copies: (Instruction | undefined)[];
  private readonly args: Instruction[] = NONE.slice();
  private readonly locations = new Map<SourceLocation, SourceLocation>();

  /** With `defersConstants`, a constant that has no name or decoration is copied only once something needs it. */
  constructor(source: Module, target: Module, defersConstants: boolean = false) {
    this.defersConstants = defersConstants;
    this.source = source;
    this.target = target;
    this.offset = target.idBound - 1;
    this.copies = new Array(source.idBound);
    target.idBound = this.offset + source.idBound;
  }

  /** Copies all that lies outside functions. */
  copyDeclarations(): void {
    const { source, target } = this;
    for (const capability of source.capabilities) target.capabilities.add(capability);
    for (const extension of source.extensions) target.extensions.add(extension);
    for (const section of ["imports", "sources", "globals", "modes", "trailer"] as const) {
      for (const inst of source[section]) {
        if (!inst.removed && !this.isDeferred(inst)) target[section].push(this.copy(inst));
      }
    }
    for (const entry of source.entryPoints) {
      const listed = entry.interface.map((variable): Instruction => this.valueOf(variable));
      target.entryPoints.push({ ...entry, function: this.valueOf(entry.function), interface: listed });
    }
    target.firstSupplied ??= source.firstSupplied && this.valueOf(source.firstSupplied);
    target.forgetInterned();
  }

  /** Adds a function like `original`, with no body yet. */
  declare(original: Func): Func {
    const fn = this.target.addFunction(this.copy(original.definition));
    fn.parameters = original.parameters.map((parameter): Instruction => this.copy(parameter));
    return fn;
  }

  /** Says what stands for an instruction that is not copied. Nothing that uses it may have been copied yet. */
  substitute(original: Instruction, value: Instruction): void {
    this.copies[original.id] = value;
  }

  /** What stands for `original` in the target, where a copy may since have been replaced. */
  valueOf(original: Instruction): Instruction {
    const known = original.removed ? undefined : this.copies[original.id];
    if (known !== undefined) return known.removed ? (surviving(known) ?? known) : known;
    const current = original.removed ? surviving(original) : null;
    if (current !== null) return this.valueOf(current);
    const { op, id, removed } = original;
    if (!removed && this.isDeferred(original)) return this.copyConstant(original);
    const blank = new Instruction(this.target.uses, op, id === 0 ? 0 : id + this.offset, null, NONE);
    if (removed) blank.remove();
    if (id !== 0 && !removed) this.copies[id] = blank;
    return blank;
  }

  copy(original: Instruction): Instruction {
    const copy = this.describe(original);
    for (let i = 0; i < original.argCount; i++) this.args[i] = this.valueOf(original.arg(i));
    copy.setArgs(this.args, original.argCount);
    return copy;
  }

  /** A copy with all but its arguments and its debug records. */
  describe(original: Instruction): Instruction {
    const copy = this.valueOf(original);
    const { type, decorations, location } = original;
    copy.type = type && this.valueOf(type);
    copy.literals = original.literals;
    copy.names = original.names;
    if (decorations.length !== 0) copy.decorations = this.copyDecorations(decorations);
    if (location !== null) copy.location = this.copyLocation(location);
    return copy;
  }

  /** Only scalars and vectors, so that copying one's parts never recurses far. */
  private isDeferred({ op, type, mayBeAnnotated }: Instruction): boolean {
    if (!this.defersConstants || mayBeAnnotated) return false;
    return op === Op.Constant || (op === Op.ConstantComposite && type?.op === Op.TypeVector);
  }

  private copyConstant(original: Instruction): Instruction {
    const { op, id, valueType, literals, argCount } = original;
    const parts = argCount === 0 ? NONE : original.args().map((part): Instruction => this.valueOf(part));
    const copy = this.target.intern(op, this.valueOf(valueType), parts, literals);
    this.copies[id] = copy;
    return copy;
  }

  private copyDecorations(decorations: readonly Annotation[]): readonly Annotation[] {
    if (decorations.every(({ ids }): boolean => ids.length === 0)) return decorations;
    return decorations.map((each): Annotation => ({ ...each, ids: each.ids.map((id) => this.valueOf(id)) }));
  }

  private copyLocation(location: SourceLocation): SourceLocation {
    let copy = this.locations.get(location);
    if (copy === undefined) {
      const { line, debugLine, scope } = location;
      copy = { line: this.copyMarker(line), debugLine: this.copyMarker(debugLine), scope: this.copyMarker(scope) };
      this.locations.set(location, copy);
    }
    return copy;
  }

  /** What sets a line or a scope is written anew wherever it is needed, so it has no id to keep. */
  private copyMarker(marker: Instruction | null): Instruction | null {
    if (marker === null) return null;
    const copy = new Instruction(
      this.target.uses,
      marker.op,
      0,
      marker.type && this.valueOf(marker.type),
      marker.literals,
    );
    copy.setArgs(marker.args().map((value): Instruction => this.valueOf(value)));
    return copy;
  }
}
