import { type Block, constantIndex, type Instruction, Op, opName, type SourceLocation } from "@spirvana/ir";
import { commonDebugOp, setBaseOfOp, wordsToString } from "@spirvana/ir/internal";
import { DEBUG_OPERANDS } from "../../grammar/generated/tables.js";
import { isConstantInstruction, span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import type { Validation } from "../../model/validation.js";

/** What an operand may be. */
interface Kind {
  readonly name: string;
  accepts(operand: Instruction): boolean;
}

const oneOf = (name: string, ...ops: Op[]): Kind => ({
  name,
  accepts: ({ op }): boolean => ops.includes(commonDebugOp(op)),
});
const exactly = (op: Op, name: string): Kind => oneOf(`a ${name}`, op);

const TYPES: readonly Op[] = [
  ...span(Op.DebugTypeBasic, Op.DebugTypeTemplateParameterPack),
  ...span(Op.DebugTypeMatrix, Op.DebugTypeCooperativeMatrixKHR),
];
const TYPE: Kind = oneOf("a debug type", Op.DebugInfoNone, ...TYPES);
const STRING: Kind = oneOf("an OpString", Op.String);
const BASIC: Kind = exactly(Op.DebugTypeBasic, "DebugTypeBasic");
const SCOPE: Kind = oneOf(
  "a lexical scope",
  ...[
    Op.DebugCompilationUnit,
    Op.DebugFunction,
    Op.DebugLexicalBlock,
    Op.DebugLexicalBlockDiscriminator,
    Op.DebugTypeComposite,
  ],
);
const NUMBER: Kind = {
  name: "a constant 32-bit integer",
  accepts: (operand): boolean =>
    isConstantInstruction(operand) && operand.type?.op === Op.TypeInt && operand.type.literal(0) === 32,
};
const SIZE: Kind = {
  name: "a constant",
  accepts: (operand): boolean => isConstantInstruction(operand) || commonDebugOp(operand.op) === Op.DebugInfoNone,
};
const COUNT: Kind = {
  name: "an integer constant or a debug variable",
  accepts: (operand): boolean =>
    isConstantInstruction(operand)
      ? operand.valueType.op === Op.TypeInt
      : [Op.DebugLocalVariable, Op.DebugGlobalVariable].includes(commonDebugOp(operand.op)),
};

function each(names: string, kind: Kind): Record<string, Kind> {
  return Object.fromEntries(names.split(" ").map((name): [string, Kind] => [name, kind]));
}

/** By an operand's name in the grammar, which an instruction's name may qualify. */
const KINDS: Readonly<Record<string, Kind>> = {
  ...each("Name LinkageName File Text", STRING),
  ...each("Type BaseType ParameterTypes ActualType", TYPE),
  ...each("Version DWARFVersion Language Encoding FPEncoding Flags StorageClass TypeQualifier Tag OpCode", NUMBER),
  ...each("Line Column ScopeLine LineStart LineEnd ColumnStart ColumnEnd", NUMBER),
  ...each("ArgNumber ComponentCount VectorCount Rows Columns Use", NUMBER),
  Source: exactly(Op.DebugSource, "DebugSource"),
  Parent: SCOPE,
  Scope: SCOPE,
  Size: SIZE,
  Offset: SIZE,
  ComponentCounts: COUNT,
  ComponentType: BASIC,
  ReturnType: oneOf("a debug type or void", Op.TypeVoid, Op.DebugInfoNone, ...TYPES),
  VectorType: exactly(Op.DebugTypeVector, "DebugTypeVector"),
  LocalVariable: exactly(Op.DebugLocalVariable, "DebugLocalVariable"),
  Expression: exactly(Op.DebugExpression, "DebugExpression"),
  Definition: oneOf("an OpFunction", Op.Function),
  Target: oneOf("a DebugTypeComposite or a DebugFunction", Op.DebugTypeComposite, Op.DebugFunction),
  Parameters: oneOf("a template parameter", ...span(Op.DebugTypeTemplateParameter, Op.DebugTypeTemplateParameterPack)),
  "DebugTypeVector.BaseType": BASIC,
  "DebugTypeCooperativeMatrixKHR.Scope": NUMBER,
  "DebugTypeInheritance.Parent": exactly(Op.DebugTypeComposite, "DebugTypeComposite"),
  "DebugFunction.Type": exactly(Op.DebugTypeFunction, "DebugTypeFunction"),
  "DebugFunctionDefinition.Function": exactly(Op.DebugFunction, "DebugFunction"),
  "DebugExpression.Operands": exactly(Op.DebugOperation, "DebugOperation"),
  "DebugDeclare.Variable": oneOf("a variable or a parameter", Op.Variable, Op.UntypedVariableKHR, Op.FunctionParameter),
};

/** The instructions that belong in a function. All others belong among the globals. */
const LOCAL: readonly Op[] = [Op.DebugDeclare, Op.DebugValue, Op.DebugFunctionDefinition];

interface Operand {
  readonly name: string;
  readonly kind: Kind | undefined;
}

const operandLists = new Map<Op, readonly Operand[]>();

/** An instruction's id operands. The last stands for any that follow it, if it is repeated. */
function operandsOf(op: Op): readonly Operand[] {
  let operands = operandLists.get(op);
  if (operands === undefined) {
    const names = DEBUG_OPERANDS[op]?.split(" ") ?? [];
    operands = names.map((name): Operand => {
      const bare = name.replace("*", "");
      return { name, kind: KINDS[`${opName(op)}.${bare}`] ?? KINDS[bare] };
    });
    operandLists.set(op, operands);
  }
  return operands;
}

function isShaderSet(op: Op): boolean {
  return setBaseOfOp(op) === Op.DebugInfoNone;
}

/** An instruction of a debug set. `host` is the instruction that it stands before, if it is in a function. */
export function checkDebugInstruction(inst: Instruction, host: Instruction | null, v: Validation): void {
  const op = commonDebugOp(inst.op);
  if (inst.valueType.op !== Op.TypeVoid) v.expect(inst, inst, is.nothing);
  if (!(inst.op in DEBUG_OPERANDS)) return;
  if (op !== Op.DebugLine && op !== Op.DebugScope && LOCAL.includes(op) !== (host !== null)) {
    v.report(inst, "debug-place", { expected: host === null ? "in a function" : "outside functions" });
  }
  const operands = operandsOf(inst.op);
  const last = operands.at(-1);
  let fits = true;
  for (let i = 0; i < inst.argCount; i++) {
    const { name = "", kind } = operands[i] ?? (last?.name.endsWith("*") ? last : undefined) ?? {};
    if (kind === undefined || kind.accepts(inst.arg(i))) continue;
    v.report(inst, "debug-operand", { name: name.replace("*", ""), operand: inst.arg(i), expected: kind.name });
    fits = false;
  }
  if (!fits || !isShaderSet(inst.op)) return;
  checkOrder(inst, host?.block ?? null, v);
  if (op === Op.DebugTypeVector || op === Op.DebugTypeMatrix) v.expectWithin(inst, inst.arg1, 1, 4);
  if (op === Op.DebugFunctionDefinition && host?.block) {
    const { fn } = host.block;
    if (inst.arg1 !== fn.definition || host.block !== fn.entry)
      v.report(inst, "debug-definition", { definition: inst.arg1 });
  }
  checkLines(inst, operands, v);
}

/** `verify` lets a debug instruction name anything, since passes hold those operands weakly. */
function checkOrder(inst: Instruction, block: Block | null, v: Validation): void {
  const mayLookAhead = ((v.words[inst.wordOffset] as number) & 0xffff) === Op.ExtInstWithForwardRefsKHR;
  let looksAhead = false;
  for (let i = 0; i < inst.argCount; i++) {
    const operand = inst.arg(i);
    const isLater = operand.wordOffset > inst.wordOffset;
    looksAhead ||= isLater;
    if (isLater ? !mayLookAhead : !reaches(operand.block, block)) v.report(inst, "debug-order", { operand });
  }
  if (mayLookAhead && !looksAhead) v.report(inst, "needless-forward-references");
}

function reaches(home: Block | null, block: Block | null): boolean {
  if (home === null || block === null || home === block) return true;
  const { dominators } = block.fn;
  return home.fn === block.fn && (dominators.dominates(home, block) || !dominators.isReachable(block));
}

export function checkDebugLocation({ debugLine, scope }: SourceLocation, v: Validation): void {
  if (debugLine !== null) checkDebugInstruction(debugLine, null, v);
  if (scope !== null) checkDebugInstruction(scope, null, v);
}

/** A line must be in its source, where the module has the text of that. */
function checkLines(inst: Instruction, operands: readonly Operand[], v: Validation): void {
  const operand = (wanted: string): Instruction | undefined =>
    inst.optionalArg(operands.findIndex(({ name }): boolean => name === wanted));
  const [source, last] = [operand("Source"), operand("Line") ?? operand("LineEnd")];
  if (source === undefined || last === undefined) return;
  if (inst.op === Op.DebugLine) {
    const [, firstLine = 0, lastLine = 0, firstColumn = 0] = inst.args().map(constantIndex);
    v.expectWithin(inst, last, firstLine, Infinity);
    if (firstLine === lastLine) v.expectWithin(inst, inst.arg(4), firstColumn, Infinity);
  }
  const lines = v.once(lineCounts, null).get(source);
  if (lines !== undefined) v.expectWithin(inst, last, 0, lines);
}

/** The lines in each source that has its text, unless `#line` numbers them otherwise. */
function lineCounts(_: null, v: Validation): Map<Instruction, number> {
  const texts = new Map<Instruction, string>();
  let source: Instruction | undefined;
  for (const inst of v.module.globals) {
    if (inst.op === Op.DebugSource) source = inst;
    else if (inst.op !== Op.DebugSourceContinued) continue;
    const text = inst.optionalArg(inst === source ? 1 : 0);
    if (source !== undefined && text?.op === Op.String)
      texts.set(source, (texts.get(source) ?? "") + wordsToString(text.literals));
  }
  const numbered = [...texts].filter(([, text]): boolean => text !== "" && !/#\s*line\b/.test(text));
  return new Map(numbered.map(([inst, text]): [Instruction, number] => [inst, text.split("\n").length]));
}
