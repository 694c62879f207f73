import { POISON, type Scalar } from "@spirvana/fold";
import { type Block, type Func, findLoops, type Instruction, Op, opName } from "@spirvana/ir";
import { isDebugOp } from "@spirvana/ir/internal";
import { promisesUniformity, uniformity } from "../instructions/collectives.js";
import { callImport, endInvocation } from "../instructions/stages.js";
import { prepareInstruction } from "../instructions/table.js";
import type { Collective, Registers, Step } from "../machine/invocation.js";
import { hasValue, type Probe, Site } from "../machine/site.js";
import { caseValues } from "../program/constants.js";
import { Program, type Traits } from "../program/program.js";
import { type Datum, defined } from "../values/datum.js";
import { undefinedBehavior, unsupported } from "../values/fault.js";
import { countsOnMerges, courseAlong } from "./reconvergence.js";
import { type Loop, type Rendezvous, type Routine, Segment, type Thread } from "./thread.js";
import { reachableBlocks, traitsOf } from "./traits.js";

type Edge = (registers: Registers, thread: Thread) => Segment;

/** A program whose functions are turned into closures as they are first called, once for all its runs. */
export class Executable extends Program {
  readonly traits: Traits = traitsOf(this.module, this.root);
  /** They must be added before the first run. */
  readonly probes: Probe[] = [];
  private readonly routines = new Map<Func, Routine>();

  routine(fn: Func): Routine {
    let routine = this.routines.get(fn);
    if (!routine) {
      routine = new Preparer(this, fn).routine();
      this.routines.set(fn, routine);
    }
    return routine;
  }
}

class Preparer {
  private readonly program: Executable;
  private readonly fn: Func;
  private readonly registers = new Map<Instruction, number>();
  private readonly heads = new Map<Block, Segment>();
  /** Only where invocations meet does it matter how far each has come. */
  private readonly positions = new Map<Block, number>();
  private readonly loopsWithin = new Map<Block | null, readonly Loop[]>([[null, []]]);
  private readonly followsCourses: boolean;
  /** For each block with a back edge, the headers that it leads back to. */
  private readonly closes = new Map<Block, Block[]>();
  private readonly headers = new Set<Block>();

  constructor(program: Executable, fn: Func) {
    this.program = program;
    this.fn = fn;
    this.followsCourses = countsOnMerges(program);
    for (const { header, latches } of findLoops(fn)) {
      this.headers.add(header);
      for (const latch of latches) this.closes.set(latch, [...(this.closes.get(latch) ?? []), header]);
    }
  }

  routine(): Routine {
    const { fn, program } = this;
    const parameters = fn.parameters.map((parameter: Instruction): number => this.register(parameter));
    if (program.traits.hasCollectives) this.findPositions();
    for (const block of reachableBlocks(fn)) this.heads.set(block, this.segment(block, 0));
    for (const [block, head] of this.heads) this.fill(block, head);
    const constants: [number, Instruction][] = [];
    const pointerGlobals: [number, Instruction][] = [];
    for (const [inst, register] of this.registers) {
      if (inst.block || inst.op === Op.FunctionParameter) continue;
      (program.pointerGlobals.has(inst) ? pointerGlobals : constants).push([register, inst]);
    }
    const entry = this.heads.get(fn.entry) as Segment;
    return {
      entry,
      registerCount: this.registers.size,
      parameters,
      constants,
      pointerGlobals,
      templates: new WeakMap(),
    };
  }

  private register(inst: Instruction): number {
    let register = this.registers.get(inst);
    if (register === undefined) {
      register = this.registers.size;
      this.registers.set(inst, register);
    }
    return register;
  }

  private findPositions(): void {
    this.fn.order.forEach((block: Block, position: number): void => {
      this.positions.set(block, position);
      if (!block.continueTarget) return;
      const outer = this.loopsWithin.get(this.fn.constructs.around(block).loop) ?? [];
      this.loopsWithin.set(block, [...outer, { position, counter: this.register(block.label) }]);
    });
  }

  private segment(block: Block, index: number): Segment {
    const segment = new Segment(block);
    if (this.positions.size === 0) return segment;
    segment.position = [this.positions.get(block) as number, index];
    segment.loops = this.loopsWithin.get(block.continueTarget ? block : this.fn.constructs.around(block).loop) ?? [];
    return segment;
  }

  private site(inst: Instruction, args: readonly Instruction[] = inst.args()): Site {
    const registers = args.map((arg: Instruction): number => this.register(arg));
    return new Site(this.program, inst, registers, inst.type ? this.register(inst) : -1);
  }

  private fill(block: Block, head: Segment): void {
    let segment = head;
    let count = 0;
    const append = (site: Site, prepared: Step | Collective | Func): void => {
      segment.sites.push(site);
      if (typeof prepared === "function") {
        segment.steps.push(prepared);
        return;
      }
      const next = this.segment(block, ++count);
      if ("scope" in prepared) {
        const rendezvous: Rendezvous = { ...prepared, site, next };
        segment.exit = (_, thread) => thread.wait(rendezvous);
      } else
        segment.exit = (registers, thread) =>
          thread.call(this.program.routine(prepared), site.values(registers), site.out, next);
      segment = next;
    };
    const probe = (site: Site, side: keyof Probe): void => {
      for (const each of this.program.probes) {
        const step = each[side]?.(site);
        if (step) append(site, step);
      }
    };
    for (let inst = block.first as Instruction; inst !== block.last; inst = inst.next as Instruction) {
      if (inst.op === Op.Phi) probe(this.site(inst), "after");
      if (inst.op === Op.Phi || isDebugOp(inst.op)) continue;
      const callee = inst.op === Op.FunctionCall ? this.program.module.functionOf(inst.arg0) : null;
      const site = this.site(inst, inst.args().filter(hasValue));
      const prepared = callee ? (callee.hasBody ? callee : callImport(site)) : prepareInstruction(site);
      probe(site, "before");
      if (prepared !== null) append(site, prepared);
      if (promisesUniformity(inst)) append(site, uniformity(site));
      probe(site, "after");
    }
    const exit = this.site(block.terminator);
    probe(exit, "before");
    segment.sites.push(exit);
    segment.exit = this.terminator(block, exit);
  }

  private terminator(block: Block, site: Site): Segment["exit"] {
    const edges = new Map(block.successors.map((next: Block): [Block, Edge] => [next, this.edge(block, next)]));
    const [first, ...others] = block.targets.map((target: Block): Edge => edges.get(target) as Edge) as [
      Edge,
      ...Edge[],
    ];
    const operand = site.arg(0);
    switch (site.op) {
      case Op.Branch:
        return first;
      case Op.BranchConditional: {
        const second = others[0] as Edge;
        return (registers, thread) =>
          (defined(registers[operand], "a branch's condition") ? first : second)(registers, thread);
      }
      case Op.Switch: {
        const cases = new Map(
          caseValues(block.terminator).map((value, i): [Scalar, Edge] => [value, others[i] as Edge]),
        );
        return (registers, thread) =>
          (cases.get(defined(registers[operand], "a switch's selector")) ?? first)(registers, thread);
      }
      case Op.Return:
        return (_, thread) => thread.leave(POISON);
      case Op.ReturnValue:
        return (registers, thread) => thread.leave(registers[operand] as Datum);
      case Op.Unreachable:
        return () => undefinedBehavior("unreachable code was reached");
      default:
        return endInvocation(site) ?? (() => unsupported(`${opName(site.op)} is not supported`));
    }
  }

  private edge(from: Block, to: Block): Edge {
    const closed = this.closes.get(from) ?? [];
    const isBackEdge = closed.includes(to);
    const plain = closed.reduce(
      (edge: Edge, header: Block): Edge => this.endingTrip(header, edge),
      this.plainEdge(from, to, isBackEdge),
    );
    if (!this.followsCourses) return plain;
    const follow = courseAlong(from, to, isBackEdge, (header: Block): number => this.register(header.terminator));
    return (registers, thread) => {
      follow(registers, thread);
      return plain(registers, thread);
    };
  }

  /** Notes the end of a loop's second trip. */
  private endingTrip(header: Block, edge: Edge): Edge {
    const counter = this.register(header.label);
    return (registers, thread) => {
      if (registers[counter] === 1) thread.execution.rounded.add(header);
      return edge(registers, thread);
    };
  }

  private plainEdge(from: Block, to: Block, isBackEdge: boolean): Edge {
    const target = this.heads.get(to) as Segment;
    const phis = to.phis();
    const index = phis.length === 0 ? 0 : to.indexOfPredecessor(from);
    const sources = phis.map((phi: Instruction): number => this.register(phi.arg(index)));
    const results = phis.map((phi: Instruction): number => this.register(phi));
    const counter = this.headers.has(to) ? this.register(to.label) : undefined;
    if (phis.length === 0 && counter === undefined) return () => target;
    // A phi may read another, so all are read before any is written.
    const held = new Array<Datum>(phis.length);
    return (registers) => {
      for (let i = 0; i < held.length; i++) held[i] = registers[sources[i] as number] as Datum;
      for (let i = 0; i < held.length; i++) registers[results[i] as number] = held[i] as Datum;
      if (counter !== undefined) registers[counter] = isBackEdge ? (registers[counter] as number) + 1 : 0;
      return target;
    };
  }
}
