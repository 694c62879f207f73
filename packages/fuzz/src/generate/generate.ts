import {
  Decoration,
  decorate,
  encode,
  FunctionControl,
  type Instruction,
  isPointerType,
  Op,
  pointeeOf,
  StorageClass,
} from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { addFunction, addGlobalVariable } from "../builder.js";
import { requireAmount, requireOneOf, requireSeed } from "../options.js";
import { EchoingRandom } from "../random.js";
import { leaveFunction } from "./branches.js";
import { constant } from "./constants.js";
import { FAMILIES, type Family } from "./family.js";
import { DIALECTS, type Dialect } from "./features.js";
import { addFastMathFlags, addOutOfRangeCode } from "./finishing.js";
import { kernel } from "./kernel.js";
import { longLoop } from "./loops.js";
import { observe } from "./memory.js";
import { Program } from "./program.js";
import { repertoireOf } from "./repertoire.js";
import { statements } from "./sequences.js";
import { addTextures } from "./textures.js";
import { value } from "./values.js";
import { addWorkgroupBlocks } from "./workgroup-blocks.js";
import { Writer } from "./writer.js";

/** What kind of program `generate` makes. */
export interface GenerateOptions {
  /** What the program is made of. The default is `basic`. */
  readonly family?: Family | undefined;
  /** What the program may count on. The default is `portable`. */
  readonly dialect?: Dialect | undefined;
  /** Roughly how many instructions its statements have. The default is 200; setting up and reporting add to it. */
  readonly size?: number | undefined;
}

/**
 * A random program with no undefined behaviour on any input, whose loops all end. The same seed and options
 * give the same bytes. It throws a `RangeError` on a bad option.
 *
 * In set 0, a shader reads and writes the storage buffer at binding 0, reads the uniform buffer at binding 2, and leaves its
 * results in the storage buffer at binding 1.
 * In the `basic` and `compute` families only the first invocation does anything, so
 * any number of workgroups may be dispatched.
 */
export function generate(seed: number, options: GenerateOptions = {}): Uint8Array {
  const { family = "basic", dialect = "portable", size = 200 } = options;
  requireSeed(seed);
  requireOneOf("family", family, FAMILIES);
  requireOneOf("dialect", dialect, DIALECTS);
  requireAmount("size", size);
  const random = new EchoingRandom(seed);
  if (family === "kernel") return encode(kernel(random));
  const program = new Program(random, family, dialect);
  const { features } = program;
  const main = new Writer(program, repertoireOf(program), program.main);
  if (program.invocations === 1) leaveUnlessFirst(main);
  const globals = tabulate(random.below(4), (): Instruction => addGlobal(main));
  program.variables.push(...globals);
  if (family === "fragment") program.variables.push(addColor(main));
  if (features.workgroupBlocks) addWorkgroupBlocks(main);
  if (features.textures) addTextures(main);
  const helpers = random.below(4);
  const addHelper = (): void => writeHelper(main, size / 2 / helpers);
  if (helpers === 2 && random.chance(0.3)) random.echo(addHelper, addHelper);
  else tabulate(helpers, addHelper);
  writeBody(main, helpers === 0 ? size : size / 2, globals);
  if (features.outOfRange) addOutOfRangeCode(program);
  if (features.fastMathFlags) addFastMathFlags(program);
  return encode(program.module);
}

function leaveUnlessFirst(w: Writer): void {
  const id = w.load(w.program.position);
  const isOther = w.emit(Op.Any, w.module.types.bool(), [w.compare(Op.INotEqual, id, w.number(id.valueType, 0))]);
  const [leave, merge] = [w.newBlock(), w.newBlock()];
  w.block.setMerge(merge);
  w.end(Op.BranchConditional, [isOther], [leave, merge]);
  w.enter(leave);
  leaveFunction(w);
  w.enter(merge);
}

function addGlobal(w: Writer): Instruction {
  const { random, module } = w;
  const type = random.pick(w.program.types);
  if (random.chance(0.4)) return addGlobalVariable(module, StorageClass.Private, type, constant(w, type));
  // Several invocations would race, and workgroup variables are either all blocks or none.
  const isPrivate = random.chance(0.8) || w.program.invocations > 1 || w.program.features.workgroupBlocks;
  const variable = addGlobalVariable(module, isPrivate ? StorageClass.Private : StorageClass.Workgroup, type);
  w.store(variable, value(w, type, 0));
  return variable;
}

function addColor(w: Writer): Instruction {
  const type = w.module.types.vector(w.module.types.float(32), 4);
  const color = addGlobalVariable(w.module, StorageClass.Output, type);
  decorate(color, Decoration.Location, [0]);
  w.store(color, value(w, type, 0));
  return color;
}

function writeHelper({ program, repertoire }: Writer, size: number): void {
  const { random, module, types } = program;
  const pointer = module.types.pointer(StorageClass.Function, random.pick(types));
  const parameters = tabulate(random.below(4), (): Instruction => (random.chance(0.45) ? pointer : random.pick(types)));
  const result = random.chance(0.25) ? module.types.void() : random.pick(types);
  const control = random.chance(0.8)
    ? FunctionControl.None
    : random.pick([FunctionControl.DontInline, FunctionControl.Inline]);
  const w = new Writer(program, repertoire, addFunction(module, result, parameters, control));
  const mayAlias = random.chance(0.3);
  for (const parameter of w.fn.parameters) {
    if (!isPointerType(parameter.valueType)) w.offer(parameter);
    else {
      if (mayAlias) decorate(parameter, Decoration.Aliased);
      w.locals.push(parameter);
    }
  }
  writeBody(w, size, []);
  program.callees.push({ fn: w.fn, cost: w.cost });
}

function writeBody(w: Writer, size: number, globals: readonly Instruction[]): void {
  const { random, program } = w;
  const isMain = w.fn === program.main;
  const passed = program.callees.flatMap(({ fn }) => fn.parameters.flatMap((each) => pointeeOf(each.valueType) ?? []));
  const anyType = (): Instruction => random.pick(passed.length !== 0 && random.chance(0.3) ? passed : program.types);
  for (const type of tabulate(random.below(isMain ? 6 : 3), anyType)) {
    const hasInitializer = random.chance(0.3);
    const local = hasInitializer ? w.local(type, constant(w, type)) : w.local(type);
    if (!hasInitializer) w.store(local, value(w, type, 0));
    w.locals.push(local);
  }
  w.registers = tabulate(random.below(isMain ? 5 : 3), (): Instruction => value(w, anyType(), 0));
  if (isMain && program.features.longLoop) longLoop(w);
  statements(w, size);
  if (!w.isOpen) return;
  const isWanted = (): boolean => random.chance(isMain ? 0.85 : 0.3);
  for (const register of w.registers.filter(isWanted)) observe(w, register);
  for (const variable of [...w.locals, ...globals].filter(isWanted)) observe(w, w.load(variable));
  leaveFunction(w);
}
