import { decode } from "../binary/decode.js";
import { decodeFlat, type FlatModule } from "../binary/flat.js";
import { Op } from "../grammar/generated/enums.js";
import { nameOf } from "../module/annotations.js";
import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";
import { isSigned, widthOf } from "../module/types.js";
import { printInstructions } from "../text/disassemble.js";
import { FriendlyNames } from "../text/friendly-names.js";
import { integerSyntax } from "../text/numbers.js";
import { verify } from "../verify/verify.js";

/** A block of a `FlowGraph`. */
export interface FlowNode {
  /** The id of its label. */
  readonly id: number;
  /** Its instructions as `disassemble` spells them, the label first. */
  readonly lines: readonly string[];
  /** The construct that it is the header of. */
  readonly heads: "selection" | "switch" | "loop" | null;
  /** The header of the innermost construct around it. A header is outside its own. */
  readonly within: number | null;
}

/** A way from one block to another. `merge` and `continue` are declared by a header, and control need not take them. */
export interface FlowEdge {
  readonly from: number;
  readonly to: number;
  readonly kind: "forward" | "back" | "merge" | "continue";
  /** When it is taken: `true`, `false`, or a switch's cases. Empty if there is no choice. */
  readonly label: string;
}

/** The control flow of one function, as plain data. The nodes of a construct are consecutive. */
export interface FlowGraph {
  /** The id of the function. */
  readonly id: number;
  /** Its debug name, else its entry point's, else its id. It can be any text. */
  readonly name: string;
  readonly nodes: readonly FlowNode[];
  readonly edges: readonly FlowEdge[];
}

/** The graph of each function that has a body. It throws a `SpirvError` unless the module is valid. */
export function flowGraphs(bytes: Uint8Array): FlowGraph[] {
  const module = decode(bytes);
  verify(module);
  const lines = linesByLabel(decodeFlat(bytes));
  const entryNames = new Map(module.entryPoints.map((entry): [number, string] => [entry.function.id, entry.name]));
  const graphOf = (fn: Func): FlowGraph => {
    const { id } = fn.definition;
    const blocks = [...new Set([...fn.order, ...fn.blocks])];
    return {
      id,
      name: nameOf(fn.definition) || entryNames.get(id) || `%${id}`,
      nodes: blocks.map((block): FlowNode => nodeOf(block, lines.get(block.label.id) ?? [])),
      edges: blocks.flatMap(edgesOf),
    };
  };
  return module.functions.filter((fn): boolean => fn.hasBody).map(graphOf);
}

function linesByLabel(module: FlatModule): Map<number, string[]> {
  const lines = new Map<number, string[]>();
  let current: string[] | null = null;
  printInstructions(
    module,
    new FriendlyNames().read(module.instructions).byId,
    ({ opcode, operands }, result, body): void => {
      if (opcode === Op.FunctionEnd) current = null;
      if (opcode === Op.Label) {
        current = [];
        lines.set(operands[0] as number, current);
      }
      current?.push(result + body);
    },
  );
  return lines;
}

function nodeOf(block: Block, lines: readonly string[]): FlowNode {
  const { constructs, module } = block.fn;
  const branching = block.terminator.op === Op.Switch ? "switch" : "selection";
  return {
    id: block.label.id,
    lines,
    heads: block.merge && module.isStructured ? (block.continueTarget ? "loop" : branching) : null,
    within: constructs.around(block).header?.label.id ?? null,
  };
}

function edgesOf(block: Block): FlowEdge[] {
  const conditions = new Map(block.successors.map((target): [Block, string[]] => [target, []]));
  for (const [index, target] of block.targets.entries()) conditions.get(target)?.push(conditionOf(block, index));
  const edge = (target: Block, kind: FlowEdge["kind"], label: string): FlowEdge => ({
    from: block.label.id,
    to: target.label.id,
    kind,
    label,
  });
  const edges = Array.from(
    conditions,
    ([target, when]): FlowEdge =>
      edge(target, block.fn.dominators.dominates(target, block) ? "back" : "forward", when.join(", ")),
  );
  const { merge, continueTarget } = block;
  if (merge && !conditions.has(merge)) edges.push(edge(merge, "merge", ""));
  if (continueTarget && continueTarget !== block && !conditions.has(continueTarget)) {
    edges.push(edge(continueTarget, "continue", ""));
  }
  return edges;
}

function conditionOf({ terminator }: Block, index: number): string {
  if (terminator.op === Op.BranchConditional) return String(index === 0);
  if (terminator.op !== Op.Switch) return "";
  const type = terminator.arg0.valueType;
  const syntax = integerSyntax(widthOf(type), isSigned(type));
  if (index === 0 || !syntax) return index === 0 ? "default" : "case";
  const words = terminator.literals.slice((index - 1) * syntax.wordCount, index * syntax.wordCount);
  return syntax.print(Uint32Array.from(words)) ?? "case";
}
