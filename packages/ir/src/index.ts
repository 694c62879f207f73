export { CallGraph } from "./analysis/call-graph.js";
export { Effects } from "./analysis/effects.js";
export { findLoops, type Loop } from "./analysis/loops.js";
export { Motion } from "./analysis/motion.js";
export { isAccessChain, rootOf, storageOf } from "./analysis/pointers.js";
export { type DecodeOptions, decode } from "./binary/decode.js";
export { encode } from "./binary/encode.js";
export { decodeFlat, encodeFlat, type FlatInstruction, type FlatModule } from "./binary/flat.js";
export { isBinary } from "./binary/words.js";
export { splitBlock } from "./edit/blocks.js";
export { type Builder, builderBefore, builderReplacing, type Replacer } from "./edit/builder.js";
export { Cloner } from "./edit/clone.js";
export { sourceLineOf } from "./edit/debug-edits.js";
export { decideBranch } from "./edit/decide.js";
export { addGlobalVariable, addLocalVariable, defineFunction } from "./edit/declare.js";
export { addPhi, branchTo, incoming, redirect, setIncoming, terminate } from "./edit/edges.js";
export type { Operand } from "./edit/operands.js";
export { repairStructure } from "./edit/repair.js";
export { removeUnreachableBlocks } from "./edit/unreachable.js";
export { type ErrorKind, type Place, SpirvError } from "./errors.js";
export * from "./grammar/generated/enums.js";
export { type Grammar, withGrammar } from "./grammar/grammar.js";
export { opName } from "./grammar/instructions.js";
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
  nameOf,
  setName,
  specIdOf,
  undecorate,
  WHOLE,
} from "./module/annotations.js";
export type { Block } from "./module/block.js";
export { type Bits, constantIndex, isConstant, scalarBits } from "./module/constant-values.js";
export type { Constants, Literal } from "./module/constants.js";
export type { SourceLocation } from "./module/debug.js";
export type { Constructs, Nesting } from "./module/flow/constructs.js";
export type { DominatorTree } from "./module/flow/dominators.js";
export type { Func } from "./module/function.js";
export { type Instruction, isVariable } from "./module/instruction.js";
export { type EntryPoint, Module } from "./module/module.js";
export { BlockSet, InstructionMap } from "./module/side-tables.js";
export { IllTypedEdit } from "./module/signatures/edits.js";
export type { VerifyOptions } from "./module/signatures/options.js";
export {
  isArrayType,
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
export type { Use } from "./module/use.js";
export { bodyOf, instructionsOf } from "./module/walk.js";
export { OpClass } from "./opcodes/classes.js";
export { Effect } from "./opcodes/effect.js";
export { effectsOfOp, isOp } from "./opcodes/table.js";
export { reflect } from "./reflect/reflect.js";
export type * from "./reflect/reflection.js";
export { type AssembleOptions, assemble, locateInAssembly } from "./text/assemble.js";
export { type DisassembleOptions, disassemble } from "./text/disassemble.js";
export { parseHexWords } from "./text/hex-words.js";
export { type Verification, verify, verifyAll } from "./verify/verify.js";
