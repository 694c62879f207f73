import { commonDebugOp, debugOpBeside, isDebugOp, setBaseOfImport } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import { constantIndex } from "../module/constant-values.js";
import { addRecord, recordsOf, type SourceLocation } from "../module/debug.js";
import type { Func } from "../module/function.js";
import { type Instruction, surviving } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { wordsToString } from "../strings.js";

/** For each variable of a function that has any, the `DebugDeclare` records that say which source variables it holds. */
export function debugDeclarations(fn: Func): Map<Instruction, Instruction[]> {
  const declarations = new Map<Instruction, Instruction[]>();
  if (!fn.module.imports.some(importsDebugSet)) return declarations;
  for (const block of fn.blocks) {
    for (let inst = block.first; inst !== null; inst = inst.next) {
      if (inst.records === null) continue;
      for (const record of recordsOf(inst)) {
        const variable = commonDebugOp(record.op) === Op.DebugDeclare ? surviving(record.arg1) : null;
        if (variable === null) continue;
        const known = declarations.get(variable) ?? [];
        // Unrolling and inlining repeat a declaration, and one of each is enough.
        if (!known.some((other: Instruction): boolean => other.arg0 === record.arg0)) known.push(record);
        declarations.set(variable, known);
      }
    }
  }
  return declarations;
}

function importsDebugSet({ literals }: Instruction): boolean {
  return isDebugOp(setBaseOfImport(wordsToString(literals)) ?? Op.Nop);
}

/**
 * Declares that `variable` holds one part of what a `DebugDeclare` describes, and returns the new record. Only the
 * shader set can say so; for the others it returns none.
 */
export function declarePart(fn: Func, declaration: Instruction, variable: Instruction, index: number): Instruction[] {
  if (declaration.op !== Op.DebugDeclare) return [];
  const { module } = fn;
  const args = [...declaration.args(), module.constants.scalar(module.types.int(32, false), index)];
  args[1] = variable;
  const record = module.copy(declaration, args);
  addRecord(fn.entry.firstOrdinary, record);
  return [record];
}

/** Records that from `anchor` on, the source variable of a `DebugDeclare` has this value. */
export function addDebugValue(module: Module, declaration: Instruction, value: Instruction, anchor: Instruction): void {
  const args = declaration.args();
  args[1] = value;
  const record = module.create(debugOpBeside(declaration.op, Op.DebugValue), declaration.type, args);
  // The line of the store keeps stepping in order, but only one in the variable's own call can go with its scope.
  const isSameCall = anchor.location?.scope?.optionalArg(1) === declaration.location?.scope?.optionalArg(1);
  record.location = (anchor.location?.scope && isSameCall ? anchor : declaration).location;
  addRecord(anchor, record);
}

/** Once a function's entry block is split, brings back the `DebugFunctionDefinition`, which may stand nowhere else. */
export function keepDefinitionInEntry(tail: Block): void {
  const { entry } = tail.fn;
  for (let inst = tail.first; inst !== null; inst = inst.next) {
    if (inst.records === null) continue;
    const records = recordsOf(inst);
    inst.records = null;
    for (const record of records) addRecord(record.op === Op.DebugFunctionDefinition ? entry.terminator : inst, record);
  }
}

/** The line that an instruction came from, if the module has `OpLine` or `DebugLine` there. */
export function sourceLineOf({ location }: Instruction): { readonly file: string; readonly line: number } | null {
  const { line, debugLine } = location ?? {};
  const file = debugLine ? debugLine.arg0.optionalArg(0) : line?.arg0;
  const number = debugLine ? constantIndex(debugLine.arg1) : line?.literal(0);
  return file?.op === Op.String && number ? { file: wordsToString(file.literals), line: number } : null;
}

/** Maps a callee's source locations to the same ones as inlined at `call`. */
export function inlinedLocations(module: Module, call: Instruction): (location: SourceLocation) => SourceLocation {
  const callScope = call.location?.scope;
  if (!callScope) return (location: SourceLocation): SourceLocation => location;
  const copies = new Map<Instruction | undefined, Instruction>();

  /** The chain of `DebugInlinedAt` that begins with `inner`, with this call added at its far end. */
  const extend = (inner: Instruction | undefined): Instruction => {
    const pending: Instruction[] = [];
    let link = inner;
    for (; link !== undefined && !copies.has(link); link = outerSite(link)) pending.push(link);
    let outer = copies.get(link) ?? module.addGlobal(describeCall(module, call, callScope));
    copies.set(link, outer);
    for (const site of pending.reverse()) {
      outer = module.addGlobal(module.copy(site, [...site.args().slice(0, 2 - site.literals.length), outer]));
      copies.set(site, outer);
    }
    return outer;
  };

  return (location: SourceLocation): SourceLocation => {
    const { scope } = location;
    if (scope === null) return location;
    const moved = copies.get(scope) ?? module.copy(scope, [scope.arg0, extend(scope.optionalArg(1))]);
    copies.set(scope, moved);
    return { line: location.line, debugLine: location.debugLine, scope: moved };
  };
}

/** The line of a `DebugInlinedAt` is an id in the shader set and a literal in the others. */
function outerSite(site: Instruction): Instruction | undefined {
  return site.optionalArg(2 - site.literals.length);
}

function describeCall(module: Module, call: Instruction, scope: Instruction): Instruction {
  const op = debugOpBeside(scope.op, Op.DebugInlinedAt);
  const line = call.location?.line?.literals[0] ?? 0;
  if (op !== Op.DebugInlinedAt) return module.create(op, scope.type, scope.args(), [line]);
  const lineId = call.location?.debugLine?.arg1 ?? module.constants.scalar(module.types.int(32, false), line);
  return module.create(op, scope.type, [lineId, ...scope.args()]);
}
