// How much of a module the compared runs have shown.
import { type Block, type Func, findLoops, type Instruction, nameOf, Op, sourceLineOf } from "@spirvana/ir";
import { isDebugOp } from "@spirvana/ir/internal";
import { canBeObserved } from "../control/traits.js";
import type { Execution } from "../machine/execution.js";
import type { Constants } from "../program/constants.js";
import type { Program } from "../program/program.js";
import { Liveness } from "./liveness.js";

/** A block that the runs have not shown. */
export interface Gap {
  /** `loop`: it was reached, but its loop never went round twice. */
  readonly reason: "unreached" | "loop";
  /** The name of its function, or `%` and the id. */
  readonly function: string;
  /** The id of its label. */
  readonly block: number;
  /** Where each of its instructions is in the binary, in words. */
  readonly wordOffsets: readonly number[];
  /** Empty if the module has no line information. */
  readonly lines: readonly { readonly file: string; readonly line: number }[];
}

/** Instructions that are plainly dead are left out of all of this. */
export interface ModuleCoverage {
  readonly instructions: number;
  readonly reached: number;
  readonly gaps: readonly Gap[];
}

/** What a verdict rests on. */
export interface Coverage {
  /** The lesser of the two modules' shares of instructions reached, from 0 to 1. */
  readonly share: number;
  readonly before: ModuleCoverage;
  readonly after: ModuleCoverage;
}

function countedIn(block: Block): Instruction[] {
  return block.instructions().filter(({ op }: Instruction): boolean => !isDebugOp(op));
}

export function shareOf({ reached, instructions }: Omit<ModuleCoverage, "gaps">): number {
  return instructions === 0 ? 1 : reached / instructions;
}

/** What runs of one entry point have to reach, and have reached. */
export class Survey {
  /** The live blocks, each with its number of instructions. */
  readonly sizes = new Map<Block, number>();
  readonly reached = new Set<Block>();
  /** Whether an input goes into a value that leaves the shader. */
  readonly passesInputsOn: boolean;
  /** The innermost loop of each block, by its header, if the inputs have a say in when that loop ends. */
  private readonly loops = new Map<Block, Block>();
  private readonly bodies = new Map<Block, ReadonlySet<Block>>();
  private readonly rounded = new Set<Block>();
  private knownShare: number | null = null;

  constructor(program: Program, specialized: Constants | null, fromInputs: ReadonlySet<Instruction>) {
    const liveness = new Liveness(program, specialized);
    const isPassedOn = (inst: Instruction): boolean =>
      (inst.op === Op.Store || inst.op === Op.ImageWrite) &&
      fromInputs.has(inst.arg(inst.op === Op.Store ? 1 : 2)) &&
      canBeObserved(program.module, inst);
    let passesInputsOn = false;
    for (const block of liveness.blocks) {
      const instructions = countedIn(block);
      this.sizes.set(block, instructions.length);
      passesInputsOn ||= instructions.some(isPassedOn);
    }
    this.passesInputsOn = passesInputsOn;
    for (const fn of new Set(liveness.blocks.map((block: Block): Func => block.fn)))
      this.findLoops(fn, liveness, fromInputs);
  }

  get share(): number {
    if (this.knownShare === null) {
      let [instructions, reached] = [0, 0];
      for (const [block, size] of this.sizes) {
        instructions += size;
        if (this.isShown(block)) reached += size;
      }
      this.knownShare = shareOf({ instructions, reached });
    }
    return this.knownShare;
  }

  get isComplete(): boolean {
    return this.share === 1;
  }

  /** Whether an edge leads to a block that is not reached, or stays in a loop that has not gone round twice. */
  wants(from: Block, to: Block): boolean {
    if (!this.reached.has(to)) return this.sizes.has(to);
    const header = this.loops.get(from);
    const isInside = (block: Block): boolean => this.bodies.get(header as Block)?.has(block) === true;
    return !this.isShown(from) && isInside(to) && !from.successors.every(isInside);
  }

  isShown(block: Block): boolean {
    const header = this.loops.get(block);
    return this.reached.has(block) && (header === undefined || this.rounded.has(header));
  }

  /** Counts a run that was compared, and says whether it showed anything new. */
  add({ reached, rounded }: Execution): boolean {
    const known = this.reached.size + this.rounded.size;
    for (const block of reached) this.reached.add(block);
    for (const header of rounded) this.rounded.add(header);
    if (this.reached.size + this.rounded.size === known) return false;
    this.knownShare = null;
    return true;
  }

  private findLoops(fn: Func, liveness: Liveness, fromInputs: ReadonlySet<Instruction>): void {
    for (const { header, latches } of findLoops(fn)) {
      const body = new Set(
        latches.filter((latch) => this.sizes.has(latch) && liveness.successorsOf(latch).includes(header)),
      );
      if (body.size === 0) continue;
      for (const block of body) {
        if (block !== header) for (const from of block.predecessors) if (this.sizes.has(from)) body.add(from);
      }
      const isOpen = [...body].some(
        ({ successors, terminator }: Block): boolean =>
          successors.some((next: Block): boolean => !body.has(next)) && fromInputs.has(terminator.arg0),
      );
      this.bodies.set(header, body);
      if (isOpen) for (const block of body) this.loops.set(block, header);
    }
  }
}

function gapOf(block: Block, reason: Gap["reason"]): Gap {
  const instructions = countedIn(block);
  const lines = new Map(
    instructions.flatMap((inst) => sourceLineOf(inst) ?? []).map((at) => [`${at.line} ${at.file}`, at]),
  );
  const { definition } = block.fn;
  return {
    reason,
    function: nameOf(definition) || `%${definition.id}`,
    block: block.label.id,
    wordOffsets: instructions.map(({ wordOffset }: Instruction): number => wordOffset),
    lines: [...lines.values()],
  };
}

/** A block that several entry points share is shown once one of them has shown it. */
export function moduleCoverage(surveys: readonly Survey[]): ModuleCoverage {
  const sizes = new Map(surveys.flatMap((survey: Survey): [Block, number][] => [...survey.sizes]));
  const touched = new Set(surveys.flatMap((survey: Survey): Block[] => [...survey.reached]));
  const shown = new Set(surveys.flatMap((survey) => [...survey.reached].filter((block) => survey.isShown(block))));
  const coverage = { instructions: 0, reached: 0, gaps: [] as Gap[] };
  for (const [block, size] of sizes) {
    coverage.instructions += size;
    if (shown.has(block)) coverage.reached += size;
    else coverage.gaps.push(gapOf(block, touched.has(block) ? "loop" : "unreached"));
  }
  return coverage;
}

const MOST_PLACES: number = 12;

function listed(places: readonly string[]): string {
  const more = places.length - MOST_PLACES;
  return places.slice(0, MOST_PLACES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Gaps as runs of source lines, such as `blur.comp:12-19, 31`, or else as blocks of functions, the largest first. */
export function describeGaps(gaps: readonly Gap[]): string {
  const lines = gaps
    .flatMap((gap: Gap) => gap.lines)
    .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  if (lines.length === 0) {
    const largest = gaps.toSorted((a: Gap, b: Gap): number => b.wordOffsets.length - a.wordOffsets.length);
    return `${listed(largest.map((gap: Gap): string => `%${gap.block} in ${gap.function}`))} (compile with -g for source lines)`;
  }
  const runs: { file: string; first: number; last: number }[] = [];
  for (const { file, line } of lines) {
    const run = runs.at(-1);
    if (run?.file === file && line <= run.last + 1) run.last = line;
    else runs.push({ file, first: line, last: line });
  }
  return listed(
    runs.map(
      ({ file, first, last }, i) =>
        `${file === runs[i - 1]?.file ? "" : `${file}:`}${first}${last > first ? `-${last}` : ""}`,
    ),
  );
}
