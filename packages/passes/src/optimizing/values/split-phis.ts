import {
  addPhi,
  type Block,
  builderBefore,
  type Instruction,
  type Module,
  Op,
  partCount,
  partType,
} from "@spirvana/ir";
import { isConstantOrUndef, isPlainData, isTransparent, objectList, surviving } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { replaceTrivialPhis } from "../../shared/values/phis.js";

/** Bounds the phis that one trial makes, as members read times phis in the web. */
const MOST_PHIS: number = 4096;

/**
 * Replaces a web of phis and inserts on a struct or array, which is only ever read member by member, with phis of those
 * members. Many of them turn out to have one value, so it makes them, counts, and keeps whichever form is smaller.
 */
export const splitPhis: FunctionPass = functionPass("split-phis", (fn, { worklist }): boolean => {
  let seen: Set<Instruction> | undefined;
  let changed = false;
  const { blocks } = fn;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as Block;
    for (let phi = block.first; phi?.op === Op.Phi; phi = phi.next) {
      const { op } = phi.valueType;
      if ((op !== Op.TypeStruct && op !== Op.TypeArray && op !== Op.TypeMatrix) || seen?.has(phi)) continue;
      const web = webOf(phi);
      seen ??= new Set();
      for (const member of web) seen.add(member);
      const isWorthTrying = [...web].some((link): boolean => worklist.has(link.block as Block));
      if (isWorthTrying && trySplit(fn.module, web)) changed = true;
    }
  }
  return changed;
});

function isLink(link: Instruction): boolean {
  const { op, literals } = link;
  return (op === Op.Phi || (op === Op.CompositeInsert && literals.length === 1)) && isTransparent(link);
}

function wholesOf(link: Instruction): Instruction[] {
  return link.op === Op.Phi ? link.args() : [link.arg1];
}

function webOf(phi: Instruction): Set<Instruction> {
  const web = new Set([phi]);
  const add = (next: Instruction): void => {
    if (next.type === phi.type && isLink(next)) web.add(next);
  };
  for (const link of web) {
    wholesOf(link).forEach(add);
    for (const user of link.users()) add(user);
  }
  return web;
}

function trySplit(module: Module, web: ReadonlySet<Instruction>): boolean {
  const links = [...web];
  const type = (links[0] as Instruction).valueType;
  const reads = links.flatMap((link): Instruction[] => link.users().filter((user): boolean => !web.has(user)));
  if (!links.every(isLink) || !reads.every(({ op }): boolean => op === Op.CompositeExtract)) return false;
  if (links.length * Math.min(reads.length, partCount(type) ?? Infinity) > MOST_PHIS) return false;
  if (partCount(type) === undefined || !isPlainData(module, type)) return false;

  const parts = new Parts(module, web);
  const values = reads.map((read: Instruction): Instruction => parts.of(read.arg0, read.literal(0)));
  const made = parts.finish();
  const sources = new Set(links.flatMap(wholesOf).filter(({ op }): boolean => op === Op.CompositeConstruct));
  const freed = [...sources].filter((source): boolean => source.users().every((user): boolean => web.has(user)));
  if (
    made.length >=
    links.length + freed.length + reads.filter(({ literals }): boolean => literals.length === 1).length
  ) {
    for (const inst of made) inst.remove();
    return false;
  }
  reads.forEach((read: Instruction, at: number): void => {
    const path = read.literals.slice(1);
    const value = surviving(values[at] as Instruction) as Instruction;
    read.rewrite(path.length === 0 ? Op.CopyObject : Op.CompositeExtract, [value], path);
  });
  return true;
}

/** Makes, on demand, the value that each member has at each point of a web. */
class Parts {
  private readonly module: Module;
  private readonly web: ReadonlySet<Instruction>;
  private readonly known = new Map<Instruction, Instruction[]>();
  private readonly made: Instruction[] = objectList();
  private readonly unfilled: { phi: Instruction; whole: Instruction; index: number }[] = objectList();

  constructor(module: Module, web: ReadonlySet<Instruction>) {
    this.module = module;
    this.web = web;
  }

  of(value: Instruction, index: number): Instruction {
    let whole = value;
    for (; whole.op === Op.CompositeInsert && this.web.has(whole); whole = whole.arg1) {
      if (whole.literal(0) === index) return whole.arg0;
    }
    if (isConstantOrUndef(whole)) return this.module.constants.part(whole, index);
    if (whole.op === Op.CompositeConstruct) return whole.arg(index);
    const parts = this.known.get(whole) ?? [];
    this.known.set(whole, parts);
    parts[index] ??= this.make(whole, index);
    return parts[index];
  }

  /** Fills the phis in, and returns the new instructions that are needed. */
  finish(): Instruction[] {
    for (const { phi, whole, index } of this.unfilled) {
      for (let i = 0; i < whole.argCount; i++) phi.setArg(i, this.of(whole.arg(i), index));
    }
    replaceTrivialPhis(
      this.module,
      this.unfilled.map(({ phi }): Instruction => phi),
    );
    return this.made.filter(({ removed }: Instruction): boolean => !removed);
  }

  private make(whole: Instruction, index: number): Instruction {
    let part: Instruction;
    if (this.web.has(whole)) {
      part = addPhi(whole.block as Block, partType(whole.valueType, index), (): Instruction => whole);
      this.unfilled.push({ phi: part, whole, index });
    } else {
      const { block } = whole;
      const anchor = block !== null && whole.op !== Op.Phi ? whole.next : (block ?? this.entry()).firstOrdinary;
      part = builderBefore(anchor as Instruction).extract(whole, [index]);
    }
    this.made.push(part);
    return part;
  }

  private entry(): Block {
    const [link] = this.web;
    return ((link as Instruction).block as Block).fn.entry;
  }
}
