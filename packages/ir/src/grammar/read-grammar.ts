import { SpirvError } from "../errors.js";
import { SET_SIZE, setBaseOfFile } from "./extended-sets.js";
import { type Grammar, OWN_GRAMMAR } from "./grammar.js";
import { extensionRows, type KhronosGrammar, type KhronosKind, type KhronosOperand } from "./khronos.js";
import { checkedGrammar, failGrammar } from "./khronos-check.js";
import { FIRST_EXTENDED_OP, FIRST_OPAQUE_OP } from "./opcode-ranges.js";
import { rowsOf } from "./rows.js";

/** Khronos's grammars by their files' names, each as its text or parsed. */
export type GrammarFiles = Readonly<Record<string, unknown>>;

const CORE_FILE: string = "spirv.core.grammar.json";

/** The kinds without enumerants whose layout is known. */
const PLAIN_KINDS: RegExp =
  /^(Id(Result|ResultType)|Literal(Integer|String|Float|ContextDependentNumber|ExtInstInteger|SpecConstantOpInteger))$/;

/**
 * The built-in grammar with what Khronos's files add to it: `spirv.core.grammar.json` and `extinst.*.grammar.json`.
 * Nothing that is built in is taken away or given another meaning, so an older grammar does no harm.
 *
 * It throws a `SpirvError` that names the file if one is not a grammar.
 *
 * @example
 * const grammar = readGrammar({ "spirv.core.grammar.json": text });
 * const { binary } = optimize(bytes, { grammar });
 */
export function readGrammar(files: GrammarFiles): Grammar {
  const names = Object.keys(files).sort();
  if (names.length === 0) throw new SpirvError("malformed", `there is no ${CORE_FILE} or extinst.*.grammar.json`);
  const merger = new Merger();
  const core = names.includes(CORE_FILE) ? checkedGrammar(CORE_FILE, files[CORE_FILE]) : { instructions: [] };
  const grammars = [core];
  merger.add(CORE_FILE, core, 0);
  for (const file of names.filter((name: string): boolean => name !== CORE_FILE)) {
    const set = /^extinst\.([\w.-]+)\.grammar\.json$/.exec(file)?.[1];
    if (set === undefined) failGrammar(file, `its name is neither ${CORE_FILE} nor extinst.*.grammar.json`);
    const grammar = checkedGrammar(file, files[file]);
    grammars.push(grammar);
    merger.add(file, grammar, merger.baseOf(file, set));
  }
  return {
    version: Math.max(OWN_GRAMMAR.version, 0x10000 | ((core.minor_version ?? 0) << 8)),
    instructions: `\n${Array.from(merger.instructions, ([op, row]): string => `${op} ${row}\n`).join("")}`,
    enumerants: Object.fromEntries(merger.enumerants),
    extensions: `${OWN_GRAMMAR.extensions}${extensionRows(grammars).join("\n")}\n`,
    sets: merger.sets,
  };
}

/** The built-in tables as they grow. What has an operand of a layout that cannot be told is left out. */
class Merger {
  readonly instructions = new Map(rowsOf(OWN_GRAMMAR.instructions));
  readonly enumerants = new Map(Object.entries(OWN_GRAMMAR.enumerants));
  readonly sets: (readonly [string, number])[] = [...OWN_GRAMMAR.sets];
  private readonly coreKinds = new Map<string, KhronosKind>();
  private kinds = new Map<string, KhronosKind>();
  private scope: string = "";
  private file: string = "";

  baseOf(file: string, set: string): number {
    const known = setBaseOfFile(this.sets, set);
    if (known !== undefined) return known;
    const base = FIRST_EXTENDED_OP + SET_SIZE * this.sets.length;
    if (base >= FIRST_OPAQUE_OP) throw new SpirvError("limit", `${file} is one instruction set too many`);
    this.sets.push([`~${set}`, base]);
    return base;
  }

  add(file: string, { instructions, operand_kinds: kinds = [] }: KhronosGrammar, base: number): void {
    this.file = file;
    this.scope = base === 0 ? "" : `${(base - FIRST_EXTENDED_OP) / SET_SIZE}.`;
    this.kinds = base === 0 ? this.coreKinds : new Map();
    for (const kind of kinds) this.kinds.set(kind.kind, kind);
    for (const kind of kinds) this.addKind(kind);
    for (const { opname, opcode, aliases = [], operands = [], class: category = "Extended" } of instructions) {
      const spelled = this.spell(opname, operands);
      if (spelled === undefined || (base !== 0 && opcode >= SET_SIZE)) continue;
      const op = base + Number(opcode);
      const known = this.instructions.get(op);
      const fresh = [[opname, ...aliases].join("/"), category, ...spelled].join(" ");
      this.instructions.set(op, known === undefined ? fresh : withLaterOperands(known, spelled));
    }
  }

  private addKind({ kind, category, enumerants }: KhronosKind): void {
    if (enumerants === undefined) return;
    const key = this.scope + kind;
    let table = this.enumerants.get(key) ?? `${category}\n`;
    const values = new Set(rowsOf(table).map(([value]): number => value));
    for (const { enumerant, aliases = [], value, parameters = [] } of enumerants) {
      const spelled = this.spell(enumerant, parameters);
      if (spelled === undefined || values.has(Number(value)) || parameters.some((one) => this.nests(one))) continue;
      values.add(Number(value));
      table += `${[Number(value), [enumerant, ...aliases].join("/"), ...spelled].join(" ")}\n`;
    }
    this.enumerants.set(key, table);
  }

  /** Parameters of parameters could make a walk of operands as deep as an instruction is long. */
  private nests({ kind }: KhronosOperand): boolean {
    const declared = this.kinds.get(kind) ?? this.coreKinds.get(kind);
    if (declared?.enumerants === undefined) return kind === "LiteralSpecConstantOpInteger";
    return declared.enumerants.some(({ parameters = [] }): boolean => parameters.length !== 0);
  }

  private spell(owner: string, operands: readonly KhronosOperand[]): string[] | undefined {
    const kinds = operands.map(({ kind }): string | undefined => this.spellKind(owner, kind));
    if (kinds.includes(undefined)) return undefined;
    return operands.map(({ quantifier = "" }, index: number): string => kinds[index] + quantifier);
  }

  private spellKind(owner: string, kind: string): string | undefined {
    const own = this.kinds.get(kind);
    if (own?.enumerants !== undefined) return this.scope + kind;
    if (this.enumerants.has(kind) || PLAIN_KINDS.test(kind)) return kind;
    if (/^(Id(Ref|Scope|MemorySemantics)|Pair(IdRef|LiteralInteger){2})$/.test(kind)) return kind;
    const { category, bases = [] } =
      own ??
      this.coreKinds.get(kind) ??
      failGrammar(this.file, `${owner} has an operand of the undefined kind ${kind}`);
    if (category === "Id") return "IdRef";
    const pair = `Pair${bases.join("")}`;
    return /^Pair(IdRef|LiteralInteger){2}$/.test(pair) ? pair : undefined;
  }
}

/** A known instruction keeps its row, but may have gained optional operands at its end. */
function withLaterOperands(row: string, operands: readonly string[]): string {
  const known = row.split(" ").slice(2);
  const later = operands.slice(known.length);
  const isExtension =
    known.every((operand: string, index: number): boolean => operand === operands[index] && !operand.endsWith("*")) &&
    later.every((operand: string): boolean => /[?*]$/.test(operand));
  return isExtension ? [row, ...later].join(" ") : row;
}
