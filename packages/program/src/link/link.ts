import {
  Capability,
  Decoration,
  encode,
  type Grammar,
  hasDecoration,
  type Instruction,
  isOp,
  type Module,
  Op,
  OpClass,
  undecorate,
  type VerifyOptions,
  verify,
  withGrammar,
} from "@spirvana/ir";
import { enumerantName, isExported, joinModules } from "@spirvana/ir/internal";
import { OptionError, passesOf, runPasses } from "@spirvana/passes";
import { type NamedBinary, ProgramError, readModule, within } from "../inputs.js";
import { bindAll } from "./bind.js";
import { confineWorkgroupSize, hasWorkgroups, mergeBuiltIns, upgradeBuffers } from "./coexist.js";
import { resolve, symbolsOf } from "./symbols.js";

/** How `link` works. The first four are spirv-link's flags of those names. */
export interface LinkOptions extends VerifyOptions {
  /** Keep exports, so that the result can be linked again. */
  readonly createLibrary?: boolean | undefined;
  /** Leave an import that nothing defines as an import. */
  readonly allowPartialLinkage?: boolean | undefined;
  /** Cast a pointer that a kernel passes to a function whose definition takes another. */
  readonly allowPointerMismatch?: boolean | undefined;
  /** Accept modules of several versions, and give the result the highest. */
  readonly useHighestVersion?: boolean | undefined;
  /** Do not verify the inputs. The output is verified all the same. */
  readonly skipValidation?: boolean | undefined;
  /** A newer grammar, from `readGrammar`. */
  readonly grammar?: Grammar | undefined;
}

/** What `link` gives. */
export interface LinkResult {
  readonly binary: Uint8Array;
  readonly warnings: string[];
}

interface Unit {
  readonly name: string;
  readonly module: Module;
}

/**
 * Makes one module of several, in which each import is the export of that name. It does not optimize.
 *
 * It throws a `ProgramError` that lists every symbol that is unresolved, defined twice or mismatched.
 */
export function link(inputs: readonly NamedBinary[], options: LinkOptions = {}): LinkResult {
  if (inputs.length === 0) throw new OptionError("there is nothing to link");
  return withGrammar(options.grammar, (): LinkResult => {
    const units = inputs.map(
      ({ name, binary }): Unit => ({ name, module: within(name, () => readModule(binary, options)) }),
    );
    const clashes = [...headerClashes(units, options), ...entryPointClashes(units)];
    if (clashes.length !== 0) throw new ProgramError(clashes);
    const sizeWarnings = separateWorkgroupSizes(units);
    const [module, fileOf] = join(units);
    mergeDeclarations(module);
    const { bindings, unresolved, problems, warnings } = resolve(symbolsOf(module, fileOf));
    for (const { name, file } of options.allowPartialLinkage ? [] : unresolved) {
      problems.push(`${JSON.stringify(name)} is imported by ${file}, and no module exports it`);
    }
    const all = problems.concat(bindAll(module, bindings, options.allowPointerMismatch === true));
    if (all.length !== 0) throw new ProgramError(all);
    if (!options.createLibrary) dropExports(module);
    const tidying = ["--remove-duplicates", "--remove-unused-interface-variables", "--compact-ids"];
    runPasses(module, passesOf(tidying), { preserveInterface: true });
    mergeBuiltIns(module);
    within("the linked module", (): void => verify(module, options));
    return { binary: encode(module), warnings: [...sizeWarnings, ...warnings] };
  });
}

function headerClashes(units: readonly Unit[], { useHighestVersion }: LinkOptions): string[] {
  const traits: ((module: Module) => string)[] = [
    ({ addressingModel }) => `has the addressing model ${enumerantName("AddressingModel", addressingModel)}`,
    ({ memoryModel }) => `has the memory model ${enumerantName("MemoryModel", memoryModel)}`,
  ];
  if (!useHighestVersion) traits.push(({ version }) => `is SPIR-V 1.${(version >> 8) & 0xff}`);
  const first = units[0] as Unit;
  return traits.flatMap((trait): string | [] => {
    const other = units.find(({ module }): boolean => trait(module) !== trait(first.module));
    return other ? `${first.name} ${trait(first.module)}, but ${other.name} ${trait(other.module)}` : [];
  });
}

function entryPointClashes(units: readonly Unit[]): string[] {
  const files = new Map<string, string[]>();
  for (const { name, module } of units) {
    for (const entry of module.entryPoints) {
      const key = `the ${enumerantName("ExecutionModel", entry.model)} entry point ${JSON.stringify(entry.name)}`;
      files.set(key, [...(files.get(key) ?? []), name]);
    }
  }
  return [...files].flatMap(([entry, names]) => (names.length > 1 ? `${entry} is in ${names.join(" and in ")}` : []));
}

/** Gives a warning for each module that then asks more of the device. */
function separateWorkgroupSizes(units: readonly Unit[]): string[] {
  const areSeveral = units.filter(({ module }): boolean => module.entryPoints.some(hasWorkgroups)).length > 1;
  const hasWorkgroupsElsewhere = (module: Module): boolean =>
    areSeveral || (units.length > 1 && !module.entryPoints.some(hasWorkgroups));
  return units.flatMap(({ name, module }): string | [] => {
    if (!hasWorkgroupsElsewhere(module) || !within(name, (): boolean => confineWorkgroupSize(module))) return [];
    module.version = Math.max(module.version, 0x10200);
    return `${name}: its workgroup size is now a LocalSizeId, which needs SPIR-V 1.2, and Vulkan 1.3 or maintenance4`;
  });
}

/** The modules as one, and a way to tell which of them an instruction came from. */
function join(units: readonly Unit[]): [Module, (inst: Instruction) => string] {
  const version = units.reduce((highest, { module }): number => Math.max(highest, module.version), 0);
  const files: string[] = [""];
  for (const { name, module } of units) {
    if (version >= 0x10400) upgradeBuffers(module);
    module.version = version;
    module.compactIds();
    for (let id = 1; id < module.idBound; id++) files.push(name);
  }
  const joined = joinModules(units.map(({ module }): Module => module) as [Module]);
  return [joined, ({ id }): string => files[id] as string];
}

/** Types with different names are kept apart for reflection's sake, but only aggregates and pointers may be. */
function mergeDeclarations(module: Module): void {
  const mayRepeat = [Op.TypeStruct, Op.TypeArray, Op.TypeRuntimeArray, Op.TypePointer];
  for (const inst of module.globals) if (isOp(inst.op, OpClass.Type) && !mayRepeat.includes(inst.op)) inst.names = null;
  runPasses(module, passesOf(["--remove-duplicates"]));
}

/** A module needs the capability while it has an import, or has no entry point. */
function dropExports(module: Module): void {
  const declared = [...module.globals, ...module.functions.map((fn): Instruction => fn.definition)];
  for (const inst of declared) if (isExported(inst)) undecorate(inst, Decoration.LinkageAttributes);
  const hasImports = declared.some((inst): boolean => hasDecoration(inst, Decoration.LinkageAttributes));
  if (!hasImports && module.entryPoints.length !== 0) module.capabilities.delete(Capability.Linkage);
}
