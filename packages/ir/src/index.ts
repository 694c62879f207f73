export { CallGraph, callsOf, isExported } from "./analysis/call-graph.js";
export { Effects } from "./analysis/effects.js";
export { findLoops, type Loop } from "./analysis/loops.js";
export { decorationsOfWhole, isBoundToBlock, Motion, mayStandFor } from "./analysis/motion.js";
export {
  baseOf,
  fixedIndex,
  fixedPath,
  isAccessChain,
  isFixedAddress,
  isWorkgroupView,
  rootOf,
  storageOf,
} from "./analysis/pointers.js";
export { type DecodeOptions, decode } from "./binary/decode.js";
export { encode } from "./binary/encode.js";
export { decodeFlat, encodeFlat, type FlatInstruction, type FlatModule } from "./binary/flat.js";
export { hasSuppliedDecoration } from "./binary/opaque.js";
export { isBinary, readWords } from "./binary/words.js";
export { bypassBlock, joinWithSuccessor, splitBlock, turnIntoLoop } from "./edit/blocks.js";
export { type Builder, builderBefore, builderReplacing, type Replacer } from "./edit/builder.js";
export { Cloner } from "./edit/clone.js";
export { copyLiveCode, joinModules } from "./edit/copy-modules.js";
export { addDebugValue, debugDeclarations, declarePart, inlinedLocations, sourceLineOf } from "./edit/debug-edits.js";
export { decideBranch, targetWhen } from "./edit/decide.js";
export { addGlobalVariable, addLocalVariable, defineFunction } from "./edit/declare.js";
export { areDirectExits, isReachedInLine } from "./edit/dissolve-loops.js";
export {
  addPhi,
  branchTo,
  incoming,
  interpose,
  makeBreakable,
  redirect,
  setIncoming,
  terminate,
  unreadValue,
} from "./edit/edges.js";
export { settleGlobals } from "./edit/globals.js";
export type { Operand } from "./edit/operands.js";
export { repairStructure } from "./edit/repair.js";
export { removeUnreachableBlocks } from "./edit/unreachable.js";
export { type ErrorKind, type Place, SpirvError } from "./errors.js";
export { commonDebugOp, isDebugOp, isNonSemanticSet, setBaseOfImport, setBaseOfOp } from "./grammar/extended-sets.js";
export * from "./grammar/generated/enums.js";
export { type Grammar, withGrammar } from "./grammar/grammar.js";
export { allOpcodes, type InstructionInfo, instructionInfo, opName } from "./grammar/instructions.js";
export {
  enumerantName,
  Form,
  isSuppliedEnumerant,
  type OperandKind,
  type OperandSpec,
} from "./grammar/operand-kinds.js";
export { type GrammarFiles, readGrammar } from "./grammar/read-grammar.js";
export { type FlowEdge, type FlowGraph, type FlowNode, flowGraphs } from "./inspect/flow-graph.js";
export { toGraphviz } from "./inspect/graphviz.js";
export { type InstructionClass, type Statistics, statistics } from "./inspect/statistics.js";
export { LIMITS } from "./limits.js";
export {
  type Annotation,
  decorate,
  decorationOf,
  hasDecoration,
  isTransparent,
  nameOf,
  sameDecorations,
  setName,
  specIdOf,
  spellAnnotation,
  undecorate,
  WHOLE,
} from "./module/annotations.js";
export type { Block } from "./module/block.js";
export {
  type Bits,
  constantIndex,
  isConstant,
  isConstantOrUndef,
  literalWords,
  scalarBits,
} from "./module/constant-values.js";
export type { Constants, Literal } from "./module/constants.js";
export { recordsOf, type SourceLocation } from "./module/debug.js";
export { chooseEntryPoint } from "./module/entry-choice.js";
export type { Constructs, Nesting } from "./module/flow/constructs.js";
export type { DominatorTree } from "./module/flow/dominators.js";
export type { Func } from "./module/function.js";
export { type Instruction, isVariable, sameWords, surviving, type Use } from "./module/instruction.js";
export { mixHash } from "./module/interner.js";
export { type EntryPoint, Module } from "./module/module.js";
export { BlockSet, InstructionMap } from "./module/side-tables.js";
export { IllTypedEdit } from "./module/signatures/edits.js";
export { matchLogically } from "./module/signatures/likeness.js";
export type { VerifyOptions } from "./module/signatures/options.js";
export {
  containsType,
  hasUncountedLanes,
  innermostElement,
  isArrayType,
  isHandleType,
  isPointerType,
  isSigned,
  laneCount,
  partCount,
  partType,
  pointeeOf,
  scalarOf,
  type Types,
  widthOf,
} from "./module/types.js";
export { isPlainData } from "./module/value-kinds.js";
export { bodyOf, instructionsOf } from "./module/walk.js";
export { OpClass } from "./opcodes/classes.js";
export { Effect } from "./opcodes/effect.js";
export { firstIndexOf, Restriction, restrictionOf } from "./opcodes/operands.js";
export { effectsOfOp, isOp } from "./opcodes/table.js";
export { reflect } from "./reflect/reflect.js";
export type * from "./reflect/reflection.js";
export { stringToWords, wordsToString } from "./strings.js";
export { type AssembleOptions, assemble, locateInAssembly } from "./text/assemble.js";
export { type DisassembleOptions, disassemble } from "./text/disassemble.js";
export { Excerpts } from "./text/excerpts.js";
export { parseHexWords } from "./text/hex-words.js";
export { parseLiteral } from "./text/literals.js";
export { type Verification, verify, verifyAll } from "./verify/verify.js";
