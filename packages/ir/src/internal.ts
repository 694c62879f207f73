// What Spirvana's other packages share with this one. It is no part of the public surface, and changes freely.

export { callsOf, isExported } from "./analysis/call-graph.js";
export { stagesThatChange } from "./analysis/changing-inputs.js";
export { Divergence } from "./analysis/cost/divergence.js";
export { Pressure } from "./analysis/cost/pressure.js";
export { PackedSizes } from "./analysis/cost/sizes.js";
export { type Span, Timeline } from "./analysis/cost/timeline.js";
export { decorationsOfWhole, isBoundToBlock, mayStandFor } from "./analysis/motion.js";
export { baseOf, fixedIndex, fixedPath, isFixedAddress, isWorkgroupView } from "./analysis/pointers.js";
export { hasSuppliedDecoration } from "./binary/opaque.js";
export { readWords } from "./binary/words.js";
export { bypassBlock, joinWithSuccessor, turnIntoLoop } from "./edit/blocks.js";
export { copyLiveCode, joinModules } from "./edit/copy-modules.js";
export { addDebugValue, debugDeclarations, declarePart, inlinedLocations } from "./edit/debug-edits.js";
export { targetWhen } from "./edit/decide.js";
export { areDirectExits, isReachedInLine } from "./edit/dissolve-loops.js";
export { interpose, makeBreakable, unreadValue } from "./edit/edges.js";
export { settleGlobals } from "./edit/globals.js";
export { moveBody } from "./edit/move-body.js";
export { commonDebugOp, isDebugOp, isNonSemanticSet, setBaseOfImport, setBaseOfOp } from "./grammar/extended-sets.js";
export { allOpcodes, instructionInfo } from "./grammar/instructions.js";
export {
  enumerantName,
  Form,
  isSuppliedEnumerant,
  type OperandKind,
  type OperandSpec,
} from "./grammar/operand-kinds.js";
export { isTransparent, sameDecorations, spellAnnotation } from "./module/annotations.js";
export { isConstantOrUndef, literalWords } from "./module/constant-values.js";
export { recordsOf } from "./module/debug.js";
export { isEdited, isEditedSince, markExamined, now } from "./module/edited.js";
export { chooseEntryPoint } from "./module/entry-choice.js";
export { sameWords, surviving } from "./module/instruction.js";
export { mixHash } from "./module/interner.js";
export { NONE, objectList, tabulate, zeros } from "./module/lists.js";
export { InstructionNumbers } from "./module/side-tables.js";
export { matchLogically } from "./module/signatures/likeness.js";
export { containsType, hasUncountedLanes, innermostElement, isHandleType } from "./module/types.js";
export { isPlainData } from "./module/value-kinds.js";
export { firstIndexOf, Restriction, restrictionOf } from "./opcodes/operands.js";
export { stringToWords, wordsToString } from "./strings.js";
export { AssemblyMap } from "./text/assemble.js";
export { printInstructions } from "./text/disassemble.js";
export { Excerpts } from "./text/excerpts.js";
export { FriendlyNames } from "./text/friendly-names.js";
export { parseLiteral } from "./text/literals.js";
export { SourceLines } from "./text/source-lines.js";
